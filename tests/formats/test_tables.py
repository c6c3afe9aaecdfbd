import csv
import io

import numpy as np
import pytest

from gesture2vec.errors import InputError
from gesture2vec.formats import tables
from gesture2vec.formats.annotations import read_segments
from gesture2vec.formats.tables import format_table, read_table
from gesture2vec.skeleton import Event

CLEAN = "clip,label,start,end\na,wave,0.5,1.25\na,ΓΕΙΑ,2,3.5\n"
EVENTS = {"a": (Event(0.5, 1.25, "wave"), Event(2, 3.5, "ΓΕΙΑ"))}


@pytest.fixture
def table(tmp_path):
    def write(text):
        (tmp_path / "table.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
        return tmp_path / "table.csv"

    return write


def segments(path):
    return read_segments(path, lambda name: name if name == "a" else None)


SAVED_AS = {
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "semicolons and decimal points": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "byte-order mark": "\ufeff" + CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "header case": CLEAN.replace("clip,label,start,end", "Clip,LABEL, Start ,End"),
    "blank rows": CLEAN.replace("\n", "\n\n,,,\n"),
    "title": "My recordings; spring, 2026,,,\n\n" + CLEAN,
    "separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "blank columns": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "blanks after commas": CLEAN.replace(",", ", ").replace("wave", '"wave"'),
    "two files joined": CLEAN.replace("a,Γ", "clip,label,start,end\na,Γ"),
    "other order, more columns": "end,note,clip,start,label\n3.5,,a,2,ΓΕΙΑ\n1.25,x,a,0.5,wave",
    "quoted decimal commas": 'clip,label,start,end\na,wave,"0,5","1,25"\na,ΓΕΙΑ,2,"3,5"',
}


@pytest.mark.parametrize("text", SAVED_AS.values(), ids=SAVED_AS)
def test_a_table_reads_the_same_however_it_was_saved(table, text):
    assert segments(table(text)) == EVENTS


@pytest.mark.parametrize("label", ["NA", "null", "none", "None", "nan", "007", "1.0", "TRUE", "#1"])
def test_labels_that_look_like_values_stay_those_labels(table, label):
    assert segments(table(CLEAN.replace("wave", label)))["a"][0].label == label


def test_composed_and_decomposed_accents_are_one_label(table):
    first, second = read_table(table("label\ncaf\u00e9\ncafe\u0301 \n"), ["label"])
    assert first["label"] == second["label"] == "caf\u00e9"


REFUSED = {
    "unquoted decimal commas": (CLEAN + "a,x,4,5,6,5", "line 4: more cells"),
    "thousands": ('clip,label,start,end\na,x,900,"1,250"', "line 2: 1,250 may be thousands"),
    "two marks": ("clip;label;start;end\na;x;0,5;1,5\na;x;999;1.250", "line 3: 1.250 has another"),
    "clock time": (CLEAN + "a,x,01:02,01:03", "line 4: start is '01:02'"),
    "no end": (CLEAN + "a,x,4", "line 4: end is ''"),
    "nan": (CLEAN + "a,x,4,nan", "line 4: end is 'nan'"),
    "endless digits": (CLEAN + "a,x,4," + "9" * 400, "line 4: end is"),
    "reversed": (CLEAN + "a,x,5,4", "line 4: end 4 is not after start 5"),
    "unknown clip": (CLEAN + "b,x,4,5", "line 4: 'b' names no"),
    "missing column": (CLEAN.replace("end", "stop"), "no header row.*clip, label, start, end"),
    "repeated column": (CLEAN.replace("end", "end,End"), "line 1: two columns are named 'end'"),
    "empty": ("", "no header row"),
    "not UTF-8": (CLEAN.encode("cp1253"), "save it as CSV UTF-8"),
}


@pytest.mark.parametrize(("text", "message"), REFUSED.values(), ids=REFUSED)
def test_an_ambiguous_table_is_refused_with_the_cause_and_the_line(table, text, message):
    with pytest.raises(InputError, match=f"table.csv.*{message}"):
        segments(table(text))


@pytest.mark.parametrize("rest", ["b,stop\nc,go\n", 'b,stop"\n'])
def test_a_stray_quote_does_not_swallow_the_rows_after_it(table, rest):
    with pytest.raises(InputError, match=r"line 2.*quote"):
        read_table(table(f'clip,label\na,"wave\n{rest}'), ["clip", "label"])


@pytest.mark.parametrize(
    "text",
    [
        "a/1|ΕΓΩ(1) \na/2|ΤΙ; ΝΑΙ, ΟΧΙ\n",
        "\ufeffa/1 | ΕΓΩ(1)\r\n\r\na/2 | ΤΙ; ΝΑΙ, ΟΧΙ",
        'GSL, as typed;\n;\na/1;ΕΓΩ(1)\na/2;"ΤΙ; ΝΑΙ, ΟΧΙ"\n',
        "Path|Gloss\na/1|ΕΓΩ(1)\na/2|ΤΙ; ΝΑΙ, ΟΧΙ\n",
    ],
)
def test_annotations_with_no_header_read_the_same_however_they_were_saved(table, text):
    rows = read_table(table(text), ["path", "gloss"], header=False)
    assert [(r["path"], r["gloss"]) for r in rows] == [("a/1", "ΕΓΩ(1)"), ("a/2", "ΤΙ; ΝΑΙ, ΟΧΙ")]


def test_written_text_is_never_a_formula_and_reads_back_the_same(table):
    rng = np.random.default_rng(0)
    labels = ["".join(rng.choice(list("=+-@'\",;|aé1"), rng.integers(1, 5))) for _ in range(500)]
    text = format_table(["clip", "label"], [("a", label) for label in labels])
    assert not any(row[1][0] in "=+-@" for row in csv.reader(io.StringIO(text)))
    assert [row["label"] for row in read_table(table(text), ["clip", "label"])] == labels


def test_a_table_past_the_limit_is_refused_unread(table):
    path = table("")
    with path.open("wb") as file:
        file.truncate(tables.MAX_BYTES + 1)
    with pytest.raises(InputError, match="past the limit"):
        segments(path)
