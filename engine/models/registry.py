"""Every model, loaded once and only when first needed. Importing this module does not import torch."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

from engine.config import EndpointSettings, ModelSettings
from engine.models.language.chat_server import ChatServer
from engine.models.language.interface import LanguageModel
from engine.models.language.writer import Writer

if TYPE_CHECKING:
    import torch

    from engine.models.classifiers import Classifiers
    from engine.models.encoder import Encoder

Loaded = TypeVar("Loaded")


class Models:
    def __init__(self, settings: ModelSettings, endpoint: EndpointSettings | None = None) -> None:
        self.settings = settings
        self.writer = Writer(
            ChatServer(endpoint) if endpoint and endpoint.url else None,
            self._local_writer if settings.profile == "default" else None,
        )
        self.loading_seconds = 0.0
        self._loaded: dict[str, Any] = {}

    def load(self, name: str, build: Callable[[], Loaded]) -> Loaded:
        """What `build` returns, built on the first call under this name."""
        if name not in self._loaded:
            with self.loading():
                self._loaded[name] = build()
        loaded: Loaded = self._loaded[name]
        return loaded

    @contextmanager
    def loading(self) -> Iterator[None]:
        """Count the block as loading, which a result's `seconds` leaves out. Blocks may nest."""
        started, before = time.perf_counter(), self.loading_seconds
        try:
            yield
        finally:
            self.loading_seconds = before + time.perf_counter() - started

    @property
    def device(self) -> "torch.device":
        with self.loading():
            from engine.models.devices import pick_device
        return self.load("device", lambda: pick_device(self.settings.device))

    @property
    def encoder(self) -> "Encoder":
        with self.loading():
            from engine.models.encoder import Encoder
        return self.load("encoder", lambda: Encoder(self.device))

    @property
    def classifiers(self) -> "Classifiers":
        with self.loading():
            from engine.models.classifiers import Classifiers
        return self.load("classifiers", lambda: Classifiers(self.device))

    @property
    def has_writer(self) -> bool:
        """Whether there is a language model to ask. It may still raise WriterDown."""
        return self.writer.exists

    def _local_writer(self) -> LanguageModel:
        with self.loading():
            from engine.models.language.local import load_local
        return self.load("writer", lambda: load_local(self.settings.writer, self.device, self.writer.usage))
