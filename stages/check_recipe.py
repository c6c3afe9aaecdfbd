"""Refuse a bad recipe before any work. It is apart from `check`, since it has to load torch."""

from pydantic import PositiveFloat, PositiveInt

from gesture2vec.errors import InputError
from gesture2vec.evaluation.few_shot_tables import FewShotSettings
from gesture2vec.evaluation.segmentation import SegmentSettings
from gesture2vec.networks.network import Architecture
from gesture2vec.segmentation.windows import WindowSettings
from gesture2vec.settings import Settings
from gesture2vec.training.classifier import ClassifierSettings, Objective
from gesture2vec.training.labeller import LabellerSettings
from stages.common import OUT, PARAMS, RECIPES, param, recipe_file, run, validate, write_text


class Recipe(Settings):
    """A file in recipes/"""

    background_per_gesture: PositiveFloat | None
    network: Architecture
    training: ClassifierSettings
    training_by_model: dict[Objective, ClassifierSettings]
    demo_steps: PositiveInt | None
    labeller: LabellerSettings
    few_shot: FewShotSettings
    windows: WindowSettings
    segmentation: SegmentSettings


def main() -> None:
    if not recipe_file().is_file():
        known = ", ".join(sorted(path.stem for path in RECIPES.glob("*.yaml")))
        raise InputError(f"{PARAMS}: recipe is {param('recipe')!r}; use one of {known}")
    validate(recipe_file(), Recipe)
    write_text(OUT / "recipe.txt", recipe_file().stem)


if __name__ == "__main__":
    run(main)
