"""The page's requests for a change, as calls of the gesture set."""

import json
from functools import partial

from gesture2vec.errors import InputError
from gesture2vec.studio import edits
from gesture2vec.studio.library import Library


def perform(library: Library, body: bytes) -> str | None:
    """Make the change that a JSON body names, and return the offer to undo it, if there is one."""
    try:
        request = json.loads(body)
    except (ValueError, RecursionError) as error:
        raise InputError("a change must be JSON") from error
    match request:
        case {"action": "accept", "id": str(offer)}:
            return library.accept(offer)
        case {"action": "rename", "label": str(label), "to": str(new_label)}:
            return library.apply(lambda gestures: gestures.rename(label, new_label))
        case {"action": "describe", "label": str(label), "text": str(text)}:
            return library.apply(lambda gestures: gestures.describe(label, text))
        case {"action": "sensitivity", "value": int(value) | float(value)}:
            return library.apply(lambda gestures: setattr(gestures, "sensitivity", value))
        case {"action": "remove", "label": str(label)}:
            return library.apply(partial(edits.remove, label=label))
        case {"action": "remove_example", "label": str(label), "id": str(example)}:
            return library.apply(partial(edits.remove_example, label=label, id=example))
        case {"action": "remove_counter_example", "id": str(example)}:
            return library.apply(partial(edits.remove_counter_example, id=example))
    raise InputError("the studio knows no such change; reload the page")
