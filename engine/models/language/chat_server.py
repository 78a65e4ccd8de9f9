"""A language model behind the OpenAI chat protocol. The embedded llama.cpp is one, and the operator's endpoint too."""

import asyncio
import logging
from collections.abc import Generator
from dataclasses import replace
from importlib import import_module
from typing import TYPE_CHECKING, Any

from engine import loading
from engine.config import EndpointSettings
from engine.models.language.back_end import BackEnd, Call
from engine.models.language.dialect import Dialect
from engine.models.language.exchange import Json, certificates, watched
from engine.models.language.interface import TOO_LONG, Prompt, Usage, WriterDown
from engine.models.language.response import NeedsRoom, Response, fault
from engine.models.language.slots import Slots
from engine.models.language.thinking import Sieve

if TYPE_CHECKING:
    import openai
else:
    openai = loading.deferred("openai")

RETRIES = 3  # after 429, 5xx or a broken connection. The client waits for as long as Retry-After says
REFUSED = (400, 403, 422)  # the statuses with which servers turn a parameter down
ADVICE = {401: ", so check endpoint.key", 404: ", so check endpoint.url and endpoint.model"}

log = logging.getLogger(__name__)


class ChatServer(BackEnd):
    is_embedded = False

    def __init__(self, settings: EndpointSettings) -> None:
        super().__init__(Slots(settings.at_once), Usage())
        self.settings, self.continues = settings, settings.continues
        self.dialect = Dialect(starts_in_thought=False if settings.continues else None)

    def stream(self, prompt: Prompt) -> Generator[str, None, None]:
        import_client()
        return super().stream(prompt)

    def write(self, call: Call) -> None:
        failures = (openai.APIError, ValueError, LookupError, TypeError, AttributeError, TimeoutError)
        try:
            watched(self._ask(call), call.check)
        except failures as error:
            raise self._failure(error, call) from None  # a server's error may quote the member

    async def _ask(self, call: Call) -> None:
        dialect = self.dialect
        async with self._client() as client:
            while True:
                try:
                    return await self._hear(client, call, dialect)
                except NeedsRoom as need:
                    dialect = dialect.thinking() if need.is_sure else replace(dialect, thinks=True)
                except openai.APIStatusError as error:
                    if _is_too_long(error):
                        raise WriterDown(TOO_LONG) from None
                    if error.status_code not in REFUSED or not (other := dialect.after_refusal(error.message.lower())):
                        raise
                    dialect = other

    def _client(self) -> "openai.AsyncOpenAI":
        # Members' text must not reach a proxy of the environment's on its way to our own child process.
        connection = openai.DefaultAsyncHttpxClient(verify=certificates(), trust_env=not self.is_embedded)
        return openai.AsyncOpenAI(
            base_url=self.settings.url,
            api_key=self.settings.key.get_secret_value() or "none",  # or it would send OPENAI_API_KEY
            timeout=None,
            max_retries=0 if self.is_embedded else RETRIES,
            http_client=connection,
        )

    async def _hear(self, client: "openai.AsyncOpenAI", call: Call, dialect: Dialect) -> None:
        prompt, create = call.prompt, client.chat.completions.create
        started = prompt.opening if self.continues else ""
        messages: Any = [*prompt.messages, *([{"role": "assistant", "content": started}] if started else [])]
        body = dialect.parameters(prompt, self.settings) | self._extra(call)
        response = Response(call, dialect, Sieve(prompt, started, dialect.starts_in_thought is not False))
        async with asyncio.timeout(self.settings.timeout) as silence:
            chunks = await create(model=self.settings.model, messages=messages, stream=True, extra_body=body)
            try:
                async with chunks:
                    async for chunk in chunks:
                        if response.take(chunk.to_dict(warnings=False)):
                            silence.reschedule(asyncio.get_running_loop().time() + self.settings.timeout)
                response.end(may_be_empty=bool(started))
            finally:
                self.usage.add(calls=1, **response.usage())
                if response.sieve.is_answering:  # only now, since an error may have named a parameter that it does take
                    self._learn(response.learnt())

    def _extra(self, call: Call) -> Json:
        return {}

    def _learn(self, dialect: Dialect) -> None:
        if left_out := dialect.left_out - self.dialect.left_out:
            log.info("The language model's server answers only without %s", ", ".join(sorted(left_out)))
        self.dialect = dialect

    def _failure(self, error: Exception, call: Call) -> Exception:
        if isinstance(error, TimeoutError):
            return fault(f"it wrote nothing for {self.settings.timeout:g} s, which is endpoint.timeout")
        if isinstance(error, openai.APIStatusError):
            return fault(f"it answered HTTP {error.status_code}{ADVICE.get(error.status_code, '')}")
        if isinstance(error, openai.APIConnectionError):
            return fault("it cannot be reached, or it dropped the connection")
        if isinstance(error, openai.APIError):
            return fault("it reported an error in the middle of its answer")
        return fault(f"it is not a chat server ({type(error).__name__})")


def import_client() -> None:
    """It takes a second, which should count as loading and hold no slot."""
    with loading.timed():
        import_module("openai.resources.chat")


def _is_too_long(error: "openai.APIStatusError") -> bool:
    return error.status_code == 413 or (error.status_code == 400 and "context" in error.message.lower())
