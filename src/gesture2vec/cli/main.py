"""The `gesture2vec` command. Each command imports the library itself, so that `--help` is quick."""

import atexit
import gc
import io
import sys

import typer

from gesture2vec.cli import events, gestures, tools
from gesture2vec.formats.guards import FIXABLE, explain

app = typer.Typer(
    help="Recognise your own gestures in video, from a few examples or from words.",
    add_completion=False,
    context_settings={"help_option_names": ["-h", "--help"]},
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    tools.demo,
    gestures.enroll,
    gestures.gestures,
    events.recognize,
    tools.studio,
    events.segment,
    events.cluster,
    tools.extract,
    tools.export,
):
    app.command()(command)


def main() -> None:
    """Run a command. Whatever a user can fix ends in one line and exit status 2."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # as the formats require, whatever the locale
    atexit.register(gc.freeze)  # collecting torch's objects at exit takes a third of a second
    try:
        app(prog_name="gesture2vec")
    except FIXABLE as error:
        print(f"gesture2vec: {explain(error)}", file=sys.stderr)
        sys.exit(2)
