"""Labelled articles, from any readable input."""

from collections.abc import Iterator

from serow.pipeline.articles import Article
from serow.pipeline.errors import SerowError
from serow.pipeline.topics import Example, Topic
from serow.producer.inputs import Input, ReadOptions, Rejected, read


def read_labelled(source: Input, topic: Topic, options: ReadOptions) -> Iterator[tuple[Article, Example]]:
    """Each article with its label, and its summary and explanation where it has them."""
    for article in read([source], options):
        if isinstance(article, Rejected):
            raise SerowError(f"{article.place}: {article.reason}")
        written = str(article.extra.get("label", ""))
        if not (label := topic.label_meant(written)):
            raise SerowError(f"The label {written!r} is none of: {', '.join(topic.labels)}.")
        summary, explanation = (article.extra.get(name) or "" for name in ("summary", "explanation"))
        yield (
            article,
            Example(
                label=label, title=article.title, text=article.text, summary=summary, explanation=explanation
            ),
        )
