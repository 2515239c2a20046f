"""Problem files, framework files given in their place, and the keys that override both."""

import glob
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from mdf_asp.core.errors import InputError, quoted
from mdf_asp.core.origin import Origin
from mdf_asp.core.problem import (
    CHANGEABLE_KEYS,
    DATA_KEYS,
    QUERY_KEYS,
    QUESTION_KEYS,
    Constraint,
    Model,
    Problem,
    Source,
)
from mdf_asp.formats.text import plain_name, read_text
from mdf_asp.formats.toml import Document, Section

FORMAT_VERSION = 1
_LARGE = 200_000  # bytes

Pending = Callable[[], Model]  # a model whose file is yet to be read

_PROBLEM_KEYS = (*QUESTION_KEYS, *QUERY_KEYS, *DATA_KEYS, "elements", "change")
_CASEBASE_KEYS = ("file", "id", "outcome", "default", "new", "ignore", "ordered", "learn", "ties")
_MODEL_KEYS = {
    "file": ("name", "file", "format", *QUERY_KEYS),
    "table": ("name", "table", "output"),
    "program": ("name", "program"),
    "estimator": ("name", "estimator"),
    "priorities": ("name", "priorities", "default"),
}


def read_problem(source: Source) -> Problem:
    return _Reader(source).problem()


def files_of(path: Path) -> list[Path]:
    """Every file that a problem file reads."""
    document = Document(path)
    sections = document.sections("model") + document.sections("casebase")
    sections += document.sections("constraint")
    sections.append(document.top)
    keys = ("file", "table", "program", "estimator", "data")
    return [
        f for s in sections for key in keys if key in s.keys for f in _paths(path.parent, s, key)
    ]


class _Reader:
    def __init__(self, source: Source) -> None:
        self.overrides, self.warnings = dict(source.overrides), list[str]()
        self.trust_pickle = source.trust_pickle
        self.options = frozenset(self.overrides if source.from_options else ())
        Section(self.overrides, Origin()).allow((*_PROBLEM_KEYS, *CHANGEABLE_KEYS, "new", "format"))
        paths = [Path(path) for path in source.paths]
        problem_files = [path for path in paths if path.suffix.lower() == ".toml"]
        if not paths or (problem_files and len(paths) > 1):
            raise InputError("give one problem file (.toml), or one or more framework files")
        self.folder, self.sheets = Path(), dict[Path, Any]()
        self.top, self.casebases = Section({}, Origin()), list[Section]()
        self.constraints, self.framework_files = list[Section](), list[Path]()
        self.entries = [Section({"file": str(path)}, Origin()) for path in paths]
        if problem_files:
            self.folder, document = paths[0].parent, Document(paths[0])
            self.top, self.casebases = document.top, document.sections("casebase")
            self.entries = document.sections("model")
            self.constraints = document.sections("constraint")

    def problem(self) -> Problem:
        top = self.top
        top.allow((*_PROBLEM_KEYS, "model", "casebase", "constraint", "version"))
        if top.keys.get("version", FORMAT_VERSION) != FORMAT_VERSION:
            raise top.origin.error("version", f"this release reads version {FORMAT_VERSION} only")
        changes = {key: value for key, value in self.overrides.items() if key in CHANGEABLE_KEYS}
        keys = top.keys | {k: value for k, value in self.overrides.items() if k not in changes}
        origin = self._overridden(top.origin)
        casebase = self._casebase()
        entries = [model for entry in self.entries for model in self._models(entry, casebase)]
        models = self._read(entries)
        unused = ["new"] if casebase is None else ["elements"]
        if models and not self.framework_files:
            unused += [*QUERY_KEYS, "format"]
        for key in (key for key in unused if key in keys):
            raise origin.error(key, f"{key} does not apply to this kind of model; drop it")
        given = {key: keys[key] for key in _PROBLEM_KEYS if key in keys}
        given |= {"constraints": list(map(self._constraint, self.constraints))}
        given |= {"data": self._data()} if "data" in keys else {}
        problem = Problem(models, **given, origin=origin, warnings=tuple(sorted(self.warnings)))
        return problem.asking(**changes)

    def _read(self, entries: list[Model | Pending]) -> list[Model]:
        def read(entry: Model | Pending) -> Model:
            return entry() if callable(entry) else entry

        # numpy frees the interpreter while it scans, but on small files threads only queue.
        if not any(f.is_file() and f.stat().st_size > _LARGE for f in self.framework_files[1:3]):
            return list(map(read, entries))
        from concurrent.futures import ThreadPoolExecutor

        with ThreadPoolExecutor(2) as pool:
            return list(pool.map(read, entries))

    def _constraint(self, section: Section) -> Constraint:
        if "program" not in section.keys:
            return Constraint(section.keys, section.origin)
        path, *more = _paths(self.folder, section, "program")
        if more:
            raise section.origin.error("program", "a constraint has one program, in one file")
        return Constraint(section.keys | {"program": read_text(path)}, section.origin, str(path))

    def _overridden(self, origin: Origin) -> Origin:
        replaced = self.overrides.keys() - CHANGEABLE_KEYS
        return replace(origin.without(replaced), options=self.options)

    def _models(self, entry: Section, casebase: Any) -> Sequence[Model | Pending]:
        for key in entry.keys.keys() & (set(_PROBLEM_KEYS) - set(QUERY_KEYS)):
            raise entry.origin.error(key, f"{key} belongs at the top, above the first [[model]]")
        entry.allow({key for keys in _MODEL_KEYS.values() for key in keys})
        kinds = [kind for kind in _MODEL_KEYS if kind in entry.keys]
        kind = "priorities" if casebase else next(iter(kinds), "priorities")
        if kind == "priorities" and not casebase:
            cause = "a model needs a file, table, program or estimator; or else a [casebase]"
            raise entry.origin.error("", cause)
        for key in entry.keys.keys() - set(_MODEL_KEYS[kind]):
            raise entry.origin.error(key, f"{key} does not go with a model that has {kind}")
        name = entry.text("name")
        if kind == "file":
            return self._frameworks(entry, name)
        if kind == "priorities":
            from mdf_asp.models.casebase.model import Stakeholder

            priorities, default = entry.keys.get("priorities", []), entry.keys.get("default")
            return [Stakeholder(casebase, priorities, default, name, entry.origin)]
        if kind == "estimator":
            return self._estimators(entry, name)
        return self._functions(entry, kind, name)

    def _frameworks(self, entry: Section, name: str | None) -> list[Pending]:
        from mdf_asp.formats.frameworks import read_framework
        from mdf_asp.models.framework_model import FrameworkModel

        format = self.overrides.get("format") or entry.text("format")
        own = {key: entry.keys.get(key) for key in QUERY_KEYS if key not in self.overrides}

        def model(path: Path) -> Model:
            framework = read_framework(path, format, self.warnings)
            stem = plain_name(path).stem
            return FrameworkModel(framework, name or stem, **own, origin=entry.origin)

        self.framework_files += (paths := _paths(self.folder, entry, "file"))
        return [partial(model, path) for path in paths]

    def _estimators(self, entry: Section, name: str | None) -> list[Model]:
        from mdf_asp.formats.estimators import read_estimator
        from mdf_asp.models.trained.model import TrainedModel

        paths = _paths(self.folder, entry, "estimator")
        return [
            TrainedModel(read_estimator(p, self.trust_pickle), name or p.stem, entry.origin)
            for p in paths
        ]

    def _data(self) -> Any:
        from mdf_asp.formats.estimators import read_data

        given = self.overrides.get("data")
        if given is None:
            return read_data(_paths(self.folder, self.top, "data")[0])
        return read_data(Path(given)) if isinstance(given, str) else given

    def _functions(self, entry: Section, kind: str, name: str | None) -> list[Model]:
        from mdf_asp.formats.delimited import read_sheet
        from mdf_asp.models.functions.model import ProgramModel, TableModel

        paths = _paths(self.folder, entry, kind)
        if kind == "program":
            return [ProgramModel(read_text(p), name or plain_name(p).stem, str(p)) for p in paths]
        output = entry.required("output")
        self.sheets |= {p: read_sheet(p, output) for p in paths if p not in self.sheets}
        return [TableModel(self.sheets[path], output, name) for path in paths]

    def _casebase(self) -> Any:
        if not self.casebases:
            return None
        from mdf_asp.formats.cases import read_case_json, read_case_table
        from mdf_asp.models.casebase.cases import READING_KEYS

        section, *others = self.casebases
        section.allow(_CASEBASE_KEYS)
        origin, (path, *more) = section.origin, _paths(self.folder, section, "file")
        if others or more:
            raise origin.error("file", "a problem has one case base, in one file")
        ignore = origin.names("ignore", section.keys.get("ignore", []))
        if plain_name(path).suffix.lower() == ".json":
            base = read_case_json(path, ignore)
        else:
            base = read_case_table(path, section.required("outcome"), section.text("id"), ignore)
        default = section.keys.get("default", base.default)
        if base.default is not None and base.side(default) != base.side(base.default):
            cause = f"the default case in {path.name} has the outcome {quoted(base.default)}"
            raise origin.error("default", f"{cause}, not {quoted(default)}; drop default")
        new = self.overrides.get("new", section.keys.get("new"))
        reading = {key: section.keys[key] for key in section.keys.keys() & READING_KEYS}
        return replace(base, default=default, new=new, **reading, origin=self._overridden(origin))


def _paths(folder: Path, section: Section, key: str) -> list[Path]:
    """A file's own name wins over reading it as a glob."""
    pattern = section.required(key)
    if (folder / pattern).exists() or pattern == "-":
        return [folder / pattern]
    matches = sorted(glob.glob(pattern, root_dir=folder, recursive=True))
    if not matches:
        raise section.origin.error(
            key, f"no file matches {str(folder / pattern)!r}; check the path"
        )
    return [folder / match for match in matches]
