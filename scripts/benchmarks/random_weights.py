"""A model cache with the real models' sizes and tokenizers but random weights, for a machine without a network.

    python -m scripts.benchmarks.random_weights outline FOLDER   # where the models can be had: all but the weights
    python -m scripts.benchmarks.random_weights fill FOLDER      # on the other machine

With HF_HUB_CACHE=FOLDER, Rostrum then does the same arithmetic as on the real models, and writes nonsense.
"""

import argparse
import shutil
from pathlib import Path

import torch
import transformers
from huggingface_hub.constants import HF_HUB_CACHE

from engine.config import ModelSettings, PaperSettings
from engine.models import devices, hub

MODELS = (hub.ENCODER, hub.CLASSIFIERS, hub.JUDGE, PaperSettings().model, ModelSettings().writer)


def outline(cache: Path) -> None:
    for source in map(hub.fetch, MODELS):
        target = cache / source.relative_to(HF_HUB_CACHE)
        shutil.copytree(source, target, ignore=shutil.ignore_patterns("*.safetensors*"), dirs_exist_ok=True)


def fill(cache: Path) -> None:
    for file in sorted(cache.glob("*/snapshots/*/config.json")):
        config = transformers.AutoConfig.from_pretrained(file.parent)
        torch.manual_seed(0)
        with devices.pick_device():
            model = getattr(transformers, config.architectures[0])(config)
        model.to(config.dtype or torch.float32).save_pretrained(file.parent)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("step", choices=["outline", "fill"])
    parser.add_argument("folder", type=Path)
    options = parser.parse_args()
    (outline if options.step == "outline" else fill)(options.folder)


if __name__ == "__main__":
    main()
