import base64
import re
from dataclasses import replace
from html.parser import HTMLParser
from xml.etree import ElementTree

import numpy as np
import pytest

from gesture2vec.evaluation.few_shot_tables import FewShotSettings, evaluate_few_shot
from gesture2vec.evaluation.results import TrainingResult
from gesture2vec.evaluation.segmentation import (
    SegmentSettings,
    score_segmentation,
    tune_segmentation,
)
from gesture2vec.evaluation.similar import similar_classes
from gesture2vec.fewshot.embeddings import Embeddings
from gesture2vec.metrics.accuracy import Classification
from gesture2vec.report.main import Run, write_report
from gesture2vec.report.thesis import thesis_section
from gesture2vec.segmentation.windows import Steps, WindowScores
from gesture2vec.skeleton import Clip, Event, Sample

MARKUP = '"><img src=x onerror=alert(1)>'
LABELS = [MARKUP, "$\\frac$", "_手話\x01"]
RUN = Run("demo", MARKUP, "demo", "mediapipe", "compact")


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(path.read_text(encoding="utf-8"))
        sources = [attributes["src"] for tag, attributes in self.tags if tag == "img"]
        charts = (ElementTree.fromstring(base64.b64decode(s.split(",")[1])) for s in sources)
        self.charts = [[text.strip() for text in chart.itertext()] for chart in charts]

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data


def results(names):
    rng = np.random.default_rng(0)
    labels, features = np.repeat(LABELS, 6), rng.normal(size=(18, 4))
    clips = Embeddings(features, features, labels, labels, np.full(18, ""))
    few = FewShotSettings(episodes=5, heads=("KNN",))
    clip = Clip(rng.normal(size=(40, 20, 3)), np.arange(40) / 10, "utd-20")
    recordings = [Sample(name, clip, segments=(Event(1, 2, MARKUP),)) for name in names]
    logits = Steps(np.arange(41) / 10, rng.normal(size=(40, 3)))
    scores = {"entropic": WindowScores(LABELS, 1, dict.fromkeys(names, logits))}
    settings = SegmentSettings(masked=0)
    tuning = tune_segmentation(recordings, scores, settings)
    many = [f"sign {n}" for n in range(2000)]
    confusion = [(n, n, 3) for n in range(2000)] + [(1500, 1700, 2)]
    trained = Classification(0.9, 0.95, 0.8, many, confusion)
    return {
        "training": {
            "standard": TrainingResult(
                trained, {"epoch": [20, 40], "loss": [2, 1]}, 3, similar_classes(clips)
            )
        },
        "few_shot": evaluate_few_shot({"standard": clips}, {}, features[:, None], few),
        "tuning": tuning,
        "segmentation": score_segmentation(recordings, scores, tuning, settings, tau=0.1, kappa=1),
        "embeddings": clips,
    }


@pytest.fixture(scope="module")
def full():
    return results([MARKUP, "other"])


@pytest.fixture(scope="module")
def page(full, tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "report.html"
    write_report(path, RUN, **full)
    return Page(path)


def test_the_page_loads_nothing_and_runs_nothing(page):
    links = [a[name] for _, a in page.tags for name in ("src", "href") if name in a]
    assert all(link.startswith(("data:image/svg+xml", "#")) for link in links)
    assert not [tag for tag, attributes in page.tags if tag == "script" or "onerror" in attributes]
    assert len(page.charts) == 4


def test_labels_and_names_stay_text_in_tables_tips_and_charts(page):
    assert page.text.count(MARKUP) >= 3
    assert any(attributes.get("title", "").startswith(MARKUP) for _, attributes in page.tags)
    assert {"$\\frac$", "_手話"} <= set(page.charts[0])


def test_of_2000_classes_the_matrix_shows_the_confused_ones(page):
    shown = {text for text in page.charts[-1] if text.startswith("sign")}
    assert len(shown) == 36
    assert {"sign 1500", "sign 1700"} < shown


def test_curves_run_over_the_epochs_at_which_they_were_taken(page):
    assert {"loss", "40"} <= set(page.charts[-2])
    assert page.charts[-2].count("epoch") == 1


def test_all_ten_tables_stand_beside_the_published_figures(page):
    assert re.findall(r"Table 4\.(\d+):", page.text) == [str(n) for n in range(1, 11)]
    assert "90.0 87.1" in page.text


@pytest.mark.parametrize(
    ("params", "marked"),
    [
        ({}, 9),
        ({"corpus": "gsl, mine"}, 10),
        ({"split": "official"}, 10),
        ({"all_scenarios": False}, 10),
    ],
)
def test_tables_are_marked_when_the_data_differ(full, params, marked):
    run = replace(RUN, **{"corpus": "gsl"} | params)
    tables = thesis_section(run, full["training"], full["few_shot"], full["segmentation"]).blocks
    assert sum(table.mark == "other data" for table in tables) == marked


def test_the_notice_names_what_was_drawn(page):
    assert "not filmed: the training signs, the segmented recordings." in page.text
    assert not Run("my/demo", "demos", "x", "mediapipe", "compact").demo_notice


def test_a_run_with_nothing_held_out_and_nothing_tuned_says_so(tmp_path):
    sparse = results(["alone"]) | {"training": {"standard": TrainingResult(None, {})}}
    write_report(tmp_path / "report.html", RUN, **sparse)
    text = Page(tmp_path / "report.html").text
    assert "Nothing was tuned" in text
    assert "No clips were held out" in text
