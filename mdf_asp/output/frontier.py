"""The frontier as a plot."""

from pathlib import Path
from typing import Any

from mdf_asp.core.answer import Frontier
from mdf_asp.output.figures import figure
from mdf_asp.output.files import writing


def plot_frontier(answer: Frontier, path: Path) -> None:
    points = answer.frontier
    counted = all(cx.flips is not None for cx in points)
    distances = [cx.distance for cx in points]
    heights = [(cx.flips or 0) if counted else 100 * (cx.share or 0) for cx in points]

    def draw(axes: Any) -> None:
        axes.step([0, *distances], [0, *heights], where="post", color="black", linewidth=1)
        axes.plot(distances, heights, "o", color="black", clip_on=False)
        axes.set(xlabel="distance", xlim=(0, None), ylim=(0, None))
        axes.set_ylabel(f"{'models' if counted else '%'} flipped, of {answer.models}")
        axes.set_title("Frontier" + (" (stopped early)" if answer.status == "stopped" else ""))
        axes.locator_params(integer=True)

    content = figure(draw, str(path), "draw")
    with writing(path):
        path.write_bytes(content)
