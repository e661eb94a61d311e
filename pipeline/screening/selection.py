"""What to send next, given the answers so far: learn, freeze, measure, pass and audit."""

import math
from collections.abc import Mapping

import numpy as np
from msgspec.structs import replace

from serow.pipeline.screening.bounds import highest_rank, rate_needed, recall_reached
from serow.pipeline.screening.progress import ABOVE_ALL, Evidence, Screening
from serow.pipeline.screening.sieve import Pool

FEWEST_ARTICLES = 500
LARGEST_POOL = 30_000

FIRST_ROUND = 100
MOST_ROUNDS = 7
ROUND_SHARE = 0.025
"""Of the pool, the most that one round's likeliest may be."""
FEWEST_TO_LEARN_FROM = 10
WORTHWHILE_YIELD = 0.15

# A higher rank puts the threshold more exactly, and takes a larger sample.
HIGHEST_RANK = 30
COMFORTABLE_RATE = 0.12
HIGHEST_RATE = 0.6
AUDIT_SIZE = 0.25
"""The audit's rate, as a share of the sample's."""


def learn(
    state: Screening,
    pool: Pool,
    labels: Mapping[int, bool | None],
    total: int,
    recall: float,
    random: np.random.Generator,
) -> Screening:
    """Another round of the likeliest articles, which would be sent anyway, for as long as they pay."""
    found = sum(map(bool, labels.values()))
    is_blind = found < FEWEST_TO_LEARN_FROM
    still_pays = sum(bool(labels.get(one)) for one in state.picked) >= WORTHWHILE_YIELD * len(state.picked)
    if state.rounds >= MOST_ROUNDS or not (is_blind or still_pays) or len(labels) > len(pool.ids) / 2:
        return _freeze(found, total / len(pool.ids), recall)

    ranked = pool.likeliest_first(pool.fit(labels, random), labels)
    size = min(FIRST_ROUND * 2**state.rounds, max(int(ROUND_SHARE * len(pool.ids)), FIRST_ROUND // 2))
    # The topic's own words may lead nowhere, as when they are in another language than the archive.
    explored = random.permutation(ranked[size:])[:size] if is_blind else ranked[:0]
    return Screening(rounds=state.rounds + 1, picked=(*ranked[:size].tolist(), *explored.tolist()))


def _freeze(found: int, scale: float, recall: float) -> Screening:
    """Size the sample by the positives that the run is nearly sure to have. A wrong guess only costs more."""
    expected = found + (scale - 1) * max(found - 2 * math.sqrt(found), 0)
    rates = [rate_needed(rank, expected, recall) for rank in range(1, HIGHEST_RANK + 1)]
    rate = max((one for one in rates if one <= COMFORTABLE_RATE), default=rates[0])
    if found < FEWEST_TO_LEARN_FROM or rate > HIGHEST_RATE:
        return abandoned(f"the {found} positives found are too little evidence")
    return Screening(phase="measuring", rate=rate, lots=rate)


def judge(state: Screening, evidence: Evidence, recall: float) -> Screening:
    """The next state of a frozen filter, once all that it sent has been answered."""
    if state.phase == "auditing":
        below = [lot for score, lot in evidence.drawn if score < state.threshold]
        reached = recall_reached(evidence.found, len(below), state.lots * evidence.answered)
        hits = sum(lot >= state.rate for lot in below)
        return replace(state, phase="screened", recall=reached, audited=evidence.audited, audit_found=hits)

    scores, rate = sorted(score for score, _ in evidence.drawn), state.rate * evidence.answered
    if state.phase == "measuring":
        # The more is found, the more may be missed. So first pass only what the likely final count demands.
        hoped = evidence.found + len(scores) * (1 / state.rate - 1)
        rank = highest_rank(rate, hoped, recall)
    else:
        rank = highest_rank(rate, evidence.found, recall)
    if not rank:
        return abandoned("the random sample brought too little evidence")
    threshold = scores[rank - 1] if rank <= len(scores) else ABOVE_ALL
    if state.phase == "measuring" or threshold < state.threshold:
        return replace(state, phase="passing", threshold=threshold)
    return replace(state, phase="auditing", lots=state.rate * (1 + AUDIT_SIZE))


def abandoned(reason: str) -> Screening:
    return Screening(phase="abandoned", reason=reason)
