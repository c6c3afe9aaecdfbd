"""What all stages share: their params, their files and their exit."""

import hashlib
import json
import sys
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

import yaml
from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic_core import to_json

from gesture2vec.errors import InputError
from gesture2vec.formats.guards import FIXABLE, explain, reading

PARAMS, RECIPES = Path("params.yaml"), Path("recipes")
OUT, METRICS, REPORTS = Path("data/out"), Path("metrics"), Path("reports")
# DVC empties a stage's outs before it runs, so work that outlives a run is kept beside them.
CACHE = Path("data/cache")
BRANCHES = ("corpus", "unseen", "streams")
MODELS = ("standard", "background", "entropic")


def read_yaml(path: Path) -> Any:
    with reading(path, "YAML", "correct that line"):
        return yaml.safe_load(path.read_text(encoding="utf-8"))


def param(name: str, kind: Any = Any) -> Any:
    """A top-level value of params.yaml, as a `kind`."""
    return TypeAdapter(kind).validate_python(read_yaml(PARAMS)[name])


def recipe(section: str, kind: Any = Any) -> Any:
    """A section of the chosen recipe, as a `kind`."""
    return TypeAdapter(kind).validate_python(read_yaml(recipe_file())[section])


def recipe_file() -> Path:
    return RECIPES / f"{param('recipe')}.yaml"


def validate(path: Path, kind: type[BaseModel]) -> Any:
    """A YAML file as a `kind`, or one line that names the first bad value."""
    try:
        return kind.model_validate(read_yaml(path))
    except ValidationError as error:
        # A mistyped name is also a missing one, and says more.
        first = min(error.errors(), key=lambda found: found["type"] != "extra_forbidden")
        name = ".".join(map(str, first["loc"][:1] if first["loc"][0] in BRANCHES else first["loc"]))
        problem = {
            "extra_forbidden": "is no param; correct its name or remove it",
            "missing": "is missing; add it",
        }.get(first["type"], f"is {first['input']!r}; {first['msg'].replace('Input', 'it')}")
        raise InputError(f"{path}: {name} {problem}") from error


def names(branch: str) -> list[str]:
    """The data sets or folders that `corpus`, `unseen` or `streams` names."""
    value = param(branch)
    return [str(name) for name in (value if isinstance(value, list) else [value])]


def write_text(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8", newline="")


def write_json(path: Path, value: object) -> None:
    write_text(path, to_json(value).decode())


def read_json(path: Path, kind: Any) -> Any:
    return TypeAdapter(kind).validate_json(path.read_bytes())


def write_metrics(name: str, values: Mapping[str, Any]) -> None:
    """Metrics go into Git, so they hold figures and nothing of the user's."""
    write_text(METRICS / f"{name}.json", json.dumps(values, indent=2) + "\n")


def digest(files: Iterable[Path]) -> str:
    """A hash of files' names and contents."""
    total = hashlib.sha256()
    for path in files:
        with reading(path, "a file", "check it"), path.open("rb") as file:
            total.update(bytes(path) + hashlib.file_digest(file, "sha256").digest())
    return total.hexdigest()


def run(main: Callable[..., None]) -> None:
    """Call a stage with its command's arguments. Bad input ends it with one line."""
    try:
        main(*sys.argv[1:])
    except FIXABLE as error:
        print(f"error: {explain(error)}", file=sys.stderr)
        sys.exit(2)
