"""Tables and other tools' files mean the same to the commands and to the pipeline."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pympi.Elan import Eaf

from gesture2vec import Clip, Event, InputError
from gesture2vec.corpora.demo.takes import take
from gesture2vec.corpora.folders import Recording
from gesture2vec.formats.corpus import read_corpus, write_corpus
from gesture2vec.formats.skeleton_files import write_skeleton_file
from gesture2vec.skeleton import Sample
from stages import download, labels, skeletons
from stages.common import OUT, read_json

CLIP = take("tables", 1, [0.5, *3 * ["wave", 0.5]]).clip
TYPED = ["NA", "null", "none", "007", "1.0", "caf\u00e9", "cafe\u0301"]
LABELS = [*TYPED[:-1], "caf\u00e9"]
CLIPS = "clip,label,signer\ntalk,,ann\n" + "".join(f"c{n},{x},bo\n" for n, x in enumerate(TYPED))
SEGMENTS = "clip,label,start,end\n" + "".join(
    f"talk,{label},{n / 2},{n / 2 + 0.25}\n" for n, label in enumerate(TYPED)
)
EXPECTED = {
    "talk": (None, "ann", tuple(Event(n / 2, n / 2 + 0.25, x) for n, x in enumerate(LABELS))),
    **{f"c{n}": (label, "bo", ()) for n, label in enumerate(LABELS)},
}


def with_semicolons(text):
    """A spreadsheet leaves the point in a cell that is text, such as the label 1.0."""
    rows = [line.split(",") for line in text.splitlines()]
    return "".join(";".join(r[:2] + [x.replace(".", ",") for x in r[2:]]) + "\n" for r in rows)


WAYS = {
    "semicolons and decimal commas": with_semicolons,
    "header case": lambda text: text.replace("clip,label", "Clip,LABEL"),
    "blank rows": lambda text: text.replace("\n", "\n\n,,\n"),
    "a title": lambda text: '"My recordings, spring",,\n\n' + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "a byte-order mark": lambda text: "\ufeff" + text,
}
SIGNS = Path("signs")


def save(name, text):
    (SIGNS / name).write_text(text, encoding="utf-8", newline="")


def by_pipeline():
    download.main("streams")
    skeletons.main("streams")
    return read_corpus(OUT / "skeletons/streams")


@pytest.fixture
def by_both(fresh, run):
    """Gives the folder's samples as the command reads them, and then as the pipeline does."""
    SIGNS.mkdir()
    fresh.set(streams="signs", corpus="signs")

    def read():
        assert (result := run("extract", SIGNS, "-o", "corpus")).status == 0, result.err
        return read_corpus(Path("corpus")), by_pipeline()

    return read


@pytest.fixture(params=["a plain folder", "a corpus"])
def recordings(request, by_both):
    if request.param == "a corpus":
        write_corpus(SIGNS, [Sample(name, CLIP) for name in EXPECTED])
    else:
        for name in EXPECTED:
            write_skeleton_file(SIGNS / f"{name}.parquet", CLIP)


@pytest.mark.parametrize("way", WAYS)
def test_tables_and_their_labels_read_the_same_however_they_were_saved(by_both, recordings, way):
    save("clips.csv", WAYS[way](CLIPS))
    save("segments.csv", WAYS[way](SEGMENTS))
    for samples in by_both():
        assert {s.name: (s.label, s.signer, s.segments) for s in samples} == EXPECTED


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("talk,x,4,5,4,75", "segments.csv, line 9: more cells than the 4 columns"),
        ('talk,x,"4,5",5', "segments.csv, line 9: 4,5 has another decimal mark"),
        ("talk,x,5,4", "segments.csv, line 9: end 4 is not after start 5"),
        ("talk,x,0.1,0.4", "'talk': segment 'NA' from 0 to 0.25 s overlaps segment 'x'"),
        ("talk,x,4000,4500", "'talk': segment 'x' from 4000 to 4500 s lies outside"),
    ],
    ids=["unquoted commas", "two decimal marks", "reversed", "overlapping", "out of range"],
)
def test_a_bad_segment_stops_the_commands_and_the_pipeline(run, recordings, row, message):
    save("segments.csv", SEGMENTS + row)
    assert message in run("extract", SIGNS, "-o", "corpus").refusal
    assert message in run("enroll", "mine.g2v", SIGNS).refusal
    with pytest.raises(InputError, match=re.escape(message)):
        by_pipeline()


@pytest.mark.parametrize("way", WAYS)
def test_gsl_annotations_give_the_same_classes_however_they_were_saved(by_both, fresh, way):
    names = [f"kep1_signer1_rep1_glosses/glosses000{n}" for n in range(len(TYPED))]
    for name in names:
        (SIGNS / name).mkdir(parents=True)
    rows = "".join(f"{name},{label}\n" for name, label in zip(names, TYPED, strict=True))
    save("train_greek_iso.csv", WAYS[way]("clip,label\n" + rows))
    fresh.set(split="official")
    download.main("corpus")
    labels.main()
    [listed] = read_json(OUT / "labels.json", list[list[Recording]])
    assert [recording.label for recording in listed] == LABELS


def test_a_pose_file_and_kaggles_parquet_are_read_with_elans_times(by_both):
    even = Clip(CLIP.points[:60], np.arange(60) / 30)
    write_skeleton_file(SIGNS / "a.pose", even)
    frame, joint = np.indices((60, 33)).reshape(2, -1)
    table = pd.DataFrame(even.points[frame, joint], columns=["x", "y", "z"])
    table.assign(frame=frame, type="pose", landmark_index=joint).to_parquet(SIGNS / "b.parquet")
    for name in "ab":
        document = Eaf()
        document.add_linked_file(f"file:///C:/{name}.mp4", mimetype="video/mp4", time_origin="500")
        document.add_annotation("default", 250, 1000, "007")
        document.to_file(SIGNS / f"{name}.eaf")
    for samples in by_both():
        assert [sample.segments for sample in samples] == 2 * [(Event(0.75, 1.5, "007"),)]
        for sample in samples:
            np.testing.assert_allclose(sample.clip.points[:, :33], even.points[:, :33], atol=1e-4)
