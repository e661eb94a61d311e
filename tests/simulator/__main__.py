"""The provider as a process: `python -m tests.simulator --port 8000 --delay 0.5 --rpm 5000`.

It prints its URL, then takes one JSON command a line on standard input (see `RemoteProvider`).
"""

import argparse
import json
import sys
import threading

import msgspec

from tests.simulator import RULES, Provider, Quota

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--port", type=int, default=0)
parser.add_argument("--delay", type=float, default=0.0, help="median seconds")
parser.add_argument("--failing", type=float, default=0.0, help="share of requests")
parser.add_argument("--keyword", default="wildlife", help="marks an article of the first label")
parser.add_argument("--rpm", type=int)
parser.add_argument("--tpm", type=int)
parser.add_argument("--rule", choices=RULES, default="sum")
parser.add_argument("--child", action="store_true", help="end when standard input does")
flags = vars(parser.parse_args())
is_child = flags.pop("child")
limits = [flags.pop(name) for name in ("rpm", "tpm", "rule")]

with Provider(
    quota=Quota(*limits) if any(limits[:2]) else None, key=None, keeps_bodies=False, **flags
) as one:
    print(one.url, flush=True)
    for line in sys.stdin:
        name, arguments, keywords = json.loads(line)
        found = getattr(one, name)
        result = found(*arguments, **keywords) if callable(found) else found
        sys.stdout.buffer.write(msgspec.json.encode(result) + b"\n")
        sys.stdout.flush()
    if not is_child:
        threading.Event().wait()
