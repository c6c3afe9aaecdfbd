"""The README's try-out, from a built wheel, outside the checkout and without the extras."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

CHECKOUT = Path(__file__).resolve().parents[2]
EXTRAS = [
    *("dask", "distributed", "dvc", "lightning_fabric", "matplotlib", "mediapipe", "onnx"),
    *("onnxscript", "pooch", "sentence_transformers", "transformers"),
]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    [wheel] = WheelBuilder(str(CHECKOUT)).build(directory=str(folder), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder / "site")
    # Python runs this file at every start, in worker processes too.
    (folder / "site" / "sitecustomize.py").write_text(
        f"import sys; sys.modules |= dict.fromkeys({EXTRAS})"
    )
    return folder


def python(folder, *arguments):
    environment = os.environ | {"PYTHONPATH": str(folder / "site")}
    return subprocess.run(
        [sys.executable, *arguments], cwd=folder, env=environment, capture_output=True, text=True
    )


def command(folder, *arguments):
    result = python(folder, "-m", "gesture2vec.cli", *arguments)
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_the_wheel_holds_the_models_and_the_studios_page(installed):
    package = installed / "site" / "gesture2vec"
    for name in (
        "models/starter/model.safetensors",
        "models/starter-open/config.json",
        "studio/page/index.html",
    ):
        assert (package / name).stat().st_size


def test_the_wheels_studio_cluster_and_export_start_without_the_extras(installed):
    modules = "gesture2vec.studio.server, gesture2vec.recognition.cluster, gesture2vec.cli.main"
    program = f"import {modules}; print(gesture2vec.__file__); gesture2vec.cli.main.main()"
    result = python(installed, "-c", program, "export")
    assert Path(result.stdout.strip()).is_relative_to(installed)
    assert (result.returncode, result.stderr) == (
        2,
        "gesture2vec: exporting needs ONNX; pip install 'gesture2vec[onnx]'\n",
    )


def test_the_wheel_draws_enrols_and_recognises_video(installed):
    command(installed, "demo", "try")
    command(installed, "enroll", "mine.g2v", "try/gestures")
    lines = command(installed, "recognize", "mine.g2v", "try/recording.mp4").splitlines()
    assert [json.loads(line)["label"] for line in lines] == [
        "wave",
        "swipe left",
        "thumbs up",
        "swipe right",
    ]


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_video_needs_no_opengl(installed):
    program = (
        "import gesture2vec.formats.overlay, gesture2vec as g2v; g2v.Tracker();"
        "print(open('/proc/self/maps').read())"
    )
    libraries = python(installed, "-c", program).stdout
    assert "cv2" in libraries and "libGL" not in libraries
