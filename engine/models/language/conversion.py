"""Converting a language model for llama.cpp, once, into the user's cache."""

import hashlib
import logging
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from engine import progress
from engine.models import child, hub
from engine.models.language.interface import CannotConvert
from engine.names import slug

log = logging.getLogger(__name__)


def cache() -> Path:
    return user_cache_path("rostrum", appauthor=False)


def location(name: str) -> Path:
    """Exists only once the conversion is whole. Another revision, or a folder with changed weights, has another."""
    files = sorted(Path(name).glob("*.safetensors"))
    identity: object = [(file.resolve(), file.stat().st_mtime_ns) for file in files] or [name, hub.revision(name)]
    digest = hashlib.sha256(repr(identity).encode()).hexdigest()[:12]
    return cache() / f"{slug(Path(name).name)}-{digest}-q4_0.gguf"


def convert(source: Path, target: Path) -> None:
    """Writes beside the target and renames, so that a kill leaves nothing that looks finished."""
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_suffix(".partial")
    with FileLock(target.with_suffix(".lock")):
        if target.exists():
            return
        log.info("Converting the language model to 4 bits. This happens once and takes about a minute.")
        try:
            if status := child.run("engine.models.language.gguf_file", source, partial, hear=progress.report):
                log.error("The conversion failed with exit status %s, and is not tried again until a restart", status)
                raise CannotConvert(
                    "The language model could not be converted, so I can answer only from the pool. The bot's operator "
                    'should free 1.5 GB of memory and of disk and restart me, or set models.profile to "small".'
                )
            partial.rename(target)
        finally:
            partial.unlink(missing_ok=True)
