"""What the commands of `wardroom` share."""

from pathlib import Path
from typing import NoReturn

import typer

from rules.core.files.decoding import LARGEST_FILE


def fail(message: object, code: int = 1) -> NoReturn:
    typer.echo(str(message), err=True)
    raise typer.Exit(code)


def read_file(path: Path, largest: int = LARGEST_FILE) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(largest + 1)
    except OSError as error:
        fail(f"Cannot read {path}: {error.strerror}.", 2)
    if len(content) > largest:
        fail(f"{path} has over {largest:,} bytes, which is the most.", 2)
    return content
