"""Text that was harmed when a file was saved: mending it, or saying why that cannot be done."""

import re
import unicodedata
from contextlib import suppress

_SUSPECT = re.compile("[àÃâØÙÐ\u0300-\u036f]")
_LOOSE_ACCENT = re.compile("[\u0300-\u036f]")
# UTF-8 that was read as Western letters and saved, which is what Excel does to a CSV without a BOM.
_MAYBE_GARBLED = re.compile("à[¤¥]|Ã[\xa1-\xbc]|â€|[ØÙÐ][\x80-\xbf]")
_AS_BYTE = {ord(bytes([byte]).decode("cp1252", "replace")): byte for byte in range(0x80, 0xA0)}
del _AS_BYTE[0xFFFD]
_GARBLED = re.compile("(?:à[¤¥].?){3}|(?:[ØÙ][^\x00-\x7f]){4}")


def mended(text: str) -> str:
    """Without garbled letters, and with accents joined to theirs."""
    if text.isascii() or not ("Ã" in text or "€" in text or _SUSPECT.search(text, 0, 300)):
        return text
    if _MAYBE_GARBLED.search(text):
        with suppress(UnicodeError):
            return text.translate(_AS_BYTE).encode("latin-1").decode().lstrip("\ufeff")
    return unicodedata.normalize("NFC", text) if _LOOSE_ACCENT.search(text, 0, 300) else text


def ruin(text: str) -> str | None:
    """What happened to this text, and the remedy, if it can no longer be read."""
    start = text[:400]
    if "??" in start or "\ufffd" in start:
        lost, letters = text.count("?") + text.count("\ufffd"), sum(map(str.isalpha, text))
        if lost > letters and (not letters or len(re.findall("[?\ufffd]{2,}", start)) > 1):
            return (
                "its letters were replaced by question marks when the file was saved. "
                'Save the original again as .xlsx or as "CSV UTF-8"'
            )
    if (
        ("à" in start or "Ø" in start)
        and _GARBLED.search(start)
        and sum(map(text.count, "àØÙ")) > len(text) / 5
    ):
        return (
            "its letters were garbled when the file was opened in the wrong encoding and saved. "
            "Give Serow the original file"
        )
    return None
