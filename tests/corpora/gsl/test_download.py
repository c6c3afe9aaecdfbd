import io
import pickle
import shutil
import tarfile
from itertools import repeat
from types import SimpleNamespace

import numpy as np
import pytest

from gesture2vec.corpora.gsl import transfer
from gesture2vec.corpora.gsl.download import download_frames, download_skeletons
from gesture2vec.corpora.gsl.folder import read_gsl
from gesture2vec.corpora.gsl.settings import GslSettings
from gesture2vec.corpora.gsl.transfer import unpack
from gesture2vec.corpora.loading import list_source, load_source
from gesture2vec.corpora.sources import Source
from gesture2vec.errors import InputError
from tests.corpora.gsl.server import serving, tarred, zipped

SCENARIOS = ("kep1", "police1")
CLIPS = [f"{scenario}_signer1_rep1_glosses/glosses0000" for scenario in SCENARIOS]
SENTENCES = {s: f"{s}/{s}_signer1_rep1_sentences/sentences0000" for s in SCENARIOS}
FRAME = np.random.default_rng(0).bytes(5000)
POSE = pickle.dumps({"keypoints": np.ones((5, 75, 3))})
FILES = {
    "GSL_split.zip": zipped(
        {
            "GSL_split/GSL_isolated/train_greek_iso.csv": "".join(f"{c}|ΓΕΙΑ\n" for c in CLIPS),
            "GSL_split/GSL_continuous/gsl_split_SI_train.csv": "".join(
                f"{sentence}|ΓΕΙΑ\n" for sentence in SENTENCES.values()
            ),
        }
    ),
    "GSL_isolated.tar.gz": tarred({f"GSL_isol/{clip}/frame_0000.jpg": FRAME for clip in CLIPS}),
    "GSL_continuous.tar.gz": tarred({f"{s}/frame_0000.jpg": FRAME for s in SENTENCES.values()}),
    **{f"{name}.zip": zipped({f"{s}/frame_0000.jpg": FRAME}) for name, s in SENTENCES.items()},
    "kep1_Depth.zip": b"never wanted",
    "GSL.zip": zipped({"GSL/GSL_pose.zip": zipped({f"GSL_pose/{c}.pkl": POSE for c in CLIPS})}),
}


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(transfer, "PAUSES", (0, 0))
    with serving(dict(FILES)) as running:
        yield running


@pytest.fixture
def settings(server, tmp_path):
    def build(**changes):
        return GslSettings(
            **{"folder": tmp_path / "gsl", "scenarios": SCENARIOS} | server.addresses | changes
        )

    return build


def frames(folders):
    """The content of each clip and sentence that is there."""
    gsl = read_gsl(folders)
    return [(p.path / "frame_0000.jpg").read_bytes() for p in gsl.clips + gsl.sentences if p.path]


def asked(server):
    return {name for name, _ in server.requests}


def test_the_size_is_said_and_a_second_run_fetches_nothing(server, settings, capsys):
    assert frames(download_frames(settings())) == [FRAME] * 4
    assert "GB to download" in capsys.readouterr().err.splitlines()[0]
    assert not list((settings().folder / "downloads").iterdir())
    server.requests.clear()
    assert frames(download_frames(settings())) == [FRAME] * 4
    assert not server.requests


def test_a_subset_of_scenarios_takes_only_those_and_can_grow(server, settings):
    assert frames(download_frames(settings(scenarios=["kep1"]))) == [FRAME] * 2
    assert asked(server) == {"GSL_split.zip", "GSL_isolated.tar.gz", "kep1.zip"}
    server.requests.clear()
    assert frames(download_frames(settings())) == [FRAME] * 4
    assert asked(server) == {"GSL_isolated.tar.gz", "police1.zip"}


def test_a_full_disk_is_refused_before_any_download(settings, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=10_000))
    with pytest.raises(InputError, match=r"of disk.*gsl\.scenarios"):
        download_frames(settings())
    assert not any(path.is_file() for path in settings().folder.rglob("*"))


@pytest.mark.parametrize("faults", [["cut"] * 5, ["cut", "no ranges"], ["error", "cut", "page"]])
def test_a_passing_fault_ends_in_the_whole_file(server, settings, faults):
    server.faults["kep1.zip"] = iter(faults)
    assert frames(download_frames(settings())) == [FRAME] * 4
    assert ("kep1.zip", len(FILES["kep1.zip"]) // 2) in server.requests


@pytest.mark.parametrize(
    ("name", "fault", "message"),
    [
        ("kep1.zip", "page", "web page"),
        ("kep1.zip", "error", "503"),
        ("kep1.zip", "corrupt", "checksum"),
        ("GSL_isolated.tar.gz", "page", r"web page.*gsl\.have"),
        ("GSL_isolated.tar.gz", "corrupt", "is damaged"),
    ],
)
def test_a_lasting_fault_is_one_line_and_the_next_run_recovers(
    server, settings, name, fault, message
):
    server.faults[name] = repeat(fault)
    with pytest.raises(InputError, match=message) as error:
        download_frames(settings())
    assert "\n" not in str(error.value)
    assert not list(settings().folder.glob(f"frames/{name.partition('.')[0]}*"))
    assert not list(settings().folder.rglob(".draft*"))
    server.faults.clear()
    assert frames(download_frames(settings())) == [FRAME] * 4


def test_the_next_run_continues_where_the_last_one_gave_up(server, settings):
    server.faults["kep1.zip"] = iter(["cut", "error", "error", "error"])
    with pytest.raises(InputError, match="run again"):
        download_frames(settings())
    server.requests.clear()
    download_frames(settings())
    assert server.requests[0] == ("kep1.zip", len(FILES["kep1.zip"]) // 2)


def test_the_users_archives_and_folders_are_used_and_left_alone(server, settings, tmp_path):
    own = tmp_path / "my GSL"
    own.mkdir()
    for name in ("GSL_split.zip", "GSL_continuous.tar.gz"):
        (own / name).write_bytes(FILES[name])
    (tmp_path / "clips.tar.gz").write_bytes(FILES["GSL_isolated.tar.gz"])
    unpack(tmp_path / "clips.tar.gz", own / "unpacked")
    before = sorted(own.rglob("*"))
    assert frames(download_frames(settings(have=[own]))) == [FRAME] * 4
    assert not server.requests
    assert sorted(own.rglob("*")) == before


def test_the_skeleton_route_needs_no_video_and_no_estimator(server, settings):
    source = Source("gsl-skeletons", tuple(download_skeletons(settings())))
    samples, _ = load_source(source, list_source(source), estimate=None)
    assert [(s.name, s.label, len(s.clip)) for s in samples] == [(c, "ΓΕΙΑ", 5) for c in CLIPS]
    assert asked(server) == {"GSL_split.zip", "GSL.zip"}


@pytest.mark.parametrize(("suffix", "pack"), [(".zip", zipped), (".tar.gz", tarred)])
@pytest.mark.parametrize("name", ["../outside", "a/../../outside", "..\\outside", "{}/outside"])
def test_an_archive_cannot_write_outside_its_folder(suffix, pack, name, tmp_path):
    archive = tmp_path / f"bad{suffix}"
    archive.write_bytes(pack({"fine": b"", name.format(tmp_path): b""}))
    with pytest.raises(InputError, match="would leave its folder"):
        unpack(archive, tmp_path / "out")
    assert list(tmp_path.iterdir()) == [archive]


def test_a_link_in_an_archive_leads_nowhere(tmp_path):
    link = tarfile.TarInfo("link")
    link.type, link.linkname = tarfile.SYMTYPE, str(tmp_path)
    with tarfile.open(tmp_path / "a.tar.gz", "w:gz") as archive:
        archive.addfile(link)
        archive.addfile(tarfile.TarInfo("link/file"), io.BytesIO())
    unpack(tmp_path / "a.tar.gz", tmp_path / "out")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.tar.gz", "out"]
