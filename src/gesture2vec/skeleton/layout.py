"""A skeleton's named joints and how they relate."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from gesture2vec.errors import InputError

Pairs = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Layout:
    """Named joints, the edges between them, their left/right pairs and their parts.

    Joints with one name are the same joint in every layout. The parts that models know are
    `body`, `left_hand` and `right_hand`.
    """

    name: str
    joints: tuple[str, ...]
    edges: Pairs
    pairs: Pairs
    parts: tuple[tuple[str, tuple[str, ...]], ...]

    def __post_init__(self) -> None:
        if not self.joints or len(set(self.joints)) < len(self.joints):
            raise InputError(f"layout {self.name!r} needs joints, each with a name of its own")
        groups = [*self.edges, *self.pairs, *(joints for _, joints in self.parts)]
        if unknown := {joint for group in groups for joint in group} - set(self.joints):
            raise InputError(
                f"layout {self.name!r} uses joints it does not list: {sorted(unknown)}"
            )

    def indices(self, joints: Iterable[str]) -> NDArray[np.intp]:
        """The positions of the named joints."""
        return np.array([self.joints.index(joint) for joint in joints], dtype=np.intp)

    def part(self, name: str) -> NDArray[np.intp]:
        """The positions of a part's joints; empty when the layout lacks the part."""
        return self.indices(dict(self.parts).get(name, ()))

    @cached_property
    def edge_indices(self) -> NDArray[np.intp]:
        """The edges as positions, (edges, 2)."""
        return self.indices(joint for edge in self.edges for joint in edge).reshape(-1, 2)

    @cached_property
    def mirror_order(self) -> NDArray[np.intp]:
        """The permutation of joints that swaps left and right."""
        other = dict(self.pairs) | {right: left for left, right in self.pairs}
        return self.indices(other.get(joint, joint) for joint in self.joints)

    def __repr__(self) -> str:
        return f"Layout({self.name!r}, {len(self.joints)} joints)"
