"""What a run was made from."""

from dataclasses import dataclass

DEMO = "demo"


@dataclass(frozen=True)
class Run:
    """The run's top-level params, as text. Several corpora are joined by commas.

    `split` and `all_scenarios` matter only where the corpus is GSL.
    """

    corpus: str
    unseen: str
    streams: str
    estimator: str
    recipe: str
    split: str = "thesis"
    all_scenarios: bool = True

    @property
    def facts(self) -> dict[str, str]:
        """What the top of the report lists."""
        names = ("corpus", "unseen", "streams", "estimator", "recipe")
        return {name: getattr(self, name) for name in names}

    @property
    def has_thesis_corpus(self) -> bool:
        """Whether the models were trained and scored on the clips that the thesis used."""
        is_gsl = self.corpus in ("gsl", "gsl-skeletons")
        return is_gsl and self.split == "thesis" and self.all_scenarios

    @property
    def demo_notice(self) -> str:
        """A warning that names the figures which rest on the drawn signer, if any do."""
        uses = {
            "the training signs": self.corpus,
            "the few-shot gestures": self.unseen,
            "the segmented recordings": self.streams,
        }
        drawn = [use for use, names in uses.items() if DEMO in map(str.strip, names.split(","))]
        if not drawn:
            return ""
        return (
            f"Drawn by the demo, not filmed: {', '.join(drawn)}. Figures that rest on them show "
            "that the pipeline works, and say nothing about its accuracy on real people."
        )
