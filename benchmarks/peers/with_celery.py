"""The textbook way: a Celery chain for each article, the openai SDK in 100 threads, results in Redis."""

import os
import subprocess
import sys
import time

from celery import Celery, chain
from method import STAGES, Row, is_due, read_articles, request, result
from openai import OpenAI
from redis import Redis

BROKER = os.environ["SEROW_BROKER"]
app = Celery("with_celery", broker=BROKER)
app.conf.update(task_acks_late=True, task_ignore_result=True)
client, redis = OpenAI(), Redis.from_url(BROKER)


@app.task(name="stage")
def run_stage(row: Row, stage: str) -> Row:
    if is_due(stage, row):
        row[stage] = client.chat.completions.create(**request(stage, row)).choices[0].message.content
    if stage == STAGES[-1]:
        redis.hset("results", row["id"], str(row))
    return result(row)


if __name__ == "__main__":
    flags = ["-P", "threads", "-c", "100", "--without-mingle", "--without-gossip", "-l", "warning"]
    worker = subprocess.Popen([sys.executable, "-m", "celery", "-A", "with_celery", "worker", *flags])
    count = 0
    for row in read_articles():
        chain(run_stage.s(row, STAGES[0]), *map(run_stage.s, STAGES[1:])).delay()
        count += 1
    while redis.hlen("results") < count and worker.poll() is None:
        time.sleep(0.05)
    worker.kill()
