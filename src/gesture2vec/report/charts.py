"""Charts, drawn by matplotlib as SVG."""

import base64
import io
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import cycle, product
from typing import Any

import numpy as np
from matplotlib import colormaps, rc_context
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from gesture2vec.segmentation.search import Search

LONGEST_LABEL = 22
STYLE: dict[Any, Any] = {
    # Text stays text: the browser has the fonts, and a dollar sign starts no formula.
    "svg.fonttype": "none",
    "text.parse_math": False,
    "svg.hashsalt": "the same page from the same results",
    "font.size": 8.5,
    "figure.constrained_layout.use": True,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": "#b9c0ca",
    "axes.titlesize": "medium",
    "xtick.color": "#5d6877",
    "ytick.color": "#5d6877",
    "legend.frameon": False,
}


def curves_chart(curves: Mapping[str, Mapping[str, Sequence[float]]]) -> str:
    """A panel for each measure, with a line for each model: {model: {measure: values}}.

    The measure `epoch` says when the others were taken; without it, they are one an epoch.
    """
    measures = list(dict.fromkeys(m for own in curves.values() for m in own if m != "epoch"))
    with _figure(11, 2.7) as figure:
        panels = figure.subplots(1, len(measures), squeeze=False)[0]
        for axes, measure in zip(panels, measures, strict=True):
            for model, own in curves.items():
                values = own.get(measure, [])
                epochs = own.get("epoch", range(1, len(values) + 1))[: len(values)]
                axes.plot(epochs, values, ".-", markersize=3, label=model)
            axes.set(title=measure.replace("_", " "), xlabel="epoch")
            axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1))
            axes.grid(alpha=0.25)
        panels[0].legend()
        return _data_url(figure)


def confusion_chart(shares: NDArray[np.floating], rows: list[str], columns: list[str]) -> str:
    """The share of each row's clips that went to each column."""
    with _figure(5.6, 5.2) as figure:
        axes = figure.subplots()
        image = axes.imshow(shares, cmap="Blues", vmin=0, vmax=1, interpolation="none")
        axes.set_xticks(range(len(columns)), map(_short, columns), rotation=90, fontsize=6.5)
        axes.set_yticks(range(len(rows)), map(_short, rows), fontsize=6.5)
        axes.set(xlabel="predicted", ylabel="true")
        axes.tick_params(length=0)
        figure.colorbar(image, shrink=0.5)
        return _data_url(figure)


def search_chart(search: Search, configured: tuple[float, float] | None) -> str:
    """Event F1 over a grid, with its best (threshold, variant) and the configured one marked."""
    thresholds, variants = search.thresholds.values, search.variants.values
    marks = {"tuned": ((search.best.threshold, search.best.variant), "*", 13)}
    if configured:
        marks["configured"] = (configured, "o", 7)
    with _figure(5.6, 3.4) as figure:
        axes = figure.subplots()
        image = axes.imshow(search.f1, origin="lower", aspect="auto", interpolation="none")
        for name, ((threshold, variant), marker, size) in marks.items():
            x = np.interp(np.log(max(threshold, 1e-99)), np.log(thresholds), range(len(thresholds)))
            y = np.interp(variant, variants, range(len(variants)))
            axes.plot(x, y, marker, markersize=size, color="white", mec="black", label=name)
        axes.set_xticks(range(0, len(thresholds), 7), [f"{t:g}" for t in thresholds[::7]])
        axes.set_yticks(range(0, len(variants), 2), [f"{v:g}" for v in variants[::2]])
        axes.set(xlabel=search.thresholds.name, ylabel=search.variants.name)
        figure.colorbar(image, label="event F1")
        figure.legend(loc="outside upper left", ncols=2)
        return _data_url(figure)


def map_chart(points: NDArray[np.floating], labels: NDArray[np.str_]) -> str:
    """Points on a plane, with a colour and a shape for each label."""
    looks = cycle(product("o^s", colormaps["tab10"](range(10))))
    with _figure(5.6, 3.8) as figure:
        axes = figure.subplots()
        names = np.unique(labels)
        dots = [
            axes.plot(*points[labels == name].T, shape, markersize=3.5, color=colour)[0]
            for name, (shape, colour) in zip(names, looks, strict=False)
        ]
        axes.set_axis_off()
        figure.legend(dots, map(_short, names), loc="outside right center", fontsize=7.5)
        return _data_url(figure)


@contextmanager
def _figure(width: float, height: float) -> Iterator[Figure]:
    with rc_context(STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        yield Figure(figsize=(width, height))


def _data_url(figure: Figure) -> str:
    svg = io.BytesIO()
    figure.savefig(svg, format="svg", metadata=dict.fromkeys(("Date", "Creator")))
    return "data:image/svg+xml;base64," + base64.b64encode(svg.getvalue()).decode()


def _short(label: str) -> str:
    # XML has no way to write a control character.
    text = "".join(letter if letter.isprintable() else " " for letter in label)
    return text if len(text) <= LONGEST_LABEL else text[: LONGEST_LABEL - 1] + "…"
