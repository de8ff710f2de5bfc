"""Where each provider is, and how it departs from the others."""

from dataclasses import dataclass, field, replace
from urllib.parse import urlsplit

from ovon.settings import Settings, SettingsError, variable


@dataclass(frozen=True)
class Provider:
    url: str
    url_setting: str
    key_setting: str | None
    length_option: str = "max_completion_tokens"
    """What it calls the limit on a reply's tokens."""
    needs_reasoning: bool = False
    """It refuses an earlier tool call that has no `reasoning_content`, or an empty one."""
    draws_in_chat: bool = False
    """It makes images through chat completions, and not at /images/generations."""


# No provider is sent a temperature, since several refuse any but their own; nor `tool_choice`,
# which Ollama ignores; nor an image by its address, which Ollama cannot fetch.
PROVIDERS = {
    "openai": Provider("https://api.openai.com/v1", "llm_base_url", "openai_api_key"),
    "openrouter": Provider(
        "https://openrouter.ai/api/v1",
        "openrouter_url",
        "openrouter_api_key",
        length_option="max_tokens",
        draws_in_chat=True,
    ),
    "ollama": Provider("http://localhost:11434/v1", "ollama_url", None, length_option="max_tokens"),
    "moonshot": Provider(
        "https://api.moonshot.ai/v1", "moonshot_url", "moonshot_api_key", needs_reasoning=True
    ),
}

HOW_TO_CHOOSE = (
    f"provider:model, where the provider is one of {', '.join(PROVIDERS)}. For any other "
    "OpenAI-compatible server, use openai:MODEL and set OVON_LLM_BASE_URL. `ovon models PROVIDER` "
    "lists a provider's models"
)


@dataclass(frozen=True)
class Choice:
    """One model at one provider."""

    provider_name: str
    model: str
    provider: Provider
    key: str = field(repr=False)

    def __str__(self) -> str:
        return f"{self.provider_name}:{self.model}"


def choices(names: str | None, settings: Settings, setting: str = "OVON_LLM") -> list[Choice]:
    """The models in a comma-separated list, or a `SettingsError` that says what to set."""
    listed = [name.strip() for name in (names or "").split(",") if name.strip()]
    if not listed:
        raise SettingsError(f"no model is configured: set {setting} to {HOW_TO_CHOOSE}")
    pairs = [name.partition(":") for name in listed]
    for name, (provider, _, model) in zip(listed, pairs, strict=True):
        if provider.strip().lower() not in PROVIDERS or not model:
            shown = settings.redact(name)
            raise SettingsError(f"{setting}: {shown!r} is not {HOW_TO_CHOOSE}")
    return [choice(name.strip().lower(), model.strip(), settings) for name, _, model in pairs]


def choice(name: str, model: str, settings: Settings) -> Choice:
    provider = PROVIDERS[name]
    secret = getattr(settings, provider.key_setting) if provider.key_setting else None
    url = getattr(settings, provider.url_setting) or provider.url
    if urlsplit(url).hostname == urlsplit(provider.url).hostname:
        if provider.key_setting and not secret:
            raise SettingsError(f"{name} needs a key: set {variable(provider.key_setting)}")
    elif name == "openai":  # a compatible server, which surely knows the older name
        provider = replace(provider, length_option="max_tokens")
    if name == "ollama":
        url = url.rstrip("/").removesuffix("/v1") + "/v1"
    key = secret.get_secret_value() if secret else "none"  # the client insists on one
    return Choice(name, model, replace(provider, url=url), key)
