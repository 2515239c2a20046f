"""The frontier as a plot."""

from pathlib import Path
from typing import Any

from mdf_asp.core.answer import Frontier
from mdf_asp.core.outputs import output_text
from mdf_asp.output.figures import figure
from mdf_asp.output.files import writing


def plot_frontier(answer: Frontier, path: Path) -> None:
    points = answer.frontier
    pairs = [
        (cx.flips, cx.share) if answer.target is None else (cx.reached, cx.reached_share)
        for cx in points
    ]
    counted = not answer.probabilistic and all(count is not None for count, _ in pairs)
    what = "flipped" if answer.target is None else f"that answer {output_text(answer.target)}"
    distances = [cx.distance for cx in points]
    heights = [(count or 0) if counted else 100 * (share or 0) for count, share in pairs]

    def draw(axes: Any) -> None:
        axes.step([0, *distances], [0, *heights], where="post", color="black", linewidth=1)
        axes.plot(distances, heights, "o", color="black", clip_on=False)
        axes.set(xlabel="distance", xlim=(0, None), ylim=(0, None))
        label = f"{'models' if counted else '%'} {what}, of {answer.models}"
        axes.set_ylabel("probability, in %" if answer.probabilistic else label)
        axes.set_title("Frontier" + (" (stopped early)" if answer.status == "stopped" else ""))
        axes.locator_params(integer=True)

    content = figure(draw, str(path), "draw")
    with writing(path):
        path.write_bytes(content)
