"""Every model, loaded once and only when first needed. Importing this module does not import torch."""

import logging
import threading
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from engine import loading
from engine.config import EndpointSettings, ModelSettings
from engine.errors import Refusal
from engine.models import hub
from engine.models.language.chat_server import ChatServer
from engine.models.language.interface import LanguageModel
from engine.models.language.writer import Writer

if TYPE_CHECKING:
    import torch

    from engine.models import classifiers, devices, encoder, judge
    from engine.models.classifiers import Classifiers
    from engine.models.encoder import Encoder
    from engine.models.judge import Judge
    from engine.models.language import local
else:
    classifiers = loading.deferred("engine.models.classifiers")
    devices = loading.deferred("engine.models.devices")
    encoder = loading.deferred("engine.models.encoder")
    judge = loading.deferred("engine.models.judge")
    local = loading.deferred("engine.models.language.local")

Loaded = TypeVar("Loaded")

log = logging.getLogger(__name__)

_building = threading.RLock()  # one for all, since transformers changes PyTorch's global state while it loads


class Models:
    """Any thread may use it."""

    def __init__(self, settings: ModelSettings, endpoint: EndpointSettings | None = None) -> None:
        self.settings = settings
        server = ChatServer(endpoint) if endpoint and endpoint.url else None
        self.has_local_writer = settings.profile == "default" and (server is None or server.settings.fallback)
        self.writer = Writer(server, self._local_writer if self.has_local_writer else None)
        self._loaded: dict[str, Any] = {}

    def load(self, name: str, build: Callable[[], Loaded]) -> Loaded:
        """What `build` returns, built on the first call under this name."""
        if name not in self._loaded:
            with loading.timed(), _building:
                if name not in self._loaded:
                    self._loaded[name] = build()
        loaded: Loaded = self._loaded[name]
        return loaded

    @property
    def device(self) -> "torch.device":
        return self.load("device", lambda: devices.pick_device(self.settings.device))

    @property
    def encoder(self) -> "Encoder":
        return self.load("encoder", lambda: encoder.Encoder(self.device))

    @property
    def classifiers(self) -> "Classifiers":
        return self.load("classifiers", lambda: classifiers.Classifiers(self.device))

    @cached_property
    def has_judge(self) -> bool:
        """Downloads it if need be. Without it, as on a machine with no network, the small classifier reads sides."""
        if self.settings.profile != "default":
            return False
        try:
            with loading.timed():
                hub.fetch(hub.JUDGE)
        except Refusal as refusal:
            log.warning("%s Until a restart, sides are read less well.", refusal)
            return False
        return True

    @property
    def judge(self) -> "Judge":
        """Only where `has_judge`."""
        return self.load("judge", lambda: judge.Judge(self.device))

    @property
    def has_writer(self) -> bool:
        """Whether there is a language model to ask. It may still raise WriterDown."""
        return self.writer.exists

    def _local_writer(self) -> LanguageModel:
        return local.load_local(self.settings.writer, self.device, self.writer.usage, _building)
