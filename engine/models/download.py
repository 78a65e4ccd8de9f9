"""The child process that downloads a model. The hub's client cannot be interrupted, and never resumes a file."""

import sys
from pathlib import Path

from filelock import FileLock
from huggingface_hub import snapshot_download

from engine.models import child

FILES = ["*.json", "*.jinja", "model*.safetensors", "vocab.txt", "merges.txt", "*.model"]
OTHER_FORMATS = ["onnx/*", "openvino/*", "coreml/*", "runs/*"]


def download(repository: str, revision: str, cache: Path) -> str:
    name = f"models--{repository.replace('/', '--')}"

    def remove_unfinished() -> None:
        for file in (cache / name / "blobs").glob("*.incomplete") if lock.is_locked else ():
            file.unlink(missing_ok=True)

    lock = FileLock(cache / ".locks" / name / "rostrum.lock", thread_local=False)
    child.leave_with_parent(remove_unfinished)
    with lock:
        remove_unfinished()  # left by a kill or a power cut
        return snapshot_download(
            repository, revision=revision or None, cache_dir=cache, allow_patterns=FILES, ignore_patterns=OTHER_FORMATS
        )


if __name__ == "__main__":
    try:
        print(download(sys.argv[1], sys.argv[2], Path(sys.argv[3])))
    except Exception as error:  # the client raises unrelated types for network, access and disk faults
        print(type(error).__name__)
        sys.exit(1)
