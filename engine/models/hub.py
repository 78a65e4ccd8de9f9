"""Fetching pretrained models into the user's cache."""

import logging
from contextlib import suppress
from pathlib import Path

from engine.errors import Refusal

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
CLASSIFIERS = "cross-encoder/nli-deberta-v3-small"
FILES = ["*.json", "model*.safetensors", "vocab.txt", "merges.txt", "*.model"]
OTHER_FORMATS = ["onnx/*", "openvino/*", "coreml/*", "runs/*"]

log = logging.getLogger(__name__)


def cached(name: str) -> Path | None:
    """The model's folder if it is whole on this machine. Asks no server."""
    from huggingface_hub import try_to_load_from_cache

    if Path(name).is_dir():
        return Path(name)
    config = try_to_load_from_cache(name, "config.json")
    folder = Path(config).parent if isinstance(config, str) else None
    return folder if folder and _stamp(folder).exists() else None


def fetch(name: str) -> Path:
    """The model's folder, downloaded with a progress bar on first use."""
    from huggingface_hub import snapshot_download
    from transformers.utils.logging import set_tqdm_hook

    # Downloads keep their bars, but loading is over before one could be read.
    set_tqdm_hook(lambda bar, arguments, options: bar(*arguments, **options | {"disable": True}))

    try:
        if folder := cached(name):
            return folder
        log.info("Downloading %s", name)
        folder = Path(snapshot_download(name, allow_patterns=FILES, ignore_patterns=OTHER_FORMATS))
        with suppress(OSError):  # a read-only cache still serves
            _stamp(folder).touch()
        return folder
    except Exception as error:  # the hub client raises unrelated types for network, access and disk faults
        raise Refusal(
            f"The model {name} could not be downloaded ({type(error).__name__}), "
            "so check its name, the connection and the free disk space."
        ) from error


def _stamp(folder: Path) -> Path:
    """Written last, so that an interrupted download is resumed instead of loaded."""
    return folder / ".rostrum-complete"
