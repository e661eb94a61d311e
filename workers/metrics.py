"""Prometheus metrics for what Flower lacks."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from prometheus_client import CollectorRegistry, Metric, start_http_server
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.registry import Collector
from sqlalchemy.exc import SQLAlchemyError

from serow.engines.chat.endpoint import Traffic
from serow.store.database import Database
from serow.store.totals import Totals, totals
from serow.workers.runtime import Runtime


class LedgerMetrics(Collector):
    """The whole cluster's figures, read from SQL at each scrape. Every process reports the same."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def collect(self) -> Iterator[Metric]:
        try:
            with self._database.read() as connection:
                found = totals(connection)
        except SQLAlchemyError:
            found = None
        yield GaugeMetricFamily("serow_database_up", "Whether the database answers.", found is not None)
        if found:
            yield from _ledger_metrics(found)


def _ledger_metrics(found: Totals) -> Iterator[Metric]:
    tables = (
        (
            GaugeMetricFamily,
            "backlog",
            "Articles without an outcome, by their run's state.",
            "state",
            found.backlog,
        ),
        (GaugeMetricFamily, "runs", "Runs by state.", "state", found.runs),
        (
            GaugeMetricFamily,
            "failures",
            "Failed articles that have not been retried.",
            "cause",
            found.failures,
        ),
        (CounterMetricFamily, "answers", "Articles that a stage has answered for.", "stage", found.answers),
        (CounterMetricFamily, "calls", "Replies that were billed.", "stage", found.calls),
        (CounterMetricFamily, "tokens", "Tokens that were billed.", "kind", found.tokens),
        (CounterMetricFamily, "cost_usd", "What the calls with a known price cost.", "stage", found.cost_usd),
    )
    for kind, name, meaning, label, values in tables:
        metric = kind(f"serow_{name}", meaning, labels=[label])
        for key, value in values.items():
            metric.add_metric([key], value)
        yield metric


class EndpointMetrics(Collector):
    """This worker's own traffic. Sum it over the workers."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime

    def collect(self) -> Iterator[Metric]:
        names = ["model", "endpoint"]
        replies = CounterMetricFamily("serow_replies", "Responses by HTTP status.", labels=[*names, "status"])
        used = CounterMetricFamily("serow_quota_used", "Charged to the quota.", labels=[*names, "kind"])
        limit = GaugeMetricFamily("serow_quota_limit", "The quota for a minute.", labels=[*names, "kind"])
        flying = GaugeMetricFamily("serow_calls_in_flight", "Calls awaiting a reply.", labels=names)
        is_up = GaugeMetricFamily("serow_endpoint_up", "Whether the endpoint answers.", labels=names)
        for where, group in self._traffic().items():
            for status, count in sum((Counter(one.statuses) for one in group), Counter[int]()).items():
                replies.add_metric([*where, str(status)], count)
            used.add_metric([*where, "requests"], sum(one.requests for one in group))
            used.add_metric([*where, "tokens"], sum(one.tokens for one in group))
            for kind, known in (("requests", group[0].rpm), ("tokens", group[0].tpm)):
                if known:
                    limit.add_metric([*where, kind], known)
            flying.add_metric(where, sum(one.in_flight for one in group))
            is_up.add_metric(where, all(one.is_up for one in group))
        yield from (replies, used, limit, flying, is_up)

    def _traffic(self) -> dict[tuple[str, str], list[Traffic]]:
        """Runs with different options have an engine each, on the same endpoint."""
        groups = defaultdict(list)
        for model, traffic in self._runtime.traffic():
            groups[model, traffic.endpoint].append(traffic)
        return groups


def serve_metrics(runtime: Runtime, host: str, port: int) -> None:
    registry = CollectorRegistry()
    registry.register(LedgerMetrics(runtime.database))
    registry.register(EndpointMetrics(runtime))
    start_http_server(port, host, registry)
