"""Figures for matplotlib, drawn the same whatever the user's own settings for it are."""

import io
import os
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

from mdf_asp.core.errors import InputError, optional

# Publishers refuse Type 3 fonts, which are the default. Type 42 is TrueType.
_STYLE = {"text.parse_math": False, "pdf.fonttype": 42, "ps.fonttype": 42}


def load_matplotlib(extra: str) -> Any:
    # A notebook's backend may be missing here, which would fail the import. No backend is needed.
    backend = os.environ.pop("MPLBACKEND", None)
    try:
        return optional("matplotlib", extra)
    finally:
        os.environ.update({} if backend is None else {"MPLBACKEND": backend})


def figure(
    draw: Callable[[Any], None], name: str, extra: str, size: tuple[float, float] = (6, 4)
) -> bytes:
    """Has `draw` fill one pair of axes. The suffix of `name` gives the format. Names stay text."""
    matplotlib, content = load_matplotlib(extra), io.BytesIO()
    with matplotlib.rc_context(), warnings.catch_warnings():
        # A name in a script that the font lacks shows as boxes, which says as much as a warning.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(_STYLE)
        canvas = optional("matplotlib.figure", extra).Figure(size, layout="constrained")
        if (format := Path(name).suffix.lower()[1:]) not in canvas.canvas.get_supported_filetypes():
            raise InputError(f"{name}: the plot's name must end in .svg, .png or .pdf")
        axes = canvas.subplots()
        axes.grid(alpha=0.3)
        draw(axes)
        canvas.savefig(content, format=format, dpi=130)
    return content.getvalue()
