"""Descriptions of clips that nobody had to write: their measured facts, in varied words."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np
import yaml

from gesture2vec.corpora.demo.signs import pick
from gesture2vec.networks.facts import measure_facts
from gesture2vec.skeleton import Clip
from gesture2vec.skeleton.known import MEDIAPIPE_75

# How often a role is filled, and a second time. People leave most things unsaid.
ROLES = {
    "hands": (0.5,),
    "shape": (0.8, 0.15),
    "bearing": (0.25,),
    "place": (0.6, 0.1),
    "movement": (0.85, 0.25),
    "manner": (0.3,),
}
# Each has a verb form: 0 "move", 1 "moves", 2 "moving".
TEMPLATES = (
    ("{shape} {bearing} {movement} {place} {manner} {with_hands}", 1),
    ("{hands} {with_shape} {movement} {manner} {place} {bearing}", 1),
    ("{place} {shape} {movement} {manner} {with_hands} {bearing}", 1),
    ("{shape} {place} {bearing} {movement} {manner} {with_hands}", 2),
    ("{someone} {shape} {with_hands} {place} {movement} {manner} {bearing}", 2),
    ("{movement} {with_hands} {manner} {place} {with_shape} {bearing}", 0),
    ("{hands} {movement} {place} {manner} {with_shape} {bearing}", 0),
)
OPENINGS = ("a person shows", "someone makes", "I hold", "the signer has", "make", "you see", "use")
ASIDES = ("quickly", "slowly", "as a signal", "as if to say something", "while standing", "briefly")
DOUBLES_ITS_END = re.compile("[^aeiou][aeiou][bdgp]$|stir")


@dataclass(frozen=True)
class Caption:
    """A sentence, and the facts that it states."""

    text: str
    facts: frozenset[str]


@cache
def wording() -> dict[str, dict[str, list[str]]]:
    """Role, then fact, then its phrases."""
    return yaml.safe_load(files(__package__).joinpath("wording.yaml").read_bytes())


def describe_clips(clips: Sequence[Clip], rng: np.random.Generator) -> list[str]:
    """One sentence for each clip."""
    facts = measure_facts(clips, MEDIAPIPE_75)
    return [
        caption({name: 1.0 for name, degrees in facts.items() if degrees[index] > 0.5}, rng).text
        for index in range(len(clips))
    ]


def caption(facts: Mapping[str, float], rng: np.random.Generator) -> Caption:
    """A sentence that states some of `facts`, each as readily as its weight says."""
    chosen = _choose(facts, rng)
    template, form = pick(rng, TEMPLATES)
    parts = {}
    for role, names in chosen.items():
        phrases = [pick(rng, wording()[role][name]) for name in names]
        if role == "movement":
            phrases = [_inflect(phrase, form) for phrase in phrases]
        parts[role] = pick(rng, (" and ", ", then ", ", ")).join(phrases)
    for role in ("hands", "shape"):
        parts[f"with_{role}"] = parts[role] and f"{pick(rng, ('with', 'using'))} {parts[role]}"
    parts["bearing"] = parts["bearing"] and f", {parts['bearing']},"
    text = template.format(someone=pick(rng, OPENINGS), **parts)
    aside = pick(rng, ASIDES) if rng.random() < 0.15 else ""
    text = " ".join(f"{text} {aside}".split()).replace(" ,", ",").strip(", ")
    return Caption(text or "a gesture", frozenset().union(*chosen.values()))


def _choose(facts: Mapping[str, float], rng: np.random.Generator) -> dict[str, list[str]]:
    chosen = {}
    for role, chances in ROLES.items():
        # Sorting by exponential clocks draws by weight without replacement.
        names = [name for name in wording()[role] if name in facts]
        names.sort(key=lambda name: rng.exponential(1 / facts[name]))
        chosen[role] = names[: np.count_nonzero(rng.random() < np.array(chances))]
    return chosen


def _inflect(phrase: str, form: int) -> str:
    verb, *rest = phrase.split()
    if form == 1:
        verb += "es" if verb.endswith(("o", "s", "ch", "sh")) else "s"
    elif form == 2:
        verb = (verb + verb[-1] if DOUBLES_ITS_END.search(verb) else verb.removesuffix("e")) + "ing"
    if rest[:1] == ["and"]:
        return f"{verb} and {_inflect(' '.join(rest[1:]), form)}"
    return " ".join([verb, *rest])
