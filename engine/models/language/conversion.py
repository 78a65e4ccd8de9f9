"""Converting a language model for llama.cpp, once, into the user's cache."""

import hashlib
import logging
import subprocess
import sys
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from engine.models import hub
from engine.models.language.interface import WriterDown
from engine.names import slug

log = logging.getLogger(__name__)


def location(name: str) -> Path:
    """Exists only once the conversion is whole. Another revision, or a folder with changed weights, has another."""
    files = sorted(Path(name).glob("*.safetensors"))
    identity = [(file.resolve(), file.stat().st_mtime_ns) for file in files] or [name, hub.revision(name)]
    digest = hashlib.sha256(repr(identity).encode()).hexdigest()[:12]
    return user_cache_path("rostrum", appauthor=False) / f"{slug(Path(name).name)}-{digest}-q4_0.gguf"


def convert(source: Path, target: Path) -> None:
    """Writes beside the target and renames, so that a kill leaves nothing that looks finished."""
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_suffix(".partial")
    with FileLock(target.with_suffix(".lock")):
        if target.exists():
            return
        log.info("Converting the language model to 4 bits. This happens once and takes about a minute.")
        # In a process of its own, which gives all its memory back. Its progress bar goes to standard error.
        command = [sys.executable, "-m", "engine.models.language.gguf_file", str(source.resolve()), str(partial)]
        try:
            if status := subprocess.run(command, cwd=Path(__file__).parents[3], stdout=subprocess.DEVNULL).returncode:
                raise WriterDown(
                    f"The language model could not be converted (exit status {status}), so the bot's operator should "
                    'check the free disk space and memory, or set models.profile to "small".'
                )
            partial.rename(target)
        finally:
            partial.unlink(missing_ok=True)
