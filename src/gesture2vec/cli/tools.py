"""The commands that make files, and the studio."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from gesture2vec.cli import options
from gesture2vec.errors import InputError


def demo(folder: Annotated[Path, Argument(help="A new or empty folder.")]) -> None:
    """Write clips of a drawn signer, to try things without a camera."""
    from gesture2vec.cli.output import note, require_empty
    from gesture2vec.corpora.demo.write import write_examples

    require_empty(folder)
    write_examples(folder)
    note(f"enroll {folder / 'gestures'}, then recognize {folder / 'recording.mp4'}")


def studio(
    path: options.GestureFile = Path("gestures.g2v"),
    port: Annotated[int, Option(min=0, max=65535, help="0 picks a free one.")] = 8765,
    browser: Annotated[bool, Option(help="Open the page.")] = True,
    model: options.Model = None,
) -> None:
    """Record, enrol and try gestures in a browser."""
    from gesture2vec.studio.server import serve

    serve(path, model, port, browser)


def extract(
    inputs: options.Inputs,
    output: Annotated[
        Path,
        Option(
            "--output",
            "-o",
            help="A corpus to make or add to; or, for one clip, a .parquet or .pose file.",
        ),
    ],
    overwrite: Annotated[
        bool, Option("--overwrite", help="Replace the corpus's clips that have the same names.")
    ] = False,
    estimator: Annotated[Literal["mediapipe", "holistic", "openpose"], Option()] = "mediapipe",
    every_frame: Annotated[
        bool, Option("--every-frame", help="Run every network on every frame.")
    ] = False,
    holistic_python: Annotated[
        str | None, Option(help="The Python that has stock MediaPipe.")
    ] = None,
    openpose_models: Annotated[str | None, Option(help="OpenPose's models folder.")] = None,
    workers: Annotated[int | None, Option(min=1, help="Processes; by default one a core.")] = None,
    cluster: Annotated[str | None, Option(help="The address of a Dask scheduler.")] = None,
    max_bad_share: Annotated[
        float, Option(min=0, max=1, help="Fail when more of the files are bad.")
    ] = options.MAX_BAD_SHARE,
) -> None:
    """Turn videos or other tools' skeleton files into a corpus."""
    from gesture2vec.cli.output import counted, note, protect
    from gesture2vec.corpora.inputs import extract_into, load_inputs
    from gesture2vec.formats.skeleton_files import SUFFIXES, write_skeleton_file
    from gesture2vec.pose.estimators import EstimatorSettings

    settings = EstimatorSettings(
        name=estimator, every_frame=every_frame, python=holistic_python, models=openpose_models
    )
    work = {"workers": workers, "cluster": cluster, "max_bad_share": max_bad_share}
    if output.suffix.lower() not in SUFFIXES:
        samples = extract_into(output, inputs, settings, overwrite=overwrite, **work)
        note(f"{output} holds {counted(len(samples), 'clip')}")
        return
    protect(inputs, [output])
    loaded = load_inputs(inputs, settings, **work)
    if len(loaded) != 1:
        raise InputError(f"{output}: a file takes one clip, not {len(loaded)}; name a folder")
    write_skeleton_file(output, loaded[0].sample.clip)


def export(
    output: Annotated[Path, Option("--output", "-o", help="The ONNX file.")] = Path("model.onnx"),
    model: options.Model = None,
) -> None:
    """Write the model as ONNX, from points to embeddings."""
    from gesture2vec.cli.output import note
    from gesture2vec.networks.export import export_onnx
    from gesture2vec.recognition.model import load_model

    export_onnx(output, load_model(model).network)
    note(f"wrote {output}")
