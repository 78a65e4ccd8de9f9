"""Fetching pretrained models into the user's cache."""

import logging
from contextlib import suppress
from pathlib import Path

from engine import progress
from engine.errors import Refusal
from engine.models import child

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
CLASSIFIERS = "cross-encoder/nli-deberta-v3-small"
JUDGE = "MoritzLaurer/deberta-v3-large-zeroshot-v2.0"
REVISIONS = {
    ENCODER: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    CLASSIFIERS: "fa2804872c3b4bd748f38c0185cc85775361e735",
    JUDGE: "cf44676c28ba7312e5c5f8f8d2c22b3e0c9cdae2",
    "google-t5/t5-small": "df1b051c49625cf57a3d0d8d3863ed4d13564fe4",
    "ibm-granite/granite-3.3-2b-instruct": "707f574c62054322f6b5b04b6d075f0a8f05e0f0",
    "ibm-granite/granite-3.3-8b-instruct": "51dd4bc2ade4059a6bd87649d68aa11e4fb2529b",
    "HuggingFaceTB/SmolLM2-135M-Instruct": "12fd25f77366fa6b3b4b768ec3050bf629380bac",
    "HuggingFaceTB/SmolLM2-360M-Instruct": "a10cc1512eabd3dde888204e902eca88bddb4951",
    "HuggingFaceTB/SmolLM2-1.7B-Instruct": "31b70e2e869a7173562077fd711b654946d38674",
    "HuggingFaceTB/SmolLM3-3B": "fcdab600285a1a9288ed2b08a38e2499bb9cca79",
}

log = logging.getLogger(__name__)


def revision(name: str) -> str | None:
    """What follows the "@" in the name, else the revision that Rostrum pins for it, if any."""
    return name.partition("@")[2] or REVISIONS.get(name)


def cached(name: str) -> Path | None:
    """The model's folder if it is whole on this machine. Asks no server."""
    from huggingface_hub import try_to_load_from_cache

    if Path(name).is_dir():
        return Path(name)
    config = try_to_load_from_cache(name.partition("@")[0], "config.json", revision=revision(name))
    folder = Path(config).parent if isinstance(config, str) else None
    return folder if folder and _stamp(folder).exists() else None


def fetch(name: str) -> Path:
    """The model's folder, downloaded with a progress bar on first use."""
    from huggingface_hub import constants
    from transformers.utils.logging import set_tqdm_hook

    # Downloads keep their bars, but loading is over before one could be read.
    set_tqdm_hook(lambda bar, arguments, options: bar(*arguments, **options | {"disable": True}))

    try:
        if folder := cached(name):
            return folder
    except ValueError as error:
        raise Refusal(f"{name} is neither a folder nor a model's name, so check the settings.") from error
    log.info("Downloading %s", name)
    progress.report(f"Downloading {name}, which happens once.")
    said: list[str] = []
    arguments = (name.partition("@")[0], revision(name) or "", constants.HF_HUB_CACHE)
    if status := child.run("engine.models.download", *arguments, hear=said.append):
        raise Refusal(
            f"The model {name} could not be downloaded ({said[-1] if said else f'exit status {status}'}), "
            "so check its name, the connection and the free disk space."
        )
    folder = Path(said[-1])
    with suppress(OSError):  # a read-only cache still serves
        _stamp(folder).touch()
    return folder


def _stamp(folder: Path) -> Path:
    """Written last, so that an interrupted download is resumed instead of loaded."""
    return folder / ".rostrum-complete"
