"""The simulated provider, as fixtures."""

import pytest

from tests.simulator import Provider


@pytest.fixture
def provider(clean_slate, monkeypatch):
    """Serves from a thread, and is the endpoint of this process and of the commands that it starts."""

    def offline(address):
        raise OSError(f"tests do not download {address}")

    monkeypatch.setattr("tiktoken.load.read_file", offline)
    with Provider() as running:
        for name, value in running.env.items():
            monkeypatch.setenv(name, value)
        yield running
