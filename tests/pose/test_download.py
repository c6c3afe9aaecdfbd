import subprocess
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from gesture2vec import InputError
from gesture2vec.pose.download import FOLDER_VARIABLE, SHA256, WHEEL, network_bytes


@pytest.fixture(scope="module")
def networks():
    return {name: network_bytes(name) for name in SHA256}


@pytest.fixture
def folder(networks, tmp_path, monkeypatch):
    """An empty folder for the networks, on a machine whose pip has no index to ask."""
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    return tmp_path


def write_wheel(folder, networks):
    with zipfile.ZipFile(Path(folder, WHEEL), "w") as wheel:
        for name, content in networks.items():
            wheel.writestr(f"mediapipe/modules/any/{name}.tflite", content)


def test_without_a_network_one_line_says_how_to_supply_them(folder):
    with pytest.raises(InputError, match=rf"^.*pip download mediapipe.*{FOLDER_VARIABLE}.*$"):
        network_bytes("hand_recrop")


def test_a_wheel_in_the_folder_serves_and_repairs_a_damaged_network(folder, networks):
    write_wheel(folder, networks)
    (folder / "hand_recrop.tflite").write_bytes(b"cut")
    assert network_bytes("hand_recrop") == networks["hand_recrop"]


def test_a_network_with_another_hash_is_refused(folder):
    write_wheel(folder, {"hand_recrop": b"something else"})
    with pytest.raises(InputError, match="a different hand_recrop"):
        network_bytes("hand_recrop")


def test_workers_that_start_together_download_once(folder, networks, monkeypatch):
    downloads = []

    def pip(command, **_):
        downloads.append(command)
        write_wheel(command[command.index("--dest") + 1], networks)
        return subprocess.CompletedProcess(command, 0)

    monkeypatch.setattr(subprocess, "run", pip)
    with ThreadPoolExecutor(5) as workers:
        assert list(workers.map(network_bytes, networks)) == list(networks.values())
    assert len(downloads) == 1
