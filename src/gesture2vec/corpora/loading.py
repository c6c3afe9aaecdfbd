"""Data of any kind, from its annotations to its samples: GSL's layout, a corpus, a plain folder."""

from collections.abc import Sequence

from gesture2vec.corpora.checks import bad_segments, refuse
from gesture2vec.corpora.folders import Recording, as_samples, list_recordings
from gesture2vec.corpora.gsl.labels import Split, label_clips
from gesture2vec.corpora.gsl.samples import Estimate, load_gsl
from gesture2vec.corpora.sources import Source
from gesture2vec.errors import InputError
from gesture2vec.formats.corpus import is_corpus, read_corpus
from gesture2vec.formats.pictures import FOLDER_RATE
from gesture2vec.skeleton import Sample


def list_source(source: Source, split: Split = "thesis") -> list[Recording]:
    """What the annotations say, before any video is read. `split` concerns GSL's layout only."""
    folder = source.folders[0]
    if gsl := source.gsl():
        recordings = label_clips(gsl, split)
    elif is_corpus(folder):
        recordings = [
            Recording(s.name, folder, s.label, s.signer, s.split, s.segments)
            for s in read_corpus(folder)
        ]
    else:
        recordings = list_recordings(folder)
    if not any(recording.label or recording.segments for recording in recordings):
        raise InputError(
            f"{source.name}: no recording has a label or segments; "
            "arrange them as <label>/<file>, or add a segments.csv"
        )
    return recordings


def load_source(
    source: Source, recordings: Sequence[Recording], estimate: Estimate
) -> tuple[list[Sample], dict[str, int]]:
    """The skeletons of a source's recordings, and what there is to count about them."""
    counts: dict[str, int] = {}
    if gsl := source.gsl():
        samples, counts = load_gsl(gsl, recordings, estimate)
    elif is_corpus(source.folders[0]):
        clips = {sample.name: sample.clip for sample in read_corpus(source.folders[0])}
        samples = [
            Sample(r.name, clips[r.name], r.label, r.signer, r.split, r.segments)
            for r in recordings
        ]
    else:
        samples = as_samples(recordings, estimate([r.path for r in recordings], FOLDER_RATE))
    refuse(source.name, bad_segments(samples))
    return samples, counts
