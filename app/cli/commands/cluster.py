"""Commands for a cluster."""

from enum import StrEnum
from typing import Annotated

from typer import BadParameter, Exit, Option, Typer

from serow.app.cli.connecting import Flags, endpoint_options, place_options
from serow.app.cli.groups import given, with_options

commands = Typer()


class LogFormat(StrEnum):
    text = "text"
    json = "json"


@commands.command()
@with_options(endpoint=endpoint_options, place=place_options)
def worker(
    endpoint: Flags,
    place: Flags,
    queues: Annotated[
        str | None,
        Option("--queues", "-Q", metavar="LIST", help="Some of: summarize,classify,reflect,fetch."),
    ] = None,
    log_format: Annotated[LogFormat | None, Option(help="[default: text]")] = None,
    metrics_port: Annotated[int | None, Option(metavar="N", help="Serve Prometheus metrics here.")] = None,
) -> None:
    """A Celery worker. Start as many as you like, on any machines."""
    from serow.producer.chores import CHORES
    from serow.workers.celery_app import QUEUES
    from serow.workers.cluster import run_worker
    from serow.workers.settings import load_settings

    names = [name.strip() for name in queues.split(",")] if queues else list(QUEUES)
    if set(names) - set(QUEUES):
        raise BadParameter(f"--queues takes some of: {','.join(QUEUES)}")
    flags = place | endpoint | given(log_format=log_format and log_format.value, metrics_port=metrics_port)
    raise Exit(run_worker(load_settings(**flags), CHORES, names))


@commands.command()
@with_options(place=place_options)
def flower(
    place: Flags,
    host: Annotated[str, Option(help="Any but a loopback address needs SEROW_FLOWER_LOGIN.")] = "127.0.0.1",
    port: int = 5555,
) -> None:
    """Watch the workers and their tasks in a browser."""
    from serow.app.cli.terminal import show_logs
    from serow.app.flower import run_flower
    from serow.workers.settings import load_settings

    show_logs()
    run_flower(load_settings(**place), host, port)


@commands.command()
@with_options(endpoint=endpoint_options, place=place_options)
def doctor(
    endpoint: Flags,
    place: Flags,
    model: Annotated[
        str | None, Option(metavar="NAME", help="[default: the settings' and open runs']")
    ] = None,
) -> None:
    """Check the database, broker, endpoint and model, and say how to mend each."""
    from serow.app.cli.terminal import out, plain
    from serow.app.doctor import examine
    from serow.workers.settings import load_settings

    is_well = True
    for finding in examine(load_settings(**place | endpoint), model):
        is_well &= finding.is_well
        mark = plain("ok     ", "green") if finding.is_well else plain("FAULT  ", "red")
        out.print(mark + plain(f"{finding.part}: {finding.detail}"), soft_wrap=True)
    raise Exit(0 if is_well else 1)
