"""Files that appear whole or not at all."""

import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

_PREFIX = ".ringkas-partial-"
_ABANDONED_SECONDS = 2 * 86_400


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yields a path to write. It takes the target's place once the block has ended well."""
    target = target.resolve()
    if target.is_dir():
        raise IsADirectoryError(f"{target} is a folder; name a file")
    target.parent.mkdir(parents=True, exist_ok=True)
    if not os.access(target.parent, os.W_OK):
        raise PermissionError(f"{target} cannot be written: its folder is read-only")
    for leftover in target.parent.glob(f"{_PREFIX}*"):  # of a process that was killed
        with suppress(OSError):
            if time.time() - leftover.stat().st_mtime > _ABANDONED_SECONDS:
                shutil.rmtree(leftover)
    with TemporaryDirectory(prefix=_PREFIX, dir=target.parent) as folder:
        partial = Path(folder, target.name)
        yield partial
        with partial.open("r+b") as written:  # Windows syncs only a file that is open for writing
            os.fsync(written.fileno())
        if target.exists():
            partial.chmod(target.stat().st_mode)
        try:
            partial.replace(target)
        except PermissionError as error:  # on Windows, as long as Excel or Word shows it
            raise PermissionError(f"{target} cannot be replaced; close it in other programs") from error
