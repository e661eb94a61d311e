import pytest

from serow.app import Serow
from tests.simulator.batches import BatchApi


@pytest.fixture
def lite(provider):
    """On SQLite alone, for what the kind of database has no part in."""
    with Serow() as opened:
        yield opened


@pytest.fixture
def batch_api(provider):
    return BatchApi(provider)
