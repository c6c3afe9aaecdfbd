"""Where a data set is on this machine."""

from dataclasses import dataclass
from pathlib import Path

from gesture2vec.corpora.gsl.folder import Gsl, find_parts, has_labels, read_gsl


@dataclass(frozen=True)
class Source:
    """Only GSL may lie in several folders, or be cut down to `scenarios`."""

    name: str
    folders: tuple[Path, ...]
    scenarios: tuple[str, ...] = ()

    def gsl(self) -> Gsl | None:
        """Its annotations, if it has GSL's layout."""
        is_gsl = len(self.folders) > 1 or has_labels(find_parts(self.folders))
        return read_gsl(self.folders, self.scenarios) if is_gsl else None
