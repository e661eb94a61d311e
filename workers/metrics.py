"""Prometheus metrics for what Flower lacks."""

from collections.abc import Iterator

from prometheus_client import CollectorRegistry, Metric, start_http_server
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.registry import Collector
from sqlalchemy.exc import SQLAlchemyError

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


def serve_metrics(runtime: Runtime, host: str, port: int) -> None:
    registry = CollectorRegistry()
    registry.register(LedgerMetrics(runtime.database))
    start_http_server(port, host, registry)
