"""The `serow` command as a user runs it: a process of its own."""

import json
import os
import subprocess
import sys
import tempfile

SEROW = [sys.executable, "-m", "serow.app"]


class Commands:
    """Runs in the current folder. `env` is added to each command's environment."""

    def __init__(self, **env):
        self.env = env
        self.started = []

    def __call__(self, *arguments, status=0, stdin=None, **env):
        done = subprocess.run(
            [*SEROW, *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            env=os.environ | self.env | env,
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == status, done.stderr
        return done

    def rows(self, *arguments, **options):
        return [json.loads(line) for line in self(*arguments, **options).stdout.split("\n") if line]

    def start(self, *arguments, program=SEROW, **env):
        """In the background, until the test ends. `process.output()` is what it has printed."""
        log = tempfile.NamedTemporaryFile()  # noqa: SIM115
        command = [*program, *map(str, arguments)]
        process = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, env=os.environ | self.env | env
        )
        process.output = lambda: os.pread(log.fileno(), 2**24, 0).decode(errors="replace")
        self.started.append(process)
        return process

    def stop_all(self):
        for process in self.started:
            process.kill()
            process.wait()
            if "PYTEST_CURRENT_TEST" in os.environ:
                print(process.args, process.output()[-3000:], sep="\n")
