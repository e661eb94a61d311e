"""From a classifier's scores to a label, a confidence and the passage that decided it."""

import numpy as np

from serow.engines.local.classifier import Classifier, softmax
from serow.engines.local.reading import Reading
from serow.pipeline.questions import Answer
from serow.pipeline.topics import Topic


def choose(topic: Topic, probabilities: np.ndarray) -> int:
    """The likeliest label, on whichever side of the topic's threshold the positive labels fall."""
    if topic.threshold is None:
        return int(probabilities.argmax())
    is_wanted = np.array([label in topic.wanted for label in topic.labels])
    passes = probabilities[is_wanted].sum() >= topic.threshold
    return int((probabilities + (is_wanted == passes)).argmax())


def first_look(topic: Topic, classifier: Classifier, reading: Reading) -> Answer:
    probabilities = classifier.probabilities([reading])[0]
    return _answer(topic, classifier, reading, probabilities, "")


def second_look(topic: Topic, classifier: Classifier, reading: Reading, first_label: str) -> Answer:
    return _answer(topic, classifier, reading, softmax(classifier.scores([reading])[0]), "")


def _answer(
    topic: Topic, classifier: Classifier, reading: Reading, probabilities: np.ndarray, opening: str
) -> Answer:
    chosen = choose(topic, probabilities)
    label, explanation = list(topic.labels)[chosen], ""
    if topic.explain:
        scores = classifier.scores(reading.by_passage())
        lead = scores[:, chosen] - np.delete(scores, chosen, axis=1).max(axis=1)
        explanation = f"{opening}The strongest sign of {label}: “{reading.passages[lead.argmax()]}”"
    return Answer(explanation, label, float(probabilities[chosen]))
