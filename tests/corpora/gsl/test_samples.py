import csv
import difflib
import pickle
import shutil
from collections import defaultdict
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from PIL import Image, ImageEnhance

from gesture2vec.corpora.background import gaps
from gesture2vec.corpora.demo import gsl_layout
from gesture2vec.corpora.demo.vocabulary import GLOSSES
from gesture2vec.corpora.demo.write import DemoSize, write_signs
from gesture2vec.corpora.gestures import gesture_clips
from gesture2vec.corpora.gsl import sign_of
from gesture2vec.corpora.gsl.folder import read_gsl, recording_of
from gesture2vec.corpora.gsl.labels import label_clips
from gesture2vec.corpora.gsl.locate import Place, locate
from gesture2vec.corpora.gsl.openhands import read_pose
from gesture2vec.corpora.gsl.samples import load_gsl, locate_all
from gesture2vec.errors import InputError
from gesture2vec.skeleton import Clip

CLIPS, SENTENCES = "health1_signer1_rep1_glosses", "health1_signer1_rep1_sentences"


@pytest.fixture(scope="module")
def drawn(tmp_path_factory):
    folder = tmp_path_factory.mktemp("drawn")
    write_signs(folder, DemoSize(glosses=12, recordings=2))
    return folder


@pytest.fixture
def demo(drawn, tmp_path):
    return shutil.copytree(drawn, tmp_path / "demo")


def truth(folder):
    with (folder / gsl_layout.BOUNDARIES).open() as file:
        rows = list(csv.DictReader(file))
    return {r["clip"]: Place(r["sentence"], int(r["start"]), int(r["end"])) for r in rows}


def places(folder):
    gsl = read_gsl([folder])
    return locate_all(gsl, {recording_of(clip.name) for clip in gsl.clips}).places


def load(gsl):
    """Samples, counts and the folders that were estimated. A point is its frame's number."""
    estimated = []

    def estimate(folders, rate):
        estimated.extend(folders)
        frames = {folder: np.arange(len(list(folder.iterdir()))) for folder in folders}
        return {f: Clip(np.tile(n[:, None, None], (75, 3)), n / rate) for f, n in frames.items()}

    return *load_gsl(gsl, label_clips(gsl), estimate), estimated


def numbers(samples):
    return [sample.clip.points[:, 0, 0].astype(int).tolist() for sample in samples]


def write_frames(folder, seeds):
    folder.mkdir(parents=True)
    for number, seed in enumerate(seeds):
        pixels = np.random.default_rng(seed).integers(256, size=(6, 8), dtype=np.uint8)
        Image.fromarray(pixels).save(folder / f"frame_{number:04}.ppm")
    return folder


def test_every_boundary_of_the_demo_is_recovered(drawn):
    assert places(drawn) == truth(drawn)


def test_boundaries_survive_smaller_darker_and_coarser_frames(demo):
    for file in (demo / "GSL_isol").rglob("*.jpg"):
        with Image.open(file) as picture:
            changed = ImageEnhance.Brightness(picture.resize((324, 240))).enhance(0.9)
        file.unlink()
        changed.save(file.with_suffix(""), "JPEG", quality=30)
    assert places(demo) == truth(demo)


def test_another_take_of_the_same_sign_is_not_taken_for_the_clip(tmp_path):
    for repetition in (1, 2):
        gsl_layout.write_frames(tmp_path, gsl_layout.sentences(1, repetition, list(GLOSSES)[:12]))
    clips = {path.name: path for path in (tmp_path / "GSL_isol" / CLIPS).iterdir()}
    others = tmp_path / "GSL_continuous" / SENTENCES.replace("rep1", "rep2")
    assert locate(clips, {path.name: path for path in others.iterdir()}).places == {}


def test_a_sign_repeated_to_the_pixel_is_placed_in_order(tmp_path):
    sign = [1, 2, 3, 4, 5]
    sentence = write_frames(tmp_path / "s", [10, *sign, 11, 12, *sign, *sign, 13])
    clips = {name: write_frames(tmp_path / name, sign) for name in "abc"}
    found = locate(clips, {"s": sentence}).places
    assert found == {"a": ("s", 1, 6), "b": ("s", 8, 13), "c": ("s", 13, 18)}


def test_odd_end_frames_shared_frames_and_a_wrong_order_do_no_harm(tmp_path):
    sentence = write_frames(tmp_path / "s", range(20))
    cuts = {"late": [99, 15, 16, 17, 98], "a": [97, 0, 1, 2, 3], "b": [3, 4, 5, 6], "one": [9]}
    clips = {name: write_frames(tmp_path / name, seeds) for name, seeds in cuts.items()}
    found = locate(clips, {"s": sentence}).places
    assert found == {"late": ("s", 14, 19), "a": ("s", 0, 4), "b": ("s", 4, 7), "one": ("s", 9, 10)}


def test_only_sentences_are_estimated_and_clips_are_cut_from_them(drawn):
    gsl = read_gsl([drawn])
    samples, counts, estimated = load(gsl)
    assert estimated == [sentence.path for sentence in gsl.sentences]
    clips = gesture_clips(samples)
    assert numbers(clips) == [list(range(p.start, p.end)) for p in truth(drawn).values()]
    assert [clip.label for clip in clips] == [sign_of(clip.text) for clip in gsl.clips]
    assert {(c.signer, c.split) for c in clips} == {("signer1", "train"), ("signer7", "test")}
    assert counts["clips_in_sentences"] == 24


def test_background_is_exactly_the_frames_between_clips(drawn):
    sentence = load(read_gsl([drawn]))[0][0]
    signed = [p for p in truth(drawn).values() if p.sentence == sentence.name]
    between = [
        n for n in range(len(sentence.clip)) if not any(p.start <= n < p.end for p in signed)
    ]
    assert [n for gap in numbers(gaps(sentence)) for n in gap] == between


@pytest.mark.parametrize("damage", [lambda f: f.unlink(), lambda f: f.write_bytes(b"")])
def test_a_sentence_that_lacks_a_frame_is_dropped_and_its_clips_stand_alone(demo, damage):
    damage(demo / "GSL_continuous" / SENTENCES / "sentences0000/frame_0005.jpg")
    samples, counts, _ = load(read_gsl([demo]))
    assert (counts["sentences_lacking_frames"], counts["clips_alone"]) == (1, 4)
    assert len(gesture_clips(samples)) == 24


@pytest.mark.parametrize("damage", [shutil.rmtree, lambda f: (f / "frame_0002.jpg").unlink()])
def test_the_sign_of_a_clip_that_lacks_frames_is_not_background(demo, damage):
    damage(demo / "GSL_isol" / CLIPS / "glosses0001")
    samples, counts, _ = load(read_gsl([demo]))
    assert counts["clips_lacking_frames"] == counts["sentences_with_unplaced_signs"] == 1
    assert len(gesture_clips(samples)) == 23
    assert not any(len(gap.clip) for gap in gaps(samples[0]))


def test_the_sign_of_a_dropped_class_is_not_background(drawn):
    gsl = read_gsl([drawn])
    dropped = replace(gsl, clips=[replace(gsl.clips[0], text="???"), *gsl.clips[1:]])
    before, after = (load(each)[0][:1] for each in (gsl, dropped))
    assert numbers(gaps(after[0])) == numbers(gaps(before[0]))
    assert numbers(gesture_clips(after)) == numbers(gesture_clips(before))[1:]


def test_real_recordings_whose_clips_and_sentences_disagree_keep_signs_out_of_background(
    shared, tmp_path
):
    real = read_gsl([shared / "gsl"])
    clips, words = defaultdict(list), defaultdict(list)
    for clip in real.clips:
        if clip.name in real.official:
            clips[recording_of(clip.name)].append(clip)
    for sentence in real.sentences:
        words[recording_of(sentence.name)] += [(sentence, w) for w in sentence.text.split()]
    odd = [name for name in clips if len(clips[name]) != len(words[name])]
    assert len(odd) >= 18

    # Each word of a sentence is one frame of a gap and two of its sign.
    filmed, spoken = [], []
    for name in odd:
        ours = [sign_of(real.official[clip.name][0]) for clip in clips[name]]
        theirs = [sign_of(word) for _, word in words[name]]
        blocks = difflib.SequenceMatcher(None, ours, theirs, autojunk=False).get_matching_blocks()
        word_of = {a + n: b + n for a, b, size in blocks for n in range(size)}
        for index, clip in enumerate(clips[name]):
            first = 3 * word_of.get(index, 1000 + index) + 1
            filmed.append(
                replace(clip, path=write_frames(tmp_path / clip.name, [first, first + 1]))
            )
        for sentence in dict.fromkeys(sentence for sentence, _ in words[name]):
            seeds = [
                3 * i + n for i, w in enumerate(words[name]) if w[0] == sentence for n in (0, 1, 2)
            ]
            spoken.append(replace(sentence, path=write_frames(tmp_path / sentence.name, seeds)))
    samples, counts, _ = load(replace(real, clips=filmed, sentences=spoken))

    assert len(gesture_clips(samples)) == len(filmed)
    assert counts["clips_alone"] and counts["sentences_with_unplaced_signs"]
    assert {n % 3 for sample in samples for gap in numbers(gaps(sample)) for n in gap} == {0}


@pytest.mark.parametrize("protocol", [3, 4, 5])
def test_ready_skeletons_come_in_picture_heights_with_nan_for_a_missing_hand(protocol, tmp_path):
    keypoints = np.full((2, 75, 3), 0.5)
    keypoints[0, 33:54] = 0
    pose = {"keypoints": keypoints, "confidences": np.ones((2, 75))}
    (tmp_path / "a.pkl").write_bytes(pickle.dumps(pose, protocol))
    clip = read_pose(tmp_path / "a.pkl", 30)
    assert clip.points[0, 0] == pytest.approx([324 / 480, 0.5, 324 / 480])
    assert np.isnan(clip.points).any(axis=2).sum(axis=1).tolist() == [21, 0]
    assert clip.time == pytest.approx([0, 1 / 30])


def test_a_pickle_of_anything_but_arrays_is_refused(tmp_path):
    (tmp_path / "a.pkl").write_bytes(pickle.dumps({"keypoints": Fraction(1, 2)}))
    with pytest.raises(InputError, match=r"a\.pkl.*fractions\.Fraction"):
        read_pose(tmp_path / "a.pkl", 30)
