"""Reading the web. This module is light; the client is loaded when the first address is read."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from serow.producer.web.settings import FetchSettings, checked

if TYPE_CHECKING:
    from serow.store.database import Database

NEWSAPI = "newsapi:"

_PASSWORD = re.compile(r"(?<=://)[^/?#]*@")
_KEY = re.compile(
    r"([?&;:][\w-]*(?:key|token|secret|pass|password|auth|signature|sig)=)[^&#]*", re.IGNORECASE
)


class Web:
    """The rules for visiting sites, and the database through which all workers keep to one pace."""

    def __init__(self, fetch: Mapping[str, Any], database: "Database | None" = None) -> None:
        self.settings = checked(fetch, FetchSettings, "Setting `fetch`")
        self.database = database


def is_web(address: str) -> bool:
    return address.lower().startswith(("http://", "https://", NEWSAPI))


def shown(address: str) -> str:
    """An address without the password or key that it may hold."""
    return _KEY.sub(r"\1***", _PASSWORD.sub("", address))
