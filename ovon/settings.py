"""Configuration. Arguments win over the environment, which wins over `.env`."""

import difflib
import json
import os
import sys
import warnings
from pathlib import Path
from typing import Annotated, Any, Literal

from dotenv import dotenv_values
from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict
from typing_extensions import Self

from ovon.wire.addresses import is_http

__all__ = ["Settings", "SettingsError"]


class SettingsError(ValueError):
    """A setting has a value that cannot be used. The message names it and never quotes a secret."""


def _threads_run() -> bool:
    # uWSGI puts its module in place before it loads the application.
    uwsgi = sys.modules.get("uwsgi")
    return uwsgi is None or bool(getattr(uwsgi, "has_threads", False))


class Settings(BaseSettings):
    """Each field is also the variable `OVON_` + its name. docs/settings.md describes them."""

    model_config = SettingsConfigDict(
        env_prefix="OVON_", env_file=".env", env_ignore_empty=True, dotenv_filtering="only_existing"
    )

    database_url: str = Field(default="sqlite:///.ovon/ovon.db", repr=False)
    sqlite_journal: Literal["wal", "delete"] = "wal"
    sqlite_synchronous: Literal["normal", "full"] | None = None
    expire_days: float = Field(default=30, ge=0)
    claim_wait_seconds: float = Field(default=30, ge=0, le=3600)
    claim_lease_seconds: float | None = Field(default=None, gt=0, le=3600)
    threads: bool = Field(default_factory=_threads_run)

    public_url: str | None = None
    proxies: int = Field(default=0, ge=0)
    cors_origins: Annotated[tuple[str, ...], NoDecode] = ("*",)
    api_keys: Annotated[dict[str, SecretStr], NoDecode] = Field(default_factory=dict)
    require_key: bool = False
    rate_limit: str = "1200/minute"

    client_key: SecretStr | None = None

    def __init__(self, **values: Any) -> None:
        env_file = Path(".env")
        start = env_file.read_bytes()[:4] if env_file.is_file() else b""
        encoding = json.detect_encoding(start)
        try:
            super().__init__(**{"_env_file_encoding": encoding, **values})
            self._warn_of_typos([*os.environ, *dotenv_values(env_file, encoding=encoding)])
        except UnicodeDecodeError:
            raise SettingsError(".env is not valid UTF-8: save it as UTF-8") from None
        except ValidationError as error:
            fault = error.errors()[0]
            name = "".join(f"OVON_{str(part).upper()}: " for part in fault["loc"][:1])
            cause = "no such setting" if fault["type"] == "extra_forbidden" else fault["msg"]
            raise SettingsError(name + cause.removeprefix("Value error, ")) from None

    def _warn_of_typos(self, variables: list[str]) -> None:
        """A misspelt OVON_REQUIRE_KEY would leave a server open, with no sign of it."""
        known = [f"OVON_{name.upper()}" for name in type(self).model_fields]
        for name in map(str.upper, variables):
            unknown = name.startswith("OVON_") and name not in known
            if unknown and (meant := difflib.get_close_matches(name, known, 1, 0.85)):
                warnings.warn(f"{name} is no setting: did you mean {meant[0]}?", stacklevel=1)

    @field_validator("sqlite_journal", "sqlite_synchronous", mode="before")
    @classmethod
    def _any_case(cls, value: object) -> object:
        return value.lower() if isinstance(value, str) else value

    @field_validator("public_url")
    @classmethod
    def _whole_url(cls, url: str | None) -> str | None:
        if url is not None and not is_http(url):
            raise ValueError("give the whole address, such as https://example.com")
        return url

    @field_validator("cors_origins", mode="before")
    @classmethod
    def _origins(cls, value: object) -> object:
        return [item.rstrip("/") for item in _items(value)] if isinstance(value, str) else value

    @field_validator("cors_origins")
    @classmethod
    def _whole_origins(cls, origins: tuple[str, ...]) -> tuple[str, ...]:
        if not all("://" in origin or origin in ("*", "null") for origin in origins):
            raise ValueError("an origin has a scheme, as in http://localhost:3000")
        return origins

    @field_validator("api_keys", mode="before")
    @classmethod
    def _pairs(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        pairs = [item.partition(":") for item in _items(value)]
        keys = {name.strip(): secret.strip() for name, _, secret in pairs}
        if len(keys) < len(pairs):
            raise ValueError("a name appears twice")
        return keys

    @field_validator("api_keys")
    @classmethod
    def _usable_keys(cls, keys: dict[str, SecretStr]) -> dict[str, SecretStr]:
        secrets = {secret.get_secret_value() for secret in keys.values()}
        if "" in keys or "" in secrets:
            raise ValueError("write name:secret pairs, separated by commas")
        if len(secrets) < len(keys):
            raise ValueError("two names share a secret")
        if not all(secret.isascii() for secret in secrets):
            raise ValueError("a secret travels in an HTTP header, so it must be ASCII")
        return keys

    @model_validator(mode="after")
    def _someone_can_call(self) -> Self:
        if self.require_key and not self.api_keys:
            raise ValueError("OVON_REQUIRE_KEY is on, but OVON_API_KEYS holds no key")
        return self


def _items(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]
