"""The largest value that each bounded setting takes."""

import pytest

from ovon import Settings
from ovon.settings import SettingsError


@pytest.mark.parametrize(
    ("name", "most"),
    [
        ("claim_wait_seconds", 3600),
        ("claim_lease_seconds", 3600),
        ("llm_timeout", 3600),
        ("llm_retries", 10),
        ("memory_timeout", 3600),
    ],
)
def test_a_number(name, most):
    assert getattr(Settings(**{name: most}), name) == most
    with pytest.raises(SettingsError, match=f"OVON_{name.upper()}: .* {most}"):
        Settings(**{name: most + 1})


def test_the_name_at_a_hub():
    assert Settings(hub_name="x" * 40).hub_name
    with pytest.raises(SettingsError, match="OVON_HUB_NAME"):
        Settings(hub_name="x" * 41)
