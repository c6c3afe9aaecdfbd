"""ELAN's annotation files (.eaf)."""

from collections.abc import Iterable
from mimetypes import guess_type
from pathlib import Path, PurePosixPath
from urllib.parse import unquote
from xml.etree.ElementTree import tostring

from pympi.Elan import Eaf, to_adocument

from gesture2vec.errors import InputError
from gesture2vec.formats.annotations import in_order
from gesture2vec.formats.guards import reading
from gesture2vec.skeleton import Event, clean_label

TIER = "gestures"
MAX_BYTES = 64 * 2**20


def read_elan(path: Path, media: str = "", tier: str | None = None) -> tuple[Event, ...]:
    """A tier's annotations, in the seconds of the linked media file whose name is `media`.

    Without `tier`, the file must have one annotated tier, or one named `gestures`.
    """
    with reading(path, "an ELAN file", "open it in ELAN and save it again", MAX_BYTES):
        document = Eaf(path, suppress_version_warning=True)
        if document.header.get("TIME_UNITS", "milliseconds") != "milliseconds":
            raise InputError("its times are not in milliseconds; save it with a current ELAN")
        origin = _time_origin(document, media)
        events = []
        for start, end, text, *_ in _annotations(document, tier):
            if start is None or end is None:
                raise InputError(f"annotation {text!r} has no time; align it in ELAN")
            events.append(
                Event(
                    (start + origin) / 1000, (end + origin) / 1000, clean_label(text or "") or None
                )
            )
        return in_order(events)


def format_elan(events: Iterable[Event], media: Path | None = None) -> str:
    """A document with the events on a tier named `gestures`, linked to `media`."""
    document = Eaf(author="gesture2vec")
    document.remove_tier("default")
    document.header["TIME_UNITS"] = "milliseconds"
    if media:
        kind = guess_type(media.name)[0] or "unknown"
        document.add_linked_file(media.resolve().as_uri(), f"./{media.name}", kind)
    document.add_tier(TIER)
    # ELAN allows no overlap within a tier, so an event that would overlap goes on a further one.
    ends = {TIER: 0}
    for event in in_order(events):
        start = max(round(event.start * 1000), 0)
        end = max(round(event.end * 1000), start + 1)
        tier = next((name for name in ends if ends[name] <= start), f"{TIER}-{len(ends) + 1}")
        if tier not in ends:
            document.add_tier(tier)
        ends[tier] = end
        document.add_annotation(tier, start, end, event.label or "")
    return tostring(to_adocument(document), "UTF-8", xml_declaration=True).decode() + "\n"


def _annotations(document: Eaf, tier: str | None) -> list[tuple]:
    filled = [
        name for name, (aligned, referring, *_) in document.tiers.items() if aligned or referring
    ]
    if tier is None and TIER in document.tiers:
        tier = TIER
    if tier is None and len(filled) > 1:
        raise InputError(f"it has the tiers {filled}; rename the one with the gestures to {TIER!r}")
    if tier is not None and tier not in document.tiers:
        raise InputError(f"it has no tier {tier!r}; choose one of {filled}")
    return document.get_annotation_data_for_tier(tier or filled[0]) if tier or filled else []


def _time_origin(document: Eaf, media: str) -> int:
    """Where in the media ELAN's time zero lies, in milliseconds. Each linked file has its own."""
    linked = [
        (PurePosixPath(unquote(file.get("MEDIA_URL", ""))), int(file.get("TIME_ORIGIN") or 0))
        for file in document.media_descriptors
    ]
    origins = (
        {origin for file, origin in linked if file.name == media}
        or {origin for file, origin in linked if file.stem == PurePosixPath(media).stem}
        or {origin for _, origin in linked}
    )
    if len(origins) > 1:
        raise InputError(
            f"its media have different time origins and none is {media!r}; link that file"
        )
    return origins.pop() if origins else 0
