"""A corpus's `descriptions.yaml`: sentences for each class, and the zero-shot splits."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import yaml
from pydantic import AfterValidator, BeforeValidator, Field, ValidationError

from gesture2vec.atomic import replacing
from gesture2vec.errors import InputError
from gesture2vec.formats.guards import reading
from gesture2vec.settings import Settings
from gesture2vec.skeleton import clean_label

FILE_NAME = "descriptions.yaml"
MAX_BYTES = 16 << 20

Text = Annotated[str, AfterValidator(clean_label), Field(min_length=1)]
Sentences = Annotated[
    list[Text],
    BeforeValidator(lambda value: [value] if isinstance(value, str) else value),
    Field(min_length=1),
]


class Descriptions(Settings):
    """What is said of a corpus's classes.

    Attributes:
        descriptions: each class's sentences. The first is its single description.
        unseen_splits: each split's unseen classes. The other described classes are its seen ones.
        names: what a class is called, where its label is a code.
    """

    descriptions: dict[Text, Sentences]
    unseen_splits: list[list[Text]] = Field(default_factory=list)
    names: dict[Text, Text] = Field(default_factory=dict)

    def name(self, label: str) -> str:
        return self.names.get(label, label.replace("_", " "))


def read_descriptions(path: Path) -> Descriptions:
    """The file's content, checked."""
    with reading(path, "descriptions", "correct the YAML", MAX_BYTES):
        # The base loader keeps labels such as `no`, `007` and `null` as text.
        try:
            content = Descriptions.model_validate(yaml.load(path.read_bytes(), yaml.BaseLoader))
        except ValidationError as error:
            first = error.errors()[0]
            raise InputError(
                f"{'.'.join(map(str, first['loc']))}: {first['msg']}; "
                "under `descriptions`, give each class a list of sentences"
            ) from error
        for label, count in Counter(c for split in content.unseen_splits for c in split).items():
            if label not in content.descriptions:
                raise InputError(f"class {label!r} is in a split but not described; describe it")
            if count > 1:
                raise InputError(f"class {label!r} is unseen {count} times; keep it in one split")
    return content


def write_descriptions(path: Path, content: Descriptions) -> None:
    with replacing(path) as draft:
        text = yaml.safe_dump(content.model_dump(), allow_unicode=True, sort_keys=False)
        draft.write_text(text, encoding="utf-8")
