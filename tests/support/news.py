"""Made-up articles whose right label is known, and the check that a run gave each exactly that."""

import json
from itertools import pairwise
from pathlib import Path

MODEL = "gpt-4o-mini"
LONGEST_WAIT = 0.25
# The provider's clock also counts the time that a reply and a request spend between busy processes.
TRANSIT = 0.5
FILLER = " ".join(f"Officials discussed item {number} of the agenda at some length." for number in range(16))


def news(count, name="Story"):
    """Every fifth is about wildlife, which the simulated model finds relevant."""
    return [
        {
            "id": f"{name}-{at}",
            "title": f"{name} {at}",
            "text": f"On {'roads' if at % 5 else 'wildlife'}. {FILLER}",
        }
        for at in range(count)
    ]


def news_file(count, name="Story"):
    path = Path(f"{name}.jsonl")
    path.write_text("".join(f"{json.dumps(article)}\n" for article in news(count, name)))
    return path


def right_labels(count, name="Story"):
    return sorted((f"{name}-{at}", "not_relevant" if at % 5 else "relevant") for at in range(count))


def labels(serow, **which):
    return sorted((result.id, result.label) for result in serow.results(**which))


def repeats(provider):
    """How many answers about articles were bought again. A test of the connection is about none."""
    return sum(count - 1 for (_, title), count in provider.counts().items() if title != "Connection test")


def bought_again_after(provider, kills):
    """Answers that a kill lost although they had waited too long when its process last started a call."""
    calls, lost = provider.calls(), []
    for began, killed in pairwise([0, *kills]):
        before = [call for call in calls if began < call.arrived < killed]
        again = {(call.stage, call.title) for call in calls if call.arrived > killed}
        overdue = before[-1].arrived - LONGEST_WAIT - TRANSIT
        lost += [
            call
            for call in before
            if call.usable and call.replied < overdue and (call.stage, call.title) in again
        ]
    return lost
