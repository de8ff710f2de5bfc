import subprocess
import sys
from pathlib import Path

import pytest

from ovon import Settings, create_app
from ovon.settings import SettingsError
from tests.support.assistants import Parrot


def test_arguments_win_over_the_environment_which_wins_over_the_file(monkeypatch):
    Path(".env").write_text("OVON_PROXIES=1\nOVON_EXPIRE_DAYS=1\nOVON_THREADS=off\nOTHER_KEY=x\n")
    monkeypatch.setenv("OVON_PROXIES", "2")
    monkeypatch.setenv("OVON_EXPIRE_DAYS", "2")
    monkeypatch.setenv("OVON_PUBLIC_URL", "")
    settings = Settings(proxies=3)
    assert (settings.proxies, settings.expire_days, settings.threads) == (3, 2, False)
    assert settings.public_url is None


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_file_reads_alike_however_it_was_saved(encoding):
    Path(".env").write_bytes(
        'OVON_API_KEYS="zoë:a, bob : b,"\r\nOVON_PROXIES=1\r\n'.encode(encoding)
    )
    settings = Settings()
    secrets = {name: key.get_secret_value() for name, key in settings.api_keys.items()}
    assert (secrets, settings.proxies) == ({"zoë": "a", "bob": "b"}, 1)


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("OVON_API_KEYS", "hunter2", "name:secret pairs"),
        ("OVON_API_KEYS", "a:hunter2,a:x", "appears twice"),
        ("OVON_API_KEYS", "a:hunter2,b:hunter2", "share a secret"),
        ("OVON_API_KEYS", "a:hunter2;b:x", "separated by commas"),
        ("OVON_CORS_ORIGINS", '["https://a.example"]', "has a scheme"),
        ("OVON_REQUIRE_KEY", "on", "holds no key"),
        ("OVON_RATE_LIMIT", "lots", "1200/minute"),
        ("OVON_PUBLIC_URL", "example.com", "whole address"),
        ("OVON_CORS_ORIGINS", "localhost:3000", "has a scheme"),
        ("OVON_EXPIRE_DAYS", "soon", "valid number"),
        ("OVON_ALLOWED_HOSTS", "http://localhost", "list hosts"),
        ("OVON_LLM_BASE_URL", "localhost:8080", "whole address"),
        ("OVON_LLM_OPTIONS", "temperature=0", "not valid JSON"),
        ("OPENAI_API_KEY", "“hunter2”", "ASCII"),
    ],
)
def test_a_bad_value_names_its_variable_and_no_secret(monkeypatch, name, value, message):
    monkeypatch.setenv(name, value)
    with pytest.raises(SettingsError, match=f"{name}.*{message}") as caught:
        create_app(Parrot())
    assert "hunter2" not in str(caught.value)


@pytest.mark.parametrize(
    "line",
    [
        "OVON_REQUIRE_KEY=hunter2\r\n".encode("utf-16-le"),  # as PowerShell's >> appends it
        b'"OVON_REQUIRE_KEY=hunter2"',
        b'$env:OVON_REQUIRE_KEY="hunter2"',
        b"OVON_REQUIRE_KEY",
        b"OVON-REQUIRE-KEY=hunter2",
        b"set OVON_REQUIRE_KEY=hunter2",
        b"OVON_REQUIRE_KEY: hunter2",
        b'OVON_REQUIRE_KEY="hunter2',
        "\u200bOVON_REQUIRE_KEY=hunter2".encode(),
    ],
)
def test_a_line_that_would_be_passed_over_stops_the_start(line):
    Path(".env").write_bytes(b"# keys\r\nexport OVON_API_KEYS=a:b\r\n\r\n" + line)
    with pytest.raises(SettingsError, match="line 4: write NAME=value") as caught:
        Settings()
    assert "hunter2" not in str(caught.value)


def test_a_misspelt_argument_is_an_error():
    with pytest.raises(SettingsError, match="no such setting"):
        Settings(require_keys=True)


def test_secrets_stay_out_of_the_repr():
    settings = Settings(api_keys="a:hunter2", database_url="postgresql://a:hunter2@localhost/x")
    assert "hunter2" not in repr(settings)


def test_nothing_heavy_is_imported_until_it_is_needed():
    program = """
import sys, ovon
from ovon import Assistant, Envelope, Manifest, Turn
print(sorted({"flask", "sqlalchemy", "requests", "jsonschema"} & set(sys.modules)))
print(all(getattr(ovon, name) for name in ovon.__all__), "openai" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "[]\nTrue False\n"


def test_a_misspelt_variable_gets_a_warning(monkeypatch):
    monkeypatch.setenv("OVON_REQUIRE_KEYS", "on")
    Path(".env").write_text("OVON_API_KEY=a:b\nOVON_SOMETHING_ELSE=1")
    with pytest.warns(UserWarning, match="did you mean") as caught:
        Settings()
    assert [str(w.message).split()[-1] for w in caught] == ["OVON_REQUIRE_KEY?", "OVON_API_KEYS?"]


def test_other_programs_lines_are_left_alone():
    Path(".env").write_text('set -a\nA: 1\nLogging:Level=1\nJ="{"a":1}"\nOVON_PROXIES=1\n')
    assert Settings().proxies == 1


def test_settings_that_are_in_use_can_be_copied():
    create_app(Parrot(), settings := Settings(proxies=1))
    assert settings.model_copy(deep=True).proxies == 1
