"""What a run was made from."""

from dataclasses import dataclass

DEMO = "demo"


@dataclass(frozen=True)
class Run:
    """The run's top-level params, as text. Several corpora are joined by commas."""

    corpus: str
    unseen: str
    streams: str
    estimator: str
    recipe: str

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
