"""A language model behind the OpenAI chat protocol: the embedded llama.cpp, or the operator's endpoint."""

import json
import logging
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any, TypeVar

import httpx

from engine.config import EndpointSettings
from engine.models.language.interface import LanguageModel, Prompt, WriterDown, yes_against_no

Answer = TypeVar("Answer")
AT_ONCE = 4
LIKELIEST = 10  # next tokens, among which Yes and No are looked for
PLAIN_VERDICT = 4.0  # the log odds of a bare Yes, from a server that gives no probabilities
OPTIONAL = ("max_tokens", "temperature", "seed", "stop", "top_logprobs", "logprobs")
END_OF_THOUGHT = "</think>"

log = logging.getLogger(__name__)


class ServerFault(WriterDown):
    """`cause` is for the operator, and holds no text of the request or the answer."""

    def __init__(self, cause: str) -> None:
        super().__init__("The language model did not answer. Try again in a minute.")
        self.cause = cause


class ChatServer(LanguageModel):
    def __init__(self, settings: EndpointSettings, trust_environment: bool = True) -> None:
        super().__init__()
        self.settings = settings
        key = settings.key.get_secret_value()
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        self._client = httpx.Client(headers=headers, timeout=settings.timeout, trust_env=trust_environment)
        self._rejected: set[str] = set()  # parameters that this server does not take

    def finish(self, prompts: Sequence[Prompt]) -> list[str]:
        return _together(lambda prompt: self._words(prompt, self._ask(prompt)), prompts)

    def odds(self, prompts: Sequence[Prompt]) -> list[float]:
        return _together(self._odds, prompts)

    def _odds(self, prompt: Prompt) -> float:
        prompt = replace(prompt, max_tokens=1 if self.settings.continues else 4, temperature=0.0)
        choice = self._ask(prompt, logprobs=True, top_logprobs=LIKELIEST)
        tokens = (choice.get("logprobs") or {}).get("content") or []
        if tokens and (self.settings.continues or tokens[0]["token"].strip().lower() in ("yes", "no")):
            return yes_against_no((token["token"], token["logprob"]) for token in tokens[0]["top_logprobs"])
        return PLAIN_VERDICT if self._words(prompt, choice).lstrip("*\"'").lower().startswith("yes") else -PLAIN_VERDICT

    def _words(self, prompt: Prompt, choice: dict[str, Any]) -> str:
        text: str = choice["message"].get("content") or ""
        if not self.settings.continues:
            text = _after_thinking(text)
            if not text:
                raise self._fault("its answer was empty, or held only the model's thinking")
        if text.lower().startswith(prompt.opening.lower()):
            return prompt.cut(text[len(prompt.opening) :])
        return prompt.cut(text if self.settings.continues else f" {text}")

    def _ask(self, prompt: Prompt, **extra: Any) -> dict[str, Any]:
        deadline = time.monotonic() + self.settings.timeout
        try:
            while True:
                body = self._body(prompt, extra)
                status, text = self._post(body, deadline)
                blamed = [name for name in OPTIONAL if name in body and name in text] if status in (400, 422) else []
                if not blamed:
                    break
                log.info("The language model's server rejects %s, so that is left out", blamed[0])
                self._rejected.add(blamed[0])
            if status != 200:
                raise self._fault(f"it answered HTTP {status}")
            answer = json.loads(text)
            self._count(answer)
            choice: dict[str, Any] = answer["choices"][0]
            if not self.settings.continues and _ran_out_thinking(choice) and "max_tokens" in body:
                self._rejected |= {"max_tokens", "stop"}
                return self._ask(prompt, **extra)
            return choice
        except (httpx.HTTPError, httpx.InvalidURL, ValueError, LookupError, TypeError, AttributeError) as error:
            raise self._fault(type(error).__name__) from error

    def _body(self, prompt: Prompt, extra: dict[str, Any]) -> dict[str, Any]:
        messages, limit = list(prompt.messages), prompt.max_tokens
        body: dict[str, Any] = {"model": self.settings.model, "temperature": prompt.temperature, "seed": prompt.seed}
        if self.settings.continues:
            body |= {"stop": list(prompt.stop), "chat_template_kwargs": {"enable_thinking": False}}
            if prompt.opening:
                messages.append({"role": "assistant", "content": prompt.opening})
        elif prompt.opening:
            asked = f'{messages[-1]["content"]}\nBegin your answer with exactly these words: "{prompt.opening}"'
            messages[-1] = {"role": "user", "content": asked}
            limit += len(prompt.opening) // 2
        body |= {"messages": messages, "max_tokens": limit, **extra}
        return {name: value for name, value in body.items() if name not in self._rejected}

    def _post(self, body: dict[str, Any], deadline: float) -> tuple[int, str]:
        """The client's own timeout starts again with every byte, so a trickle would never reach it."""
        url, received = f"{self.settings.url.rstrip('/')}/chat/completions", []
        with self._client.stream("POST", url, json=body, timeout=max(deadline - time.monotonic(), 0.01)) as response:
            for chunk in response.iter_text():
                received.append(chunk)
                if time.monotonic() > deadline:
                    raise httpx.ReadTimeout("the deadline passed")
        return response.status_code, "".join(received)

    def _count(self, answer: dict[str, Any]) -> None:
        usage, timings = answer.get("usage") or {}, answer.get("timings") or {}
        self.usage.calls += 1
        self.usage.tokens_read += timings.get("prompt_n", usage.get("prompt_tokens", 0))
        self.usage.tokens_written += usage.get("completion_tokens", 0)
        self.usage.seconds_reading += timings.get("prompt_ms", 0) / 1000
        self.usage.seconds_writing += timings.get("predicted_ms", 0) / 1000

    def _fault(self, cause: str) -> ServerFault:
        log.warning("The language model's server failed: %s", cause)
        return ServerFault(cause)


def _after_thinking(text: str) -> str:
    if text.lstrip().startswith("<think>") and END_OF_THOUGHT not in text:
        return ""
    return text.rpartition(END_OF_THOUGHT)[2].strip().strip('"“”')


def _ran_out_thinking(choice: dict[str, Any]) -> bool:
    return choice.get("finish_reason") == "length" and not _after_thinking(choice["message"].get("content") or "")


def _together(ask: Callable[[Prompt], Answer], prompts: Sequence[Prompt]) -> list[Answer]:
    if len(prompts) < 2:
        return [ask(prompt) for prompt in prompts]
    with ThreadPoolExecutor(AT_ONCE) as threads:
        return list(threads.map(ask, prompts))
