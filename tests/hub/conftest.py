import pytest

from tests.support.network import Network


@pytest.fixture
def start_hub(serve, stack):
    return lambda **options: Network(serve, stack, **options)


@pytest.fixture
def hub(start_hub):
    return start_hub()
