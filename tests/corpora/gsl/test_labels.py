import unicodedata
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from gesture2vec.corpora.gsl import sign_of, signs
from gesture2vec.corpora.gsl.agreement import agreement
from gesture2vec.corpora.gsl.folder import read_gsl
from gesture2vec.corpora.gsl.labels import label_clips, merges, score_grouping
from gesture2vec.errors import InputError

CLIP = "police1_signer1_rep1_glosses/glosses000"


@pytest.fixture(scope="module")
def gsl(shared):
    """The real annotations, as if every clip had its frames."""
    real = read_gsl([shared / "gsl"])
    return replace(real, clips=[replace(clip, path=Path(clip.name)) for clip in real.clips])


@pytest.mark.parametrize(
    "spellings",
    [
        ["ΕΓΩ", "ΕΓΩ(1)", "ΕΓΩ(91)", "ΕΓΩ910", "ΕΓΩ(10", "ΕΓΩ91)", "ΕΓΩ(1", " εγώ (1) "],
        ["ΝΑΙ", "NAI", "ναι;", "ΝΑΙ\\"],
        ["ΟΧΙ", "ΌΧΙ", unicodedata.normalize("NFD", "ΌΧΙ")],
        ["ΙΜΕΙ", "Ι.Μ.Ε.Ι.(Δ.Α.)", "ΙΜΕΙ(.Δ.Α.)"],
        ["ΚΛΕΒΩ_ΕΜΕΝΑ", "ΚΛΕΒΩ(2)_ΕΜΕΝΑ", "ΚΛΕΒΩ _ΕΜΕΝΑ", "ΚΛΕΒΩ-ΕΜΕΝΑ"],
        ["ΔΟΥΛΕΥΩ", "ΔΟΥΛΕΙΑ"],
        ["ΗΜΕΡΕΣ", "ΜΕΡΕΣ", "HΜΕΡΕΣ"],
        ["ΔΙΚΟ_ΣΟΥ", "ΔΙΚΟΣ ΣΟΥ", "ΔΙΚΗ ΣΟΥ"],
        ["ΑΚΟΥΩ", "ΑΚΟΥ"],
        ["ΑΙΤΗΣΗ", "ΑΔΕΙΑ"],
    ],
    ids=lambda spellings: ascii(spellings[0]),
)
def test_spellings_and_the_thesis_examples_become_one_class(spellings):
    assert {sign_of(spelling) for spelling in spellings} == {spellings[0]}


def test_reduced_forms_and_numbers_stay_apart():
    words = ["ΑΚΟΥΩ", "ΑΚΟΥΩ_ΜΕΙΩΝΩ", "1", "10", "1000", "910", "ΔΙΚΟ_ΤΟΥ"]
    assert [sign_of(word) for word in words] == words


@pytest.mark.parametrize("spelling", ["ΦΑΡΜΑΚΟ+ΧΑΠΙ ", "???", " "])
def test_what_is_no_single_sign_is_dropped(spelling):
    assert sign_of(spelling) is None


@pytest.mark.parametrize("table", ["a: {Α: [Β], Γ: [Β]}", "a: {Α: [Β], Β: [Γ]}", "a: [Α", "a: Α"])
def test_a_contradictory_or_broken_table_is_refused(table, tmp_path, monkeypatch):
    monkeypatch.setattr(signs, "TABLE", tmp_path / "groups.yaml")
    signs.TABLE.write_text(table, encoding="utf-8")
    with pytest.raises(InputError, match=r"groups\.yaml"):
        signs._table.__wrapped__()


def test_agreement_matches_names_one_to_one_and_counts_merged_pairs():
    scores = agreement(list("aabcde"), ["X", "X", "X", "X", "Y", None], list("PPPQQR"))
    assert scores == {"agreement": 4 / 6, "precision": 1 / 3, "recall": 1 / 2}


def test_every_real_spelling_gets_a_class_that_is_its_own_class(gsl):
    classes = {sign_of(clip.text) for clip in gsl.clips} - {None}
    assert all(sign_of(sign) == sign for sign in classes)
    assert set("".join(classes)) <= set("ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ_0123456789")


def test_every_merge_and_drop_is_reported_with_a_reason(gsl):
    found = merges(gsl)
    assert sum(m.clips for m in found) == sum(sign_of(c.text) != c.text for c in gsl.clips)
    assert all(merge.reason for merge in found)
    assert {m.spelling for m in found if m.sign is None} == {"ΣΑΒΒΑΤΟ+ΚΥΡΙΑΚΗ", "ΦΑΡΜΑΚΟ+ΧΑΠΙ"}


def test_grouping_is_closer_to_the_thesis_than_the_raw_or_official_labels(gsl):
    assert score_grouping(gsl)["thesis"]["agreement"] > 0.983  # theirs are 0.977 and 0.970


def test_the_thesis_split_holds_out_signer_7(gsl):
    clips = label_clips(gsl, "thesis")
    assert len(clips) == 40_826
    assert all((clip.split == "test") == (clip.signer == "signer7") for clip in clips)


def test_the_official_split_has_310_classes_and_holds_out_signer_3(gsl):
    clips = label_clips(gsl, "official")
    assert len({clip.label for clip in clips}) == 310
    assert Counter(c.split for c in clips) == {"train": 34_995, "val": 2_331, "test": 3_500}
    assert all((clip.split != "train") == (clip.signer == "signer3") for clip in clips)


@pytest.mark.parametrize(
    "text",
    [
        f"{CLIP}0|ΓΕΙΑ\n{CLIP}1|007\n",
        f"\ufeffGSL clips\r\n\r\n{CLIP}0;ΓΕΙΑ\r\n;\r\n{CLIP}1;007\r\n",
        f"Path,Gloss\n{CLIP}0,ΓΕΙΑ\n{CLIP}1,007\n",
        f"{CLIP}0 | ΓΕΙΑ \n{CLIP}1 | 007".replace("/", "\\"),
    ],
    ids=["plain", "spreadsheet", "header", "blanks and backslashes"],
)
def test_annotations_read_the_same_however_they_were_saved(text, tmp_path):
    (tmp_path / "train_greek_iso.csv").write_text(text, encoding="utf-8", newline="")
    clips = read_gsl([tmp_path]).clips
    assert [(c.name, c.text) for c in clips] == [(f"{CLIP}0", "ΓΕΙΑ"), (f"{CLIP}1", "007")]


@pytest.mark.parametrize("line", ["../elsewhere|ΝΑΙ", f"{CLIP}0|ΝΑΙ"])
def test_a_bad_annotation_is_named_by_its_line(line, tmp_path):
    (tmp_path / "train_greek_iso.csv").write_text(f"{CLIP}0|ΓΕΙΑ\n{line}\n", encoding="utf-8")
    with pytest.raises(InputError, match=r"train_greek_iso\.csv, line 2"):
        read_gsl([tmp_path])
