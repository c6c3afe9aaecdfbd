"""Give each recording of the corpus its class and its split."""

import sys
from itertools import islice

from gesture2vec.corpora.checks import refuse, shared_signers
from gesture2vec.corpora.gsl.labels import Merge, merges, score_grouping
from gesture2vec.corpora.loading import list_source
from gesture2vec.corpora.sources import Source
from gesture2vec.corpora.splits import classes_of, hold_out
from gesture2vec.formats.tables import format_table
from stages.common import OUT, REPORTS, param, read_json, run, write_json, write_metrics, write_text


def main() -> None:
    sources = read_json(OUT / "download/corpus/sources.json", list[Source])
    listed = [list_source(source, param("split")) for source in sources]
    for source, own in zip(sources, listed, strict=True):
        refuse(source.name, shared_signers(own))
    # All sources at once, since one person may be in several.
    recordings = hold_out([r for own in listed for r in own], param("hold_out", float))
    rest = iter(recordings)
    write_json(OUT / "labels.json", [list(islice(rest, len(own))) for own in listed])
    if shared := shared_signers(recordings):
        print("Accuracy will flatter: held-out clips share signers with training.", file=sys.stderr)

    layouts = [gsl for source in sources if (gsl := source.gsl())]
    changed = [merge for gsl in layouts for merge in merges(gsl, param("split"))]
    write_text(REPORTS / "merges.csv", format_table(Merge._fields, changed))
    write_metrics(
        "labels",
        {
            "classes": len(classes_of(recordings)),
            "signers_on_both_sides": len(shared),
            "spellings_merged": sum(merge.sign is not None for merge in changed),
            "spellings_dropped": sum(merge.sign is None for merge in changed),
            **{
                f"against_{reference}": {name: round(value, 4) for name, value in scores.items()}
                for gsl in layouts
                for reference, scores in score_grouping(gsl).items()
            },
        },
    )


if __name__ == "__main__":
    run(main)
