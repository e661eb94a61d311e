"""What the command line says about screening."""

from collections.abc import Iterator

from serow.store.status import RunStatus

_DOING = {
    "learning": "learning a filter from the model's answers",
    "measuring": "setting the threshold on a random sample",
    "passing": "sending the plausible articles",
    "auditing": "auditing the rejected articles",
}


def screening_notes(status: RunStatus) -> Iterator[str]:
    for one in status.screening:
        about = f"Screening of {one.topic} in run {status.id}"
        if recall := one.recall:
            yield (
                f"{about}: {one.screened:,} articles were screened out, and about {recall.value:.1%} of the "
                f"positives kept (95% interval: {recall.low:.1%} to {recall.high:.1%}). The audit found "
                f"{one.audit_found:,} among {one.audited:,}. Running again without --screen sends the rest."
            )
        elif one.reason:
            yield f"{about}: every article is sent, because {one.reason}."
        else:
            yield f"{about}: {_DOING[one.phase]}."
