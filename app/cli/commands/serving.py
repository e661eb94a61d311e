"""The command that serves the review page and the HTTP API."""

from typing import Annotated

from typer import Option, Typer

from serow.app.cli.connecting import Flags, endpoint_options, opened, place_options
from serow.app.cli.groups import with_options

commands = Typer()


@commands.command()
@with_options(endpoint=endpoint_options, place=place_options)
def serve(
    endpoint: Flags,
    place: Flags,
    host: Annotated[str, Option(metavar="H", help="Any but a loopback address needs a token.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, metavar="N", help="0 takes any free port.")] = 8000,
    token: Annotated[
        str | None, Option(envvar="SEROW_TOKEN", help="The secret that visitors must give.")
    ] = None,
    watch: Annotated[bool, Option("--watch", help="Also poll the sources and send digests.")] = False,
) -> None:
    """The review page and the HTTP API."""
    from serow.app.cli.terminal import say
    from serow.app.web import server

    server.check_access(host, token)
    with opened(place | endpoint) as serow:
        server.serve(serow, host, port, token, watch, lambda url: say(f"Serow is at {url} (Ctrl-C stops it)"))
