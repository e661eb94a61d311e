import time
from email.utils import formatdate

import pytest
from hypothesis import given
from hypothesis import strategies as st

from serow.engines.pacing.headers import duration, read_quota, retry_after

PIECES = st.integers(-1, 10**30).map(str) | st.sampled_from([".", "ms", "s", "m", "h", "e", " ", "१", "nan"])
VALUES = st.floats().map(str) | st.lists(PIECES, max_size=6).map("".join)
DATES = st.builds("Mon, {} Jan {} 10:00:00 +{}".format, PIECES, PIECES, PIECES)


def tokens(limit, remaining=None, reset=None):
    parts = {"limit": limit, "remaining": remaining, "reset": reset}
    return {f"x-ratelimit-{part}-tokens": value for part, value in parts.items() if value is not None}


@pytest.mark.parametrize(
    ("written", "seconds"),
    [("1s", 1), ("6m0s", 360), ("20ms", 0.02), ("1h2m3.5s", 3723.5), ("7", 7), ("-1", None), ("soon", None)],
)
def test_durations(written, seconds):
    assert duration(written) == seconds


@pytest.mark.parametrize(
    ("headers", "reading"),
    [
        (tokens("6000", "5950", "495ms"), (6000, 0.495)),
        (tokens("6000", "5950", "1s"), (6000, 0.5)),
        (tokens("6000", "5950", "12m"), (6000, None)),
        (tokens("6000", "5950"), (6000, None)),
        (tokens("-1", "-1", "0"), None),
    ],
    ids=["exact", "rounded", "daily", "no reset", "azure"],
)
def test_a_level_is_read_only_from_a_bucket_that_refills_evenly(headers, reading):
    found = read_quota(headers).get("tokens")
    assert (found and found[:2]) == reading


def test_milliseconds_come_before_seconds_and_a_date_will_do():
    assert retry_after({"retry-after-ms": "250", "retry-after": "1"}) == 0.25
    assert retry_after({"retry-after": formatdate(time.time() + 900, usegmt=True)}) == pytest.approx(
        900, abs=60
    )


@given(VALUES, VALUES, VALUES | DATES)
def test_any_headers_give_sane_numbers_or_none(first, second, third):
    for limit, level, _ in read_quota(tokens(first, second, third)).values():
        assert 1 <= limit < 1e15
        assert level is None or 0 <= level <= 120
    assert 0 <= (retry_after({"retry-after-ms": first, "retry-after": third}) or 0) < 1e15


def test_a_date_without_a_zone_is_in_gmt(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "NPT-5:45")
        time.tzset()
        patch.setattr(time, "time", lambda: 784111717)
        seconds = retry_after({"retry-after": "Sun Nov  6 08:49:37 1994"})
    time.tzset()
    assert seconds == 60
