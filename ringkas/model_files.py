"""Files of the models that users can train: a `.npz` of plain arrays, so loading one runs no code."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.lib.npyio import NpzFile

from ringkas.atomic import replacing
from ringkas.errors import InputError
from ringkas.messages import Message

Arrays = dict[str, Any]
Model = TypeVar("Model")


class NewerFormatError(Exception):
    """Its arguments are the file's format and the newest that this release reads."""


@dataclass(frozen=True, eq=False)
class ModelFiles(Generic[Model]):
    """How one kind of model is read and written."""

    name: Message  # as in "topic model"
    command: str  # the one that trains it
    shipped: Path
    max_bytes: int  # unpacked
    to_arrays: Callable[[Model], Arrays]
    from_arrays: Callable[[Arrays, str], Model]  # also given the version; raises if the arrays do not fit

    def load(self, model: str | Path | None = None) -> Model:
        """The model in a file, or the shipped one. It is read again only when the file has changed."""
        path = self.shipped if model is None else Path(model).expanduser()
        loaded: Model = _read_cached(self, path, () if model is None else self._stamp(path))
        return loaded

    def read(self, path: Path) -> Model:
        """The model in a file. Its version is a digest of the file."""
        try:
            with path.open("rb") as file, NpzFile(file, allow_pickle=False) as arrays:
                if arrays.zip and sum(member.file_size for member in arrays.zip.infolist()) > self.max_bytes:
                    raise InputError(
                        f"{path} unpacks to more than {self.max_bytes >> 20} MB, the limit for a {self.name}."
                    )
                file.seek(0)
                version = hashlib.file_digest(file, "sha256").hexdigest()[:12]
                return self.from_arrays(dict(arrays), version)
        except InputError:
            raise
        except NewerFormatError as error:
            found, newest = error.args
            raise InputError(
                f"{path} has model format {found}, and this Ringkas reads format {newest}. "
                "Upgrade Ringkas, or train the model again."
            ) from None
        except OSError as error:
            raise self._unreadable(path, error) from error
        except Exception as error:  # zipfile, zlib, NumPy and json each have several errors for a broken file
            raise InputError(
                f"{path} is damaged, or is not a Ringkas {self.name}. `{self.command}` makes one."
            ) from error

    def save(self, model: Model, path: Path) -> None:
        """A worker that reads `path` meanwhile gets the whole old file or the whole new one."""
        try:
            with replacing(path) as draft, draft.open("wb") as file:
                np.savez_compressed(file, allow_pickle=False, **self.to_arrays(model))
        except OSError as error:
            raise InputError(f"{path}: the model cannot be written ({error.strerror or error}).") from error

    def check_destination(self, path: Path) -> None:
        """Refuse, before the training, a place that cannot take a model or holds something else."""
        if not path.parent.is_dir():
            raise InputError(f"{path}: the folder {path.parent} does not exist.")
        if path.is_dir():
            raise InputError(f"{path} is a folder. Name a file, such as {path / 'model.npz'}.")
        if path.exists() and (not path.is_file() or path.stat().st_size) and not self._holds_model(path):
            raise InputError(f"{path} exists and is not a {self.name}. Delete it, or choose another name.")

    def _stamp(self, path: Path) -> tuple[int, ...]:
        try:
            status = path.stat()
        except OSError as error:
            raise self._unreadable(path, error) from error
        return status.st_ino, status.st_mtime_ns, status.st_size

    def _holds_model(self, path: Path) -> bool:
        try:
            return path.is_file() and self.read(path) is not None
        except InputError:
            return False

    def _unreadable(self, path: Path, error: OSError) -> InputError:
        return InputError(
            "{path}: the {model} cannot be read ({reason}).",
            path=path,
            model=self.name,
            reason=error.strerror or str(error),
        )


@lru_cache(maxsize=8)
def _read_cached(files: ModelFiles[Any], path: Path, stamp: tuple[int, ...]) -> Any:
    return files.read(path)
