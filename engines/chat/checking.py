"""Whether an endpoint is ready, judged by its list of models, which costs nothing."""

from typing import NamedTuple

from serow.engines.chat.completions import loose_json
from serow.engines.chat.connection import ADVICE, Connection
from serow.engines.chat.failures import Complaint, Setback
from serow.pipeline.errors import Trouble

CHECK_SECONDS = 10


class Finding(NamedTuple):
    endpoint: str
    ok: bool
    message: str


async def check(connection: Connection, model: str) -> Finding:
    name = connection.name
    try:
        status, headers, raw = await connection.fetch(connection.url("models"), None, CHECK_SECONDS)
        body = loose_json(raw)
        if status == 404 and "/deployments/" in name:
            return Finding(name, True, "It answers. An Azure deployment lists no models.")
        if status != 200 or not isinstance(body, dict) or not isinstance(body.get("data"), list):
            raise Complaint(status, headers, body).meaning(name, connection.key_variable, ())
    except Trouble as trouble:
        return Finding(name, False, str(trouble))
    except (Setback, TimeoutError) as setback:
        return Finding(name, False, f"{str(setback) or 'No answer came.'} {ADVICE}")
    listed = [str(one.get("id")) for one in body["data"] if isinstance(one, dict)]
    if {model, f"{model}:latest", f"models/{model}"} & set(listed):
        return Finding(name, True, f"It serves {model}.")
    # llama.cpp answers to any name, and Azure lists models where requests name deployments.
    is_lenient = b'"llamacpp"' in raw or ".azure." in name
    return Finding(name, is_lenient, f"It does not list {model}, but: {', '.join(listed[:20]) or 'nothing'}.")
