"""Splitting text at sentence boundaries, in any script."""

import re
import textwrap

from sentencex import segment

SUMMARY_SENTENCES = 3
# Text without punctuation, such as a transcript, is broken into stretches of this many characters.
LONGEST_SENTENCE = 800

_BREAKS = (re.compile(r"\n"), re.compile(r"[.!?।؟]\s|[。！？]"), re.compile(r"\s"))
# Devanagari ends sentences with a danda, so a dot after it is an abbreviation or a decimal point.
_FALSE_END = re.compile(r"(?:^|[\s(.])(?:[\u0900-\u0963]{1,4}|[०-९]+)\.\s*$")


def split_sentences(text: str) -> list[str]:
    joined: list[str] = []
    for piece in segment("en", text):
        if joined and _FALSE_END.search(joined[-1][-12:]):
            joined[-1] += piece
        else:
            joined.append(piece)
    return [stretch for sentence in joined for stretch in _stretches(sentence.strip())]


def _stretches(sentence: str) -> list[str]:
    if len(sentence) > LONGEST_SENTENCE:
        return textwrap.wrap(sentence, LONGEST_SENTENCE)
    return [sentence] if sentence else []


def lead(text: str) -> str:
    """The first three sentences, which stand in for a summary."""
    opening = text[: (SUMMARY_SENTENCES + 1) * LONGEST_SENTENCE]
    return " ".join(split_sentences(opening)[:SUMMARY_SENTENCES])


def halve(text: str) -> tuple[str, str]:
    """Two parts of similar length, parted at the strongest break near the middle.

    The cut depends on the text alone, so that parts summarized before a restart are found again.
    """
    middle, reach = len(text) // 2, len(text) // 6
    found = (pattern.search(text, middle - reach // 2, middle + reach) for pattern in _BREAKS)
    cut = next((match.end() for match in found if match), middle)
    return text[:cut], text[cut:]
