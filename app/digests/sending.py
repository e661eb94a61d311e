"""Delivering digests. Each reader has its own place, which moves only once a delivery has succeeded."""

import json
import logging
import os
import smtplib
import ssl
import time
import urllib.request
from collections.abc import Callable
from contextlib import closing, suppress
from email.message import EmailMessage
from email.utils import formatdate, make_msgid
from functools import partial
from http.client import HTTPException
from urllib.parse import unquote, urlsplit

from serow.app.addresses import is_loopback
from serow.app.api import Serow
from serow.app.digests import formats
from serow.app.digests.composing import Digest, compose, mark_told, reader_name
from serow.app.digests.settings import DigestSettings, digest_settings
from serow.pipeline.digests import digest as fingerprint
from serow.pipeline.errors import SerowError
from serow.store.digest_readers import Reader, hold, load_reader, release

log = logging.getLogger(__name__)

TIMEOUT_SECONDS = 30
HOLD_SECONDS = 1800
FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 60, 3600
# Slack takes one message a second.
MESSAGE_SECONDS = 1.0
XLSX = "vnd.openxmlformats-officedocument.spreadsheetml.sheet"

Deliver = Callable[[Digest], None]


def send(serow: Serow, settings: DigestSettings | None = None) -> dict[str, str | None]:
    """To every recipient, now. Each one's error is returned, or None where all went well."""
    settings = settings or digest_settings(serow.settings)
    if not (everyone := readers(serow, settings)):
        raise SerowError(
            "There is nobody to send to. Give `to` and `smtp`, or `webhook`, under [digest] in serow.toml."
        )
    return {recipient: _tell(serow, settings, recipient, reader) for recipient, reader in everyone.items()}


def send_due(serow: Serow) -> None:
    """To those whose interval has passed, or whose failed delivery is due for another try."""
    settings = digest_settings(serow.settings)
    for recipient, reader in readers(serow, settings).items():
        if due_at(reader, settings) <= time.time():
            _tell(serow, settings, recipient, reader)


def readers(serow: Serow, settings: DigestSettings) -> dict[str, Reader]:
    with serow.database.read() as connection:
        return {one: load_reader(connection, reader_name(one, settings.topics)) for one in _routes(settings)}


def due_at(reader: Reader, settings: DigestSettings) -> float:
    retry = min(FIRST_RETRY_SECONDS << min(reader.failures, 10) >> 1, LONGEST_RETRY_SECONDS)
    # The first digest goes as soon as there is news.
    wait = retry if reader.failures else settings.seconds if reader.told_at else FIRST_RETRY_SECONDS
    return max(reader.checked_at + min(wait, settings.seconds), reader.held_until)


def _routes(settings: DigestSettings) -> dict[str, Deliver]:
    routes: dict[str, Deliver] = {address: partial(_mail, settings, address) for address in settings.to}
    if url := settings.webhook:
        # The address is a secret, so it is neither stored nor shown.
        routes[f"webhook {fingerprint(url).hex()[:6]} at {urlsplit(url).hostname}"] = partial(_post, url)
    return routes


def _tell(serow: Serow, settings: DigestSettings, recipient: str, reader: Reader) -> str | None:
    with serow.database.write() as connection:
        if not hold(connection, reader, HOLD_SECONDS):
            return "another Serow process is sending it"
    try:
        digest = compose(serow, settings, recipient)
        if not digest.is_empty:
            _routes(settings)[recipient](digest)
    except BaseException as error:
        failed = reader._replace(failures=reader.failures + 1, error=str(error) or type(error).__name__)
        with serow.database.write() as connection:
            release(connection, failed)
        if not isinstance(error, OSError | HTTPException | SerowError | UnicodeError):
            raise
        log.warning(
            "The digest did not reach %s: %s. Its articles wait for the next try.", recipient, failed.error
        )
        return failed.error
    mark_told(serow, digest)
    if not digest.is_empty:
        log.info("Sent to %s: %s", recipient, formats.subject(digest))
    return None


def _mail(settings: DigestSettings, address: str, digest: Digest) -> None:
    message, sender = EmailMessage(), settings.sender or address
    message["Subject"], message["From"], message["To"] = formats.subject(digest), sender, address
    message["Date"] = formatdate(localtime=True)
    message["Message-ID"] = make_msgid(domain=sender.rpartition("@")[2].strip("> "))
    message.set_content(formats.as_markdown(digest), cte="base64")
    message.add_alternative(formats.as_html(digest), subtype="html", cte="base64")
    message.add_attachment(formats.as_sheet(digest), "application", XLSX, filename="digest.xlsx")
    with closing(_connect(settings.smtp)) as server:
        server.send_message(message)
        # The message has been accepted, whatever becomes of the farewell.
        with suppress(OSError):
            server.quit()


def _connect(location: str) -> smtplib.SMTP:
    url, context = urlsplit(location), ssl.create_default_context()
    host = url.hostname or ""
    server = (
        smtplib.SMTP_SSL(host, url.port or 465, timeout=TIMEOUT_SECONDS, context=context)
        if url.scheme == "smtps"
        else smtplib.SMTP(host, url.port or 587, timeout=TIMEOUT_SECONDS)
    )
    try:
        server.ehlo()
        # `starttls` fails where it is not offered, so a password never leaves this machine in the clear.
        if url.scheme == "smtp" and not is_loopback(host) and (url.username or server.has_extn("starttls")):
            server.starttls(context=context)
        if url.username:
            server.login(unquote(url.username), os.environ.get("SEROW_SMTP_PASSWORD", ""))
    except BaseException:
        server.close()
        raise
    return server


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    """A redirected POST would lose its body and still look delivered."""

    def redirect_request(self, *_: object, **__: object) -> None:
        return None


def _post(url: str, digest: Digest) -> None:
    for at, text in enumerate(formats.as_messages(digest)):
        time.sleep(MESSAGE_SECONDS if at else 0)
        body = json.dumps({"text": text, "unfurl_links": False, "unfurl_media": False}).encode()
        request = urllib.request.Request(
            url, body, {"Content-Type": "application/json", "User-Agent": "Serow"}
        )
        urllib.request.build_opener(_NoRedirects).open(request, timeout=TIMEOUT_SECONDS).close()
