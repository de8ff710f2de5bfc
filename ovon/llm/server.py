"""One model at one server: a single request, and what its failure means."""

import json
import re
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from ovon.assistant.deadline import within
from ovon.llm import text_tools
from ovon.llm.completion import Completion, first_choice, read_completion
from ovon.llm.messages import fitted
from ovon.llm.providers import Choice
from ovon.settings import Settings, variable
from ovon.wire.documents import Json

# No status code tells these apart, so the wording has to.
_NO_TOOLS = re.compile(
    r"(not|n't) support (tool|function)|support tool use|tool choice requires|requires --jinja"
    r"|(tools?|tool use|(tool|function)[ _]call\w*) (is |are )?(not |un)(supported|enabled)",
    re.IGNORECASE,
)
_NO_IMAGES = re.compile("image|vision|multimodal", re.IGNORECASE)
_TOO_LONG = re.compile(r"context|too long|too large|token limit|too many tokens", re.IGNORECASE)


class Fault(Exception):
    """Why a request failed. `status` is None if the server sent none, or nothing of use."""

    def __init__(self, cause: str, status: int | None = None, wait: float = 0) -> None:
        super().__init__(f"status {status}: {cause}" if status else cause)
        self.status = status
        self.wait = wait
        self.too_long = status == 413 or (status in (400, 422) and bool(_TOO_LONG.search(cause)))
        blind = status in (404, 500) and bool(_NO_IMAGES.search(cause))
        self.rejected = blind or status in (400, 403, 413, 422)
        passing = status is None or status in (408, 409, 429) or status >= 500
        self.passing = passing and not self.rejected and "insufficient_quota" not in cause


class TimedOut(Fault):
    pass


class Server:
    def __init__(self, choice: Choice, settings: Settings) -> None:
        import openai  # a second and 30 MB, which an assistant without a model should not pay

        from ovon.llm.bounds import bounded_client

        self.choice = choice
        self.in_text = settings.llm_tools == "text"
        self._may_switch = settings.llm_tools == "auto"
        self._redact = settings.redact
        self._options = dict(settings.llm_options)
        if "max_tokens" in self._options:
            self._options[choice.provider.length_option] = self._options.pop("max_tokens")
        self._beside_tools: Json = {}
        self._client = openai.OpenAI(
            api_key=choice.key,
            base_url=choice.provider.url,
            max_retries=0,
            http_client=bounded_client(),
        )
        # Not sent: the client's account of this machine, which takes a tenth of its time, and to
        # other providers the ids that it reads from OpenAI's variables.
        unsent = ["X-Stainless-Retry-Count", "X-Stainless-Read-Timeout"]
        kinds = ("X-Stainless",) if choice.provider_name == "openai" else ("X-Stainless", "OpenAI-")
        unsent += [name for name in self._client.default_headers if name.startswith(kinds)]
        self._headers = dict.fromkeys(unsent, openai.omit)

    def complete(
        self, messages: Sequence[Json], tools: Sequence[Json], timeout: float
    ) -> Completion:
        """Ask once or, where a refusal teaches how this model takes its tools, again."""
        deadline = time.monotonic() + timeout
        in_text, beside_tools = self.in_text, self._beside_tools
        try:
            return self._complete(messages, tools, timeout)
        except Fault as fault:
            if in_text or not tools or fault.status not in (400, 404, 422, 500, 501):
                raise
            if "reasoning_effort" in str(fault):
                if beside_tools or "reasoning_effort" in self._options:
                    raise
                # OpenAI's recent models take tools only so, and its older ones refuse the option.
                self._beside_tools = {"reasoning_effort": "none"}
            elif self._may_switch and _NO_TOOLS.search(str(fault)):
                self.in_text = True
            else:
                raise
        return self._complete(messages, tools, max(deadline - time.monotonic(), 0.001))

    def _complete(
        self, messages: Sequence[Json], tools: Sequence[Json], timeout: float
    ) -> Completion:
        calls = [call for message in messages for call in message.get("tool_calls") or ()]
        taken = {call["id"] for call in calls}
        # Some providers refuse earlier calls in a request that offers no tools.
        in_text = self.in_text if tools else bool(taken)
        body = {**self._options, "model": self.choice.model}
        if tools:
            body |= (
                {"stop": [text_tools.STOP]} if in_text else {"tools": tools, **self._beside_tools}
            )
        if in_text:
            messages = list(text_tools.as_text(messages, tools))
        body["messages"] = fitted(messages, self.choice)
        completion = read_completion(self.request("/chat/completions", body, timeout), taken)
        if in_text and not completion.calls:
            earlier = {call["function"]["name"] for call in calls}
            completion.text, completion.calls = text_tools.read_text(
                completion.text, tools, earlier
            )
        if tools and not completion.calls:
            completion.text, completion.calls = text_tools.read_tags(completion.text)
        if not (completion.text or completion.calls):
            raise Fault("the reply is empty")
        completion.model = str(self.choice)
        return completion

    def request(self, path: str, body: Json | None, timeout: float) -> Json:
        """POST `body`, or with None GET. Raises `Fault`."""
        import httpx2
        import openai

        client: Any = self._client
        url = self.choice.provider.url.rstrip("/") + path
        limits = httpx2.Timeout(timeout, connect=min(timeout, 10))
        options = {"timeout": limits, "headers": self._headers}
        send = client.get
        if body is not None:
            # Providers refuse a lone surrogate, even escaped.
            content = json.dumps(body, ensure_ascii=False).encode(errors="replace")
            send = partial(client.post, content=content)
        try:
            with within(timeout):
                reply = send(url, cast_to=httpx2.Response, options=options)
        except (openai.APITimeoutError, httpx2.TimeoutException):
            raise TimedOut(f"no reply within {timeout:.3g} s") from None
        except (openai.APIConnectionError, httpx2.HTTPError) as error:
            provider, why = self.choice.provider, error.__cause__ or error
            place, setting = urlsplit(url).netloc.rpartition("@")[2], variable(provider.url_setting)
            advice = f"Is it running? {setting} sets its address"
            raise Fault(f"the connection to {place} failed: {why}. {advice}") from None
        except openai.APIStatusError as error:
            wait = 0.0
            with suppress(ValueError):
                wait = float(error.response.headers.get("Retry-After", 0))
            cause = self._described(error.body)
            if error.status_code == 404 and not isinstance(error.body, dict):
                cause = "no API is at that address: should the base URL end in /v1?"
            raise Fault(cause, error.status_code, wait) from None
        return self._checked(reply.content)

    def _checked(self, received: bytes) -> Json:
        """OpenRouter reports a failure after generation has begun inside a 200."""
        try:
            body = json.loads(received)
        except (ValueError, RecursionError):
            body = None
        if not isinstance(body, dict):
            raise Fault("the reply is no JSON object: is the base URL right?")
        choice = first_choice(body)
        if error := body.get("error") or choice.get("error"):
            code = error.get("code") if isinstance(error, dict) else None
            raise Fault(self._described(error), code if type(code) is int and code >= 400 else None)
        if choice.get("finish_reason") == "error":
            raise Fault("the reply broke off")
        return body

    def _described(self, error: object) -> str:
        """Not the metadata, which may quote the conversation."""
        if isinstance(error, dict):
            named = (error.get(key) for key in ("code", "param", "message", "error", "detail"))
            error = ": ".join(each for each in named if isinstance(each, str))
        return " ".join(self._redact(str(error or "no reason given"))[:400].split())
