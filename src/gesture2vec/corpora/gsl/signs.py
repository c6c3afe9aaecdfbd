"""From a gloss as it was typed to its gesture class: spelling rules, then the table of groups."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import yaml

from gesture2vec.errors import InputError

TABLE = Path(__file__).with_name("groups.yaml")
DROPPED = "dropped"
LOOK_ALIKES = str.maketrans("ABEZHIKMNOPTYX", "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧ")

# Applied in order. A missed shift key turns "(" into 9 and ")" into 0.
RULES = (
    ("accent", r"[\u0300-\u036f]", ""),
    ("annotation", r"\([^()]*\)", ""),
    ("broken bracket", r"\([^_ ]*|(?<=[Α-Ω])9\d[0)]", ""),
    ("punctuation", r"[;?.,'`\\]", ""),
    ("blank", r"[\s_-]+", "_"),
    ("blank", r"^_|_$", ""),
)


@dataclass(frozen=True)
class Grouping:
    """A spelling's class, None if it is dropped, and the rules and table sections that decided."""

    sign: str | None
    reasons: tuple[str, ...]


def sign_of(spelling: str) -> str | None:
    """The gesture class of a gloss, or None for a dropped one.

    >>> sign_of("ΕΓΩ(10"), sign_of("ΔΟΥΛΕΙΑ "), sign_of("ΦΑΡΜΑΚΟ+ΧΑΠΙ")
    ('ΕΓΩ', 'ΔΟΥΛΕΥΩ', None)
    """
    return group(spelling).sign


@cache
def group(spelling: str) -> Grouping:
    """`sign_of` with its reasons."""
    word, reasons = _tidy(spelling)
    if not word:
        return Grouping(None, ("no word",))
    sign, section = _table().get(word, (word, None))
    return Grouping(sign, tuple(dict.fromkeys([*reasons, section] if section else reasons)))


def _tidy(spelling: str) -> tuple[str, list[str]]:
    typed = unicodedata.normalize("NFD", spelling)
    capitals = typed.upper()
    word = capitals.translate(LOOK_ALIKES)
    reasons = ["case"] * (capitals != typed) + ["Latin look-alike"] * (word != capitals)
    for reason, pattern, replacement in RULES:
        before, word = word, re.sub(pattern, replacement, word)
        if word != before:
            reasons.append(reason)
    return word, reasons


@cache
def _table() -> dict[str, tuple[str | None, str]]:
    """Each listed word's class and section."""
    try:
        sections = yaml.load(TABLE.read_text(encoding="utf-8"), yaml.BaseLoader)
        entries: list[tuple[str, str | None, str]] = [
            (_tidy(word)[0], None, DROPPED) for word in sections.pop(DROPPED, ())
        ]
        entries += [
            (_tidy(word)[0], _tidy(sign)[0], section)
            for section, groups in sections.items()
            for sign, words in groups.items()
            for word in ([words] if isinstance(words, str) else words)
        ]
    except (yaml.YAMLError, AttributeError, TypeError) as error:
        cause = " ".join(str(error).split())
        raise InputError(f"{TABLE}: {cause}; write each group as CLASS: [WORD, WORD]") from error
    table = {word: (sign, section) for word, sign, section in entries}
    for word, sign, _ in entries:
        if table[word][0] != sign or (sign != word and sign in table):
            raise InputError(f"{TABLE}: {word} leads to two classes; list it under one only")
    return table
