"""Converting the instruction model to CTranslate2 int8, once, into the user's cache."""

import logging
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from filelock import FileLock
from platformdirs import user_cache_path
from rich.console import Console

from engine import library
from engine.errors import Refusal
from engine.models import hub
from engine.names import slug

log = logging.getLogger(__name__)
SAMPLED = 6  # library units, on which the activations are measured


def location(name: str) -> Path:
    """Exists only once the conversion is whole."""
    return user_cache_path("rostrum", appauthor=False) / f"{slug(name)}-int8"


def converted(name: str) -> Path:
    target = location(name)
    if not target.exists():
        source = hub.fetch(name)
        log.info("Converting %s to int8. This happens once and takes about a minute.", name)
        # In a process of its own, since the full-size weights would otherwise stay in this one's memory.
        command = [sys.executable, "-m", __name__, str(source.resolve()), str(target)]
        with Console(stderr=True).status("Converting"):
            finished = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
        if finished.returncode:
            cause = (finished.stderr.strip().splitlines() or ["it was killed"])[-1]
            raise Refusal(
                f"The model {name} could not be converted ({cause}), so check the free disk space and memory, "
                'or set models.profile to "small".'
            )
    return target


def convert(source: Path, target: Path) -> None:
    """Writes beside the target and renames, so that a kill leaves nothing that looks finished."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{target}.lock"):
        if target.exists():
            return
        partial = Path(f"{target}.partial")
        try:
            _quantise(source, partial)
            partial.rename(target)
        finally:
            shutil.rmtree(partial, ignore_errors=True)


def _quantise(source: Path, folder: Path) -> None:
    from ctranslate2.converters import TransformersConverter
    from transformers import AutoTokenizer

    from engine.models.smoothing import smooth

    tokenizer = AutoTokenizer.from_pretrained(source)
    sample = " ".join(library.units(topic)[-1].text for topic in sorted(library.topics())[:SAMPLED])
    chat = tokenizer.apply_chat_template([{"role": "user", "content": sample}], tokenize=False)

    class Converter(TransformersConverter):
        def load_model(self, *arguments: Any, **options: Any) -> Any:
            model = super().load_model(*arguments, **options)
            smooth(model, tokenizer.encode(chat, add_special_tokens=False))
            return model

    Converter(str(source)).convert(str(folder), quantization="int8", force=True)
    tokenizer.save_pretrained(folder)


if __name__ == "__main__":
    convert(Path(sys.argv[1]), Path(sys.argv[2]))
