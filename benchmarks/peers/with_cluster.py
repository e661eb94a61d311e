"""Serow as a cluster: a worker and a producer, started together."""

import os
import subprocess
import sys
import time

import psycopg

serow = [sys.executable, "-m", "serow.app"]
worker = subprocess.Popen([*serow, "worker"])
subprocess.run([*serow, "enqueue", "articles.jsonl", "--model", "gpt-4o-mini"], check=True)
with psycopg.connect(os.environ["SEROW_DB"], autocommit=True) as connection:
    while (
        worker.poll() is None and connection.execute("SELECT 1 FROM serow.runs WHERE done < total").fetchone()
    ):
        time.sleep(0.05)
worker.kill()
