"""A language model behind the OpenAI chat protocol. The embedded llama.cpp is one, and the operator's endpoint too."""

import json
import logging
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any

import httpx

from engine import ticket
from engine.config import EndpointSettings
from engine.models.language.exchange import Overdue, Peer
from engine.models.language.interface import LanguageModel, Prompt, WriterDown, yes_against_no
from engine.models.language.slots import Slots

Json = dict[str, Any]
Check = Callable[[], None]  # raises if the call is no longer wanted

LIKELIEST = 10  # next tokens, among which Yes and No are looked for
PLAIN_VERDICT = 4.0  # the log odds of a bare Yes, from a server that gives no probabilities
OPTIONAL = ("max_tokens", "temperature", "seed", "top_logprobs", "logprobs", "chat_template_kwargs", "stop")
BRIEF_QUESTION = 300  # characters
END_OF_THOUGHT = "</think>"

log = logging.getLogger(__name__)


class ServerFault(WriterDown):
    """`cause` is for the operator, and holds no text of the request or the answer."""

    def __init__(self, cause: str, status: int = 0) -> None:
        super().__init__("The language model did not answer. Try again in a minute.")
        self.cause, self.status = cause, status


class GaveWay(Exception):
    """An idle call was broken off for a member's."""


class ChatServer(LanguageModel):
    def __init__(self, settings: EndpointSettings) -> None:
        super().__init__()
        self.settings = settings
        self.slots = Slots(settings.at_once)
        self.peer = Peer(settings.key.get_secret_value())
        self.left_out: set[str] = set()  # parameters that this server does not take

    def finish(self, prompts: Sequence[Prompt]) -> list[str]:
        return list(map(self._words, prompts, self._ask_all(prompts, {})))

    def odds(self, prompts: Sequence[Prompt]) -> list[float]:
        prompts = [replace(one, max_tokens=1 if self.settings.continues else 4, temperature=0.0) for one in prompts]
        return list(map(self._odds, prompts, self._ask_all(prompts, {"logprobs": True, "top_logprobs": LIKELIEST})))

    def _odds(self, prompt: Prompt, choice: Json) -> float:
        tokens = (choice.get("logprobs") or {}).get("content") or [{}]
        answers_at_once = self.settings.continues or tokens[0].get("token", "").strip().lower() in ("yes", "no")
        if answers_at_once and (likeliest := tokens[0].get("top_logprobs")):
            return yes_against_no((token["token"], token["logprob"]) for token in likeliest)
        said = self._words(prompt, choice).lstrip(" *\"'").lower()
        return PLAIN_VERDICT if said.startswith("yes") else -PLAIN_VERDICT

    def _words(self, prompt: Prompt, choice: Json) -> str:
        text: str | None = choice["message"].get("content")
        if text and (not self.settings.continues or END_OF_THOUGHT in text):
            text = _after_thinking(text)
        if text is None or not (text or self.settings.continues):
            raise self._fault("its answer was empty, or held only the model's thinking")
        for opening in (prompt.opening, prompt.opening.rpartition("\n")[2]):
            if text.lower().startswith(opening.lower()):
                return prompt.cut(text[len(opening) :])
        return prompt.cut(text if self.settings.continues else f" {text}")

    def _ask_all(self, prompts: Sequence[Prompt], extra: Json) -> list[Json]:
        held, abandoned = ticket.current(), threading.Event()

        def check() -> None:
            held.check()
            if abandoned.is_set():
                raise ticket.Stopped

        def ask_each(run: list[Prompt]) -> list[Json]:
            return [self._ask_in_turn(prompt, extra, held, check) for prompt in run]

        with ThreadPoolExecutor(self.slots.count) as threads:
            try:
                return [choice for run in threads.map(ask_each, self._runs(prompts)) for choice in run]
            finally:
                abandoned.set()

    def _runs(self, prompts: Sequence[Prompt]) -> list[list[Prompt]]:
        """The prompts in order. Those in one run are asked one after another, and the runs side by side."""
        return [[prompt] for prompt in prompts]

    def _ask_in_turn(self, prompt: Prompt, extra: Json, held: ticket.Ticket, check: Check, tokens: int = 0) -> Json:
        text = "\n".join([*(message["content"] for message in prompt.messages), prompt.opening])
        is_question = "logprobs" in extra
        is_brief = is_question and len(prompt.messages[-1]["content"]) <= BRIEF_QUESTION

        def check_in_slot() -> None:
            check()
            if self.slots.must_yield(claim):
                raise GaveWay

        while True:
            try:
                with self.slots.taken(held, check, tokens, text, is_question=is_question, is_brief=is_brief) as claim:
                    return self._ask(prompt, extra | self._prepare(prompt, claim.slot, check_in_slot), check_in_slot)
            except GaveWay:
                continue
            except Overdue as error:
                raise self._overdue() from error
            except (httpx.HTTPError, httpx.InvalidURL, ValueError, LookupError, TypeError, AttributeError) as error:
                kind = "it cannot be reached" if isinstance(error, httpx.TransportError) else "it is not a chat server"
                raise self._fault(f"{kind} ({type(error).__name__})") from error

    def _prepare(self, prompt: Prompt, slot: int, check: Check) -> Json:
        """Get the slot ready, and return what to add to the request."""
        return {}

    def _ask(self, prompt: Prompt, extra: Json, check: Check) -> Json:
        url, deadline = f"{self.settings.url.rstrip('/')}/chat/completions", time.perf_counter() + self.settings.timeout
        left_out = set(self.left_out)
        while True:
            body = {name: value for name, value in (self._body(prompt) | extra).items() if name not in left_out}
            status, text = self.peer.post(url, body, deadline, check)
            blamed = [name for name in OPTIONAL if name in body and name in text] if status in (400, 422) else []
            if blamed:
                left_out.add(blamed[0])
                continue
            if status != 200:
                raise self._fault(f"it answered HTTP {status}", status)
            answer = json.loads(text)
            self._count(answer)
            choice: Json = answer["choices"][0]
            if _ran_out_thinking(choice) and "max_tokens" in body and not self.settings.continues:
                left_out |= {"max_tokens", "stop"}
                continue
            if learnt := left_out - self.left_out:  # only now, since an error may name a parameter that it does take
                log.info("The language model's server answers only without %s", ", ".join(sorted(learnt)))
                self.left_out |= learnt
            return choice

    def _body(self, prompt: Prompt) -> Json:
        messages, limit = list(prompt.messages), prompt.max_tokens
        body: Json = {"model": self.settings.model, "temperature": prompt.temperature, "seed": prompt.seed}
        if self.settings.continues:
            body |= {"stop": list(prompt.stop), "chat_template_kwargs": {"enable_thinking": False}}
            if prompt.opening:
                messages.append({"role": "assistant", "content": prompt.opening})
        elif prompt.opening:
            said, _, opening = prompt.opening.rpartition("\n")
            asked = [messages[-1]["content"], f'Begin your answer with exactly these words: "{opening}"']
            if said:
                asked.insert(1, f"You have already said this, so go on from it:\n{said}")
            messages[-1] = {"role": "user", "content": "\n".join(asked)}
            limit += len(opening) // 2
        return body | {"messages": messages, "max_tokens": limit}

    def _count(self, answer: Json) -> None:
        usage, timings = answer.get("usage") or {}, answer.get("timings") or {}
        self.usage.add(
            calls=1,
            tokens_read=timings.get("prompt_n", usage.get("prompt_tokens", 0)),
            tokens_written=usage.get("completion_tokens", 0),
            seconds_reading=timings.get("prompt_ms", 0) / 1000,
            seconds_writing=timings.get("predicted_ms", 0) / 1000,
        )

    def _overdue(self) -> ServerFault:
        return self._fault(f"it took longer than endpoint.timeout, {self.settings.timeout:g} s")

    def _fault(self, cause: str, status: int = 0) -> ServerFault:
        log.warning("The language model's server failed: %s", cause)
        return ServerFault(cause, status)


def _after_thinking(text: str) -> str:
    if text.lstrip().startswith("<think>") and END_OF_THOUGHT not in text:
        return ""
    return text.rpartition(END_OF_THOUGHT)[2].strip().strip('"“”')


def _ran_out_thinking(choice: Json) -> bool:
    answer = _after_thinking(choice["message"].get("content") or "")
    return choice.get("finish_reason") == "length" and not answer
