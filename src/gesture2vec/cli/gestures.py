"""The commands that build and show a gesture set."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

from gesture2vec.cli import options
from gesture2vec.errors import InputError

if TYPE_CHECKING:
    from gesture2vec.recognition.gesture_set import GestureSet
    from gesture2vec.skeleton import Clip

MIRROR: dict[str, bool | Literal["auto"]] = {"auto": "auto", "true": True, "false": False}
MAX_ADVICE = 10
Table = tuple[tuple[str, ...], list[tuple]]  # columns and rows


def enroll(
    path: options.GestureFile,
    examples: Annotated[
        list[Path] | None,
        Argument(
            metavar="EXAMPLES", help="A folder with a folder per gesture, a corpus, or files."
        ),
    ] = None,
    name: Annotated[str | None, Option(help="The gesture that all the examples show.")] = None,
    text: Annotated[
        list[str] | None,
        Option(metavar="TEXT", help="Describe the gesture in words; may be repeated."),
    ] = None,
    ignore: Annotated[
        bool, Option("--ignore", help="These are counter-examples, which must fire nothing.")
    ] = False,
    mirror: Annotated[
        Literal["auto", "true", "false"] | None,
        Option(
            case_sensitive=False, help="Whether a mirror image counts too. New gestures have auto."
        ),
    ] = None,
    sensitivity: options.Sensitivity = None,
    model: options.Model = None,
) -> None:
    """Add gestures to a set, which is created if need be."""
    if ignore and (name is not None or text or mirror):
        raise InputError("counter-examples take no --name, --text or --mirror; leave those out")
    if text and name is None:
        raise InputError("--text describes one gesture; give its --name")
    if not (examples or text or (name and mirror)):
        raise InputError(f"{path}: nothing to enrol; give a folder, files with --name, or --text")

    from gesture2vec.cli.output import counted, note
    from gesture2vec.recognition.enrolment import enrol
    from gesture2vec.recognition.gesture_set import GestureSet

    # A bad set or model is refused before minutes of extraction.
    chosen = options.chosen_model(model)
    chosen = (GestureSet.load(path, chosen) if path.exists() else GestureSet(chosen)).model
    groups = _examples(examples, name, ignore) if examples else {}
    labels = [name] if name is not None else [label for label in groups if label]
    with GestureSet.editing(path, chosen) as edited:
        for label, clips in groups.items():
            enrol(edited, label, clips, note)
        for label in labels:
            for sentence in text or ():
                edited.describe(label, sentence)
            if mirror:
                edited.set_mirror(label, MIRROR[mirror])
        if sensitivity is not None:
            edited.sensitivity = sensitivity
    note(f"{path} holds {counted(len(edited), 'gesture')}")
    _advise(edited)


def gestures(
    path: options.GestureFile,
    remove: Annotated[
        list[str] | None, Option(metavar="NAME", help="Forget a gesture; may be repeated.")
    ] = None,
    remove_example: Annotated[
        tuple[str, int] | None, Option(metavar="NAME INDEX", help="Forget one example.")
    ] = None,
    remove_description: Annotated[
        tuple[str, int] | None, Option(metavar="NAME INDEX", help="Forget one description.")
    ] = None,
    remove_counter_example: Annotated[
        int | None, Option(metavar="INDEX", help="Forget one counter-example.")
    ] = None,
    rename: Annotated[
        tuple[str, str] | None, Option(metavar="OLD NEW", help="Rename a gesture.")
    ] = None,
    sensitivity: options.Sensitivity = None,
    details: Annotated[
        bool,
        Option("--details", help="List each example, description and counter-example by index."),
    ] = False,
    format: Annotated[
        Literal["table", "jsonl", "csv"] | None, Option("--format", help=options.FORMAT_HELP)
    ] = None,
    model: options.Model = None,
) -> None:
    """List, remove or rename a set's gestures."""
    from gesture2vec.cli.output import choose_format, counted, note, write_records
    from gesture2vec.recognition.gesture_set import GestureSet

    shown = GestureSet.load(path, options.chosen_model(model))
    edits = (
        remove,
        remove_example,
        remove_description,
        remove_counter_example,
        rename,
        sensitivity,
    )
    if any(edit is not None for edit in edits):
        with GestureSet.editing(path, shown.model) as shown:
            if remove_example:
                shown.remove_example(*remove_example)
            if remove_description:
                shown.remove_description(*remove_description)
            if remove_counter_example is not None:
                shown.remove_counter_example(remove_counter_example)
            for label in remove or ():
                shown.remove(label)
            if rename:
                shown.rename(*rename)
            if sensitivity is not None:
                shown.sensitivity = sensitivity
    write_records(*(_details if details else _overview)(shown), choose_format(format, None))
    counter = counted(len(shown.counter_examples), "counter-example")
    note(f"model {shown.model.name}, sensitivity {shown.sensitivity:g}, {counter}")
    _advise(shown)


def _overview(gestures: "GestureSet") -> Table:
    return ("label", "examples", "descriptions", "mirror"), [
        (
            g,
            len(gestures.examples(g)),
            len(gestures.descriptions(g)),
            str(gestures.mirror(g)).lower(),
        )
        for g in gestures
    ]


def _details(gestures: "GestureSet") -> Table:
    def lengths(clips: "list[Clip]") -> list[str]:
        return [f"{clip.duration:.2f} s" for clip in clips]

    groups = []
    for label in gestures:
        groups.append((label, "example", lengths(gestures.examples(label))))
        groups.append((label, "description", gestures.descriptions(label)))
    groups.append(("", "counter-example", lengths(gestures.counter_examples)))
    rows = [(label, kind, *item) for label, kind, items in groups for item in enumerate(items)]
    return ("label", "kind", "index", "content"), rows


def _examples(
    paths: list[Path], name: str | None, ignore: bool
) -> "dict[str | None, dict[str, Clip]]":
    """The clips to enrol under each label; counter-examples have none."""
    from gesture2vec.cli.output import note
    from gesture2vec.corpora.inputs import examples_by_label, load_inputs
    from gesture2vec.pose.estimators import EstimatorSettings

    inputs = load_inputs(paths, EstimatorSettings(), max_bad_share=options.MAX_BAD_SHARE)
    groups = examples_by_label([sample for sample, _ in inputs])
    if ignore or name is not None:
        return {name: {key: clip for clips in groups.values() for key, clip in clips.items()}}
    unlabelled = groups.pop(None, {})
    if not groups:
        raise InputError(f"{paths[0]}: no gesture's name; give --name, or use a folder per gesture")
    for key in unlabelled:
        note(f"skipped {key}: it has no label; put it in a gesture's folder")
    return groups


def _advise(gestures: "GestureSet") -> None:
    from gesture2vec.cli.output import note

    advice = gestures.advice()
    messages = [each.message for each in advice if each.kind != "few_examples"]
    few = [each.message for each in advice if each.kind == "few_examples"]
    messages += [f"{few[0]} ({len(few)} gestures have fewer)"] if len(few) > 1 else few
    for message in messages[:MAX_ADVICE]:
        note(f"note: {message}")
    if messages[MAX_ADVICE:]:
        note(f"note: and {len(messages) - MAX_ADVICE} more; the studio shows them all")
