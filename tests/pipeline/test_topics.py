"""Topic files, the built-in topics and the demo's sample."""

import json
from collections import Counter
from pathlib import Path

import pytest

import serow.app
from serow.pipeline.errors import SerowError
from serow.pipeline.topic_files import STARTER, built_in_names, load_topic, topic_toml

SMALLEST = 'description = "Floods."\n{}\n[labels]\nyes = "A flood."\nno = "Anything else."\n'


@pytest.mark.parametrize("name", built_in_names())
def test_a_built_in_topic_shows_ten_balanced_and_explained_examples(name):
    topic = load_topic(name)

    assert Counter(one.label for one in topic.shown) == dict.fromkeys(topic.labels, 5)
    assert all(one.explanation and bool(one.summary) == topic.summarize for one in topic.shown)
    assert all(one.synthetic for one in topic.examples)
    assert "model-written and model-labelled" in topic.provenance


def test_the_sample_is_marked_and_is_not_among_the_examples():
    lines = (Path(serow.app.__file__).parent / "sample" / "articles.jsonl").read_text("utf-8").splitlines()
    sample, topic = [json.loads(line) for line in lines], load_topic("conservation")

    assert {one["language"] for one in sample} == {"ne", "es", "en"}
    assert all("model-written and model-labelled" in one["provenance"] for one in sample)
    # The demo must have nothing to fetch.
    assert not any("url" in one for one in sample)
    assert not {one["title"] for one in sample} & {one.title for one in topic.examples}
    assert not {one["text"] for one in sample} & {one.text for one in topic.examples}


@pytest.mark.parametrize("source", [*built_in_names(), STARTER])
def test_a_topic_survives_being_written(source):
    topic = load_topic(source)
    Path("copy.toml").write_text(topic_toml(topic), "utf-8")

    assert load_topic("copy") == topic


def test_a_file_saved_by_notepad_is_read():
    Path("floods.toml").write_text(SMALLEST.format(""), "utf-8-sig", newline="\r\n")

    assert (load_topic("floods").name, load_topic("floods").wanted) == ("floods", ("yes",))


@pytest.mark.parametrize(
    "mistake, named",
    [
        ("shots = ", "line 2"),
        ("reflekt = []", "reflekt"),
        ('positive = ["maybe"]', "`positive` names 'maybe'"),
        ("threshold = 70", "`threshold`"),
        ('judges = "mood"', "`judges`"),
        ('cues = { maybe = ["rain"] }', "`cues` names 'maybe'"),
        ('examples = [{ label = "yes" }]', r"`examples\[0\]` needs"),
        ('examples = [{ label = "si", title = "Río" }]', r"`examples\[0\].label`"),
    ],
)
def test_a_mistake_is_named_by_its_line_or_key(mistake, named):
    Path("floods.toml").write_text(SMALLEST.format(mistake), "utf-8")

    with pytest.raises(SerowError, match=f"floods.toml: .*{named}"):
        load_topic("floods.toml")


@pytest.mark.parametrize(
    "cell, label",
    [("1", "relevant"), ("Not Relevant", "not_relevant"), ("होइन", "not_relevant"), ("?", None)],
)
def test_labels_as_people_write_them(cell, label):
    assert load_topic("conservation").label_meant(cell) == label
