"""The commands that find events."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from gesture2vec.cli import options
from gesture2vec.errors import InputError

INPUT_HELP = "A video, a skeleton file, a folder of them or a corpus"


def recognize(
    path: options.GestureFile,
    source: Annotated[
        Path, Argument(metavar="INPUT", help=f"{INPUT_HELP}; or camera, or a camera's number.")
    ],
    format: options.Format = None,
    output: options.Output = None,
    overlay: options.Overlay = None,
    clips: options.Cuts = None,
    sensitivity: options.Sensitivity = None,
    model: options.Model = None,
) -> None:
    """Name the gestures in a recording or from a camera."""
    from gesture2vec.cli.output import choose_format, protect, write_events
    from gesture2vec.cli.recordings import live_events, report_events, source_frames
    from gesture2vec.recognition.gesture_set import GestureSet

    protect([path, source], [output, overlay])
    form = choose_format(format, output)
    gestures = GestureSet.load(path, options.chosen_model(model))
    if not len(gestures):
        raise InputError(f"{path}: it holds no gestures; add some with `gesture2vec enroll`")
    if sensitivity is not None:
        gestures.sensitivity = sensitivity
    if overlay or clips or (frames := source_frames(source)) is None:
        report_events(source, gestures.recognize, form, output, overlay, clips)
    else:
        media = source if source.is_file() else None
        write_events({source.name: live_events(gestures, frames)}, form, output, media)


def segment(
    source: Annotated[Path, Argument(metavar="INPUT", help=f"{INPUT_HELP}.")],
    format: options.Format = None,
    output: options.Output = None,
    overlay: options.Overlay = None,
    clips: options.Cuts = None,
    model: options.Model = None,
) -> None:
    """Say where the gestures are, with nothing enrolled."""
    from gesture2vec.cli.output import choose_format, protect
    from gesture2vec.cli.recordings import report_events
    from gesture2vec.recognition.model import load_model

    protect([source], [output, overlay])
    form = choose_format(format, output)
    report_events(source, load_model(model).segment, form, output, overlay, clips)


def cluster(
    inputs: options.Inputs,
    output: Annotated[
        Path | None,
        Option(
            "--output", "-o", help="Write a folder of clips for each group here, ready to enrol."
        ),
    ] = None,
    fewest: Annotated[int, Option(min=1, help="How often a gesture must occur.")] = 2,
    format: options.Format = None,
    model: options.Model = None,
) -> None:
    """Group the gestures that recur in unlabelled recordings."""
    from gesture2vec.cli.output import choose_format, counted, note, require_empty
    from gesture2vec.cli.recordings import report_groups
    from gesture2vec.corpora.inputs import load_inputs
    from gesture2vec.pose.estimators import EstimatorSettings
    from gesture2vec.recognition.cluster import find_recurring
    from gesture2vec.recognition.model import load_model

    if output:
        require_empty(output)
    chosen = load_model(model)
    loaded = load_inputs(inputs, EstimatorSettings(), max_bad_share=options.MAX_BAD_SHARE)
    groups = find_recurring(chosen, [sample.clip for sample, _ in loaded], fewest)
    report_groups(loaded, groups, choose_format(format, None), output)
    summary = counted(len(groups), "recurring gesture")
    note(f"{summary}; name the folders in {output} and enrol it" if output and groups else summary)
