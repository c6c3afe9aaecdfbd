"""Seeded mutation of whole files. FUZZ_ROUNDS=20000 makes it a search for new faults."""

import json
import os
import random

import pandas as pd
import pytest

from gesture2vec.corpora.gsl.folder import read_gsl
from gesture2vec.corpora.gsl.labels import merges
from gesture2vec.corpora.ntu import read_skeleton
from gesture2vec.errors import InputError
from gesture2vec.formats.annotations import read_segments
from gesture2vec.formats.elan import read_elan
from gesture2vec.formats.events import format_events
from gesture2vec.formats.openpose_json import read_openpose
from gesture2vec.formats.skeleton_files import read_skeleton_file, write_skeleton_file
from gesture2vec.skeleton import Event

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "150"))
PIECES = [
    *(bytes([byte]) for byte in b"\0\1\xff\x7f\n\r\"',;|\t-.9"),
    *(
        b"\xff\xff\xff\x7f",
        b"\0\0\x80\x7f",
        b"\0\0\0\0",
        b"1e99",
        b"9" * 400,
        b"NaN",
        b"null",
        b"[]",
    ),
    *(text.encode() for text in "\u2028\ufeff٣²İ"),
]


def mutated(data, rng):
    for _ in range(rng.choice([1, 1, 2, 5])):
        # Headers and footers hold most of what a parser acts on.
        at = int(len(data) * rng.betavariate(0.4, 0.4))
        piece = rng.choice([rng.choice(PIECES), rng.randbytes(1), data[at // 2 :][:30], b""])
        data = data[:at] + piece + data[at + rng.choice([len(piece)] * 4 + [0, 1, 30, len(data)]) :]
    return data


def whole_file(kind, folder, clip):
    """A good file of a kind, and the call that reads it."""
    path = folder / kind
    if kind == "segments.csv":
        path.write_text(
            'Title\nclip;label;start;end\na;"x; y";0,5;1\nb;é;2;3,25\n', encoding="utf-8"
        )
        return path, lambda: read_segments(path, str)
    if kind == "raw_isolated.csv":
        start = "kep1_signer1_rep1_glosses/glosses000"
        path.write_text(f"{start}1|ΕΓΩ(1) \n{start}2|ΤΙ;\n", encoding="utf-8")

        def clips():
            merges(gsl := read_gsl([folder]))
            return gsl.clips

        return path, clips
    if kind == "a.skeleton":
        joints = "".join(f"0.{n} -0.5 3.1 1 1 1 1 0 0 0 0 2\n" for n in range(25))
        path.write_text("2\n" + 2 * f"1\n7 0 1 1 1 1 0 0 0 2\n25\n{joints}")
        return path, lambda: read_skeleton(path)
    if kind == "a.eaf":
        path.write_text(
            format_events([Event(1, 2, "a"), Event(3, 4)], "eaf", path), encoding="utf-8"
        )
        return path, lambda: read_elan(path)
    if kind.endswith(".json"):
        people = [{"pose_keypoints_2d": list(range(start, start + 75))} for start in (0, 9)]
        for file in (path, folder / "0_keypoints.json"):
            file.write_text(json.dumps({"people": people}))
        return path, lambda: read_openpose(folder)
    if kind == "kaggle.parquet":
        columns = {
            "frame": [1, 2],
            "type": "pose",
            "landmark_index": 3,
            "x": 0.1,
            "y": 0.2,
            "z": 0.3,
        }
        pd.DataFrame(columns).to_parquet(path)
    else:
        write_skeleton_file(path, clip)
    return path, lambda: read_skeleton_file(path)


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize(
    "kind",
    [
        "segments.csv",
        "raw_isolated.csv",
        "a.skeleton",
        "a.eaf",
        "1_keypoints.json",
        "kaggle.parquet",
        "a.parquet",
        "a.pose",
    ],
)
def test_a_damaged_file_is_read_or_refused_in_one_line_that_names_it(tmp_path, random_clip, kind):
    path, read = whole_file(kind, tmp_path, random_clip(2, confident=True))
    whole, refused = path.read_bytes(), 0
    assert len(read()) == 2
    for seed in range(ROUNDS):
        path.write_bytes(mutated(whole, random.Random(seed)))
        try:
            read()
        except InputError as error:
            refused += 1
            assert str(error).startswith(str(path)) and str(error).isprintable(), seed
    assert refused


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("number", ["1e99", "9" * 400, "-inf"], ids=["huge", "digits", "infinite"])
def test_an_ntu_joint_at_no_possible_place_is_refused(tmp_path, number):
    path, read = whole_file("a.skeleton", tmp_path, None)
    path.write_text(path.read_text().replace("3.1", number, 1))
    with pytest.raises(InputError, match=r"a\.skeleton.*a joint is more than"):
        read()


def test_a_parquet_column_of_an_unknown_type_does_not_hang_the_reader(tmp_path):
    path, read = whole_file("kaggle.parquet", tmp_path, None)
    text_type, whole = b"\x1c\x15\x0c\x19", path.read_bytes()
    assert whole.count(text_type) == 1
    path.write_bytes(whole.replace(text_type, b"\x1c\x15\x47\x19"))
    assert len(read()) == 2
