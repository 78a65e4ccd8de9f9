"""Writing a file that the operator names, without ever replacing one."""

from pathlib import Path

from engine.errors import Refusal


def require_new(file: Path) -> None:
    """Call this before long work, too."""
    if file.is_file():
        raise Refusal(f"{file} exists already, so name a new file.")


def write(file: Path, data: bytes) -> None:
    require_new(file)
    try:
        new = file.open("xb")
        try:
            with new:
                new.write(data)
        except OSError:
            file.unlink()  # half an export would pass for a whole one
            raise
    except OSError as error:
        raise Refusal(f"{file} cannot be written ({error.strerror}). Check the folder and the free space.") from error
