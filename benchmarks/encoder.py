"""The local engine's encoder beside sentence-transformers, and the whole engine's articles a second.

python -m benchmarks.encoder --peer PYTHON     PYTHON is that of an environment with sentence-transformers
python -m benchmarks.encoder                   the whole engine only
"""

import argparse
import gzip
import json
import resource
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

import numpy as np

from serow.engines.local import DEFAULT_ENCODER
from serow.engines.local.encoder import Encoder
from serow.engines.local.passages import passages
from serow.engines.local.turns import usable_cores

PEER = Path(__file__).parent / "peers" / "with_sentence_transformers.py"


def articles(data, count):
    """Nepali, Spanish and English in equal parts."""
    found = []
    for language in ("nepali", "spanish", "english"):
        with gzip.open(data / "archive" / f"{language}.jsonl.gz", "rt", encoding="utf-8") as lines:
            for record in map(json.loads, islice(lines, count // 3)):
                found.append(
                    {"title": record.get("title") or record.get("headline", ""), "text": record["text"]}
                )
    return found


def beside_peer(python, data, folder):
    texts = [passage for article in articles(data, 60) for passage in passages(**article)]
    (folder / "texts.json").write_text(json.dumps(texts))
    command = [python, PEER, DEFAULT_ENCODER, folder / "texts.json", folder / "vectors.npy"]
    theirs = float(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)

    encoder = Encoder(DEFAULT_ENCODER)
    encoder.encode(texts[:8])
    began = time.process_time()
    vectors = encoder.encode(texts)
    ours = time.process_time() - began
    cosine = (vectors * np.load(folder / "vectors.npy")).sum(axis=1).mean()
    print(f"{len(texts)} passages on one core, by CPU time:")
    print(f"  sentence-transformers  {len(texts) / theirs:5.1f} a second")
    print(f"  Serow                  {len(texts) / ours:5.1f} a second")
    print(f"  {theirs / ours:.2f} times as fast, at a mean cosine of {cosine:.4f}")


def whole_engine(model, count, data, folder):
    path = folder / "articles.jsonl"
    path.write_text("".join(f"{json.dumps(article)}\n" for article in articles(data, count)))
    command = [
        sys.executable,
        "-m",
        "serow.app",
        "run",
        path,
        "--model",
        model,
        "--db",
        folder / f"{count}.db",
    ]
    began, cpu_before = time.monotonic(), _cpu_of_children()
    subprocess.run(command, check=True, capture_output=True)
    seconds, cpu = time.monotonic() - began, _cpu_of_children() - cpu_before
    print(f"  {model:13} {count} articles: {count / seconds:.1f} a second, {count / cpu:.1f} a CPU second")


def _cpu_of_children():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--peer", metavar="PYTHON")
    arguments = parser.parse_args()
    # Any download is over before the clock starts.
    Encoder(DEFAULT_ENCODER)
    with tempfile.TemporaryDirectory() as folder:
        if arguments.peer:
            beside_peer(arguments.peer, arguments.data, Path(folder))
        print(f"`serow run` on {usable_cores()} cores, from file to stored results, learning included:")
        for model, count in (("local", 450), ("local:ngrams", 4500)):
            whole_engine(model, count, arguments.data, Path(folder))


if __name__ == "__main__":
    main()
