"""What a job is: a service that uses the models, with its arguments and result carried as JSON."""

import inspect
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from typing import Any, Concatenate, Generic, ParamSpec, Protocol, TypeVar, get_type_hints

from pydantic import TypeAdapter

from bot.context import Context
from bot.services.messages import Caller

Json = dict[str, Any]
Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")


class Lane(IntEnum):
    """How long a job takes, leaving out the language model. IDLE jobs give way to all others, and have no deadline."""

    INSTANT = 0
    QUICK = 1
    NEW_MOTION = 2
    SLOW = 3
    IDLE = 4


@dataclass(frozen=True)
class Job(Generic[Arguments, Value]):
    """The service's annotations say how to read its arguments and its result back from JSON."""

    name: str
    service: Callable[Concatenate[Context, Caller, Arguments], Value]
    lane: Lane = Lane.QUICK
    quiet: bool = False  # its place and progress are not shown, since the member's message says something else
    waits_for_writer: bool = True  # if not, it does without the language model whenever others are using it

    def pack(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Json:
        _, _, *given = inspect.signature(self.service).bind(None, None, *args, **kwargs).arguments.items()
        return {name: self._types[name].dump_python(value, mode="json") for name, value in given}

    def perform(self, context: Context, caller: Caller, arguments: Json) -> Any:
        service: Callable[..., Value] = self.service
        values = {name: self._types[name].validate_python(value) for name, value in arguments.items()}
        return self._types["return"].dump_python(service(context, caller, **values), mode="json")

    def unpack(self, result: Any) -> Value:
        value: Value = self._types["return"].validate_python(result)
        return value

    @cached_property
    def _types(self) -> dict[str, TypeAdapter[Any]]:
        hints = get_type_hints(self.service)
        return {name: TypeAdapter(hint) for name, hint in hints.items() if hint is not Context}


@dataclass(frozen=True)
class Link:
    """Between a running job and the queue. `tell` takes a "status", the "text" so far or a "stage", from any thread."""

    tell: Callable[[Json], None] = lambda news: None
    stop: threading.Event = field(default_factory=threading.Event)


class Runner(Protocol):
    """Where jobs run. `run` blocks, is called from many threads at once, and answers as `running.perform` does."""

    slots: int  # the jobs that it works on at once in each lane, not counting those that are with the language model

    def run(self, name: str, message: Json, link: Link) -> Json: ...
