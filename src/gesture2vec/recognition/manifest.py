"""What a gesture set's manifest must hold. It refers to the file's arrays by their names."""

import json
from typing import Any, Literal, Self

from pydantic import BaseModel, Field, StrictBool, ValidationError, field_validator, model_validator

from gesture2vec.errors import InputError
from gesture2vec.skeleton import clean_label

VERSION = 1


class SavedExample(BaseModel):
    layout: str | dict[str, Any]
    points: str
    time: str
    confidence: str | None
    vectors: str
    held: bool
    directed: bool


class SavedDescription(BaseModel):
    text: str
    sentence_model: str
    vector: str


class SavedGesture(BaseModel):
    label: str
    mirror: StrictBool | Literal["auto"]
    examples: list[SavedExample]
    descriptions: list[SavedDescription]

    @field_validator("label")
    @classmethod
    def _is_clean(cls, label: str) -> str:
        if not label or label != clean_label(label):
            raise ValueError("not a gesture's name")
        return label

    @model_validator(mode="after")
    def _is_defined(self) -> Self:
        if not (self.examples or self.descriptions):
            raise ValueError("no example or description")
        return self


class Manifest(BaseModel):
    model: str
    read_by: str
    sensitivity: float = Field(ge=0, le=1)
    gestures: list[SavedGesture]
    counter_examples: list[SavedExample]


def read_manifest(text: bytes) -> Manifest:
    """The manifest in some JSON. A `ValueError` names the first value that is wrong."""
    content = json.loads(text)
    if content["version"] > VERSION:
        raise InputError("this gesture set is from a newer gesture2vec; upgrade to open it")
    try:
        manifest = Manifest.model_validate(content)
    except ValidationError as error:
        first = error.errors()[0]
        raise ValueError(f"{'.'.join(map(str, first['loc']))}: {first['msg']}") from error
    if len({gesture.label for gesture in manifest.gestures}) < len(manifest.gestures):
        raise ValueError("two gestures have one name")
    return manifest
