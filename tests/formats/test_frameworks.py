import bz2
import gzip
import lzma
import random

import pytest

from mdf_asp import InputError
from mdf_asp.formats import text
from mdf_asp.formats.frameworks import read_framework

CLEAN = {
    "f.af": "p af 3\n1 2\n2 3\n",
    "f.apx": "arg(1).\narg(2).\narg(3).\natt(1,2).\natt(2,3).\n",
    "f.tgf": "1\n2\n3\n#\n1 2\n2 3\n",
}
CHAIN = {"1", "2", "3"}, {("1", "2"), ("2", "3")}


def read(path, warnings=None):
    """Uncertain parts come back with a question mark."""
    framework = read_framework(path, None, [] if warnings is None else warnings)
    graph, names = framework.graph, framework.names
    attacks = zip(graph.source, graph.target, graph.attack_part)
    return (
        {"?" * int(part >= 0) + name for name, part in zip(names, graph.argument_part)},
        {("?" * int(part >= 0) + names[a], names[b]) for a, b, part in attacks},
    )


@pytest.mark.parametrize("name", CLEAN)
@pytest.mark.parametrize(
    "resave",
    [
        lambda t: t.replace("\n", "\r\n"),
        lambda t: t.replace("\n", "\r"),
        lambda t: "\ufeff" + t,
        lambda t: "\n" + t.replace("\n", " \n\n\t"),
        lambda t: t.replace(" ", "\t").rstrip(),
        lambda t: t + t.splitlines()[-1],
        str.upper,
    ],
)
def test_files_as_people_save_them(write, name, resave):
    assert read(write(name, resave(CLEAN[name]))) == CHAIN


@pytest.mark.parametrize(
    ("suffix", "compress"),
    [
        (".gz", gzip.compress),
        (".bz2", bz2.compress),
        (".xz", lzma.compress),
        (".lzma", lambda data: lzma.compress(data, lzma.FORMAT_ALONE)),
    ],
)
def test_compressed_files_must_be_whole(write, suffix, compress):
    data = compress(CLEAN["f.apx"].encode())
    assert read(write("f.apx" + suffix, data)) == CHAIN
    with pytest.raises(InputError, match="damaged or cut off"):
        read(write("f.apx" + suffix, data[:-6]))


def test_decompression_has_a_limit(write, monkeypatch):
    monkeypatch.setattr(text, "MOST_BYTES", 1000)
    with pytest.raises(InputError, match="more than 4 GB"):
        read(write("f.af.gz", gzip.compress(b"p af 1\n" + b"1 1\n" * 1000)))


@pytest.mark.parametrize("extra", ["", 'note("forces the general scanner").'])
def test_apx_spellings(write, extra):
    warnings = []
    content = "att(A, 1a). %* arg(z).\n*% argument(A). ?arg(1a). uarg(0). % arg(y).\n"
    content += f"?att(0,A). uatt(A,0). attack(0,0). arg({'long' * 5}). topic(A).{extra}"
    assert read(write("f.lp", content), warnings) == (
        {"A", "?1a", "?0", "long" * 5},
        {("A", "1a"), ("?0", "A"), ("?A", "0"), ("0", "0")},
    )
    assert (
        len(warnings) == 1 and "f.lp:3: skipped facts that are not arg or att: topic" in warnings[0]
    )


def test_apx_names_are_opaque(write):
    content = r'arg("a"). arg("50%, \"x\"."). arg(é). att(a,"50%, \"x\".").'
    assert read(write("f.apx", content)) == ({"a", '50%, "x".', "é"}, {("a", '50%, "x".')})


def test_tgf_labels_are_ignored(write):
    long = "é" * 70
    content = f"a first one\n{long} # 2\n#\na {long} attacks it\n"
    assert read(write("f.tgf", content)) == ({"a", long}, {("a", long)})


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("f.af", "# c\n1 2\n", ":2: expected the header"),
        ("f.af", "", ":1: expected the header"),
        ("f.af", "p af 2\n1 2\n# c\n1 3\n", ":4: there is no argument 3"),
        ("f.af", "p af 2\n0 1\n", ":2: there is no argument 0"),
        ("f.af", "p af 2\n1 4294967297\n", ":2: there is no argument"),
        ("f.af", "p af 2\n1 2\n1", ":3: expected an attack"),
        ("f.af", "p af 2\n1 2 1\n", ":2: expected an attack"),
        ("f.af", "p af 2\n1 1.5\n", ":2: expected an attack"),
        ("f.af", "p af 4000000000\n", ":1: more than 20,000,000 arguments"),
        ("f.apx", "arg(a).\natt(a,b).", ":2: 'b' is not a declared argument"),
        ("f.apx", "arg(a).\n?arg(a).", ":2: 'a' is both certain and uncertain"),
        ("f.apx", "arg(a). att(a,a).\nuatt(a,a).", ":2: 'a' -> 'a' is both certain"),
        ("f.apx", "arg(a).\natt(a,", ":2: expected a whole fact"),
        ("f.apx", "arg(a).\narg(b)", ":2: expected a whole fact"),
        ("f.apx", "arg(a).\ntopic(a)\narg(b).", ":2: expected a whole fact"),
        ("f.apx", "arg(a).\narg(b) :- arg(a).", ":2: .*no rule"),
        ("f.apx", "arg(1..3).", ":1: .*interval"),
        ("f.apx", "arg(a).\narg(b;c).", ":2: .*no pool"),
        ("f.apx", "arg(a).\natt(a).", ":2: expected a fact like att"),
        ("f.apx", "arg(a).\n%* arg(b).", ":2: this comment needs a closing"),
        ("f.apx", "arg(a).\n1 2", ":2: expected a whole fact"),
        ("f.apx", "arg(a).\n%\xe9".encode("latin-1"), ":2: this is not UTF-8"),
        ("f.tgf", "a\nb\na b\n", ":3: there is no line `#`"),
        ("f.tgf", "a\n#\na a\na\n", ":4: an attack needs two"),
        ("f.tgf", "a\n#\n\na b\n", ":4: 'b' is not a declared argument"),
        ("f.txt", "arg(a).", "set format to"),
    ],
)
def test_bad_files_name_the_line_and_the_cause(write, name, content, message):
    with pytest.raises(InputError, match=message):
        read(write(name, content))


def test_both_apx_scanners_read_damaged_text_alike(write):
    def outcome(content):
        try:
            return read(write("f.apx", content))
        except InputError:
            return None

    rng, readable = random.Random(0), 0
    for _ in range(1500):
        characters = list("arg(a). ?arg(b1).\natt(a,b1). ?att(b1,a).\n")
        for _ in range(rng.randint(1, 3)):
            place = rng.randrange(len(characters))
            characters[place : place + rng.randint(0, 2)] = rng.choice(["", *"a1?(),. \n-_"])
        content = "".join(characters)
        assert outcome(content) == outcome(f'note("x").{content}'), content
        readable += outcome(content) is not None
    assert readable > 30
