"""Requests and tokens a minute, each a bucket whose size is not announced."""

RULES = {
    "sum": lambda estimate, cap, used: estimate + cap,
    "larger": lambda estimate, cap, used: max(estimate, cap),
    "actual": lambda estimate, cap, used: used,
}


class Quota:
    """The prompt's estimate is a quarter of its `measure`: "bytes" or "characters"."""

    def __init__(self, rpm=None, tpm=None, rule="sum", seconds=1.0, measure="bytes", headers=True):
        self.rpm, self.tpm, self.rule = rpm, tpm, rule
        self.seconds, self.measure, self.has_headers = seconds, measure, headers
        self._deficits = {"requests": 0.0, "tokens": 0.0}
        self._drained_at = 0.0

    def charge(self, size, characters, cap, used):
        return RULES[self.rule]((size if self.measure == "bytes" else characters) // 4, cap, used)

    def admit(self, tokens, now):
        """Charges the request, or returns why not: the kind of limit, the limit, and the seconds to wait."""
        self._drain(now)
        costs = {"requests": 1, "tokens": tokens}
        for kind, limit in self._limits():
            if costs[kind] > limit:
                return kind, limit, None
            # A request larger than the bucket passes once the bucket is full.
            excess = self._deficits[kind] - max(limit / 60 * self.seconds - costs[kind], 0)
            if excess > 1e-9:
                return kind, limit, excess / limit * 60
        for kind, _ in self._limits():
            self._deficits[kind] += costs[kind]
        return None

    def headers(self, now):
        self._drain(now)
        headers = {}
        for kind, limit in self._limits() if self.has_headers else ():
            headers[f"x-ratelimit-limit-{kind}"] = str(limit)
            headers[f"x-ratelimit-remaining-{kind}"] = str(max(int(limit - self._deficits[kind]), 0))
            headers[f"x-ratelimit-reset-{kind}"] = duration(self._deficits[kind] / limit * 60)
        return headers

    def _limits(self):
        return [(kind, limit) for kind, limit in (("requests", self.rpm), ("tokens", self.tpm)) if limit]

    def _drain(self, now):
        for kind, limit in self._limits():
            self._deficits[kind] = max(self._deficits[kind] - (now - self._drained_at) * limit / 60, 0)
        self._drained_at = now


def duration(seconds):
    if seconds < 1:
        return f"{seconds * 1000:.0f}ms"
    minutes, rest = divmod(round(seconds, 3), 60)
    return f"{minutes:.0f}m{rest:g}s" if minutes else f"{rest:g}s"
