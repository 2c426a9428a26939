"""Opens what the caller gives, and hands on the stream's errors and warnings."""

import io
import os
import warnings
import weakref
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Protocol

from ._scoresheet import Entry, Stream
from ._values import Error, MissingFileError, ReadWarning

StrPath = str | os.PathLike[str]


class BinaryFile(Protocol):
    def read(self, size: int, /) -> bytes: ...


class Reader(Iterator[Entry]):
    """The entries of one input, as `read` gives them. Threads may share it."""

    def __init__(self, stream: Stream, name: str, on_error: Callable[[Error], object] | None):
        self._stream = stream
        self._name = name
        self._is_silent = True
        self._on_error = on_error
        self._first_error: Error | None = None
        self._error_count = 0

    def __next__(self) -> Entry:
        for found in self._stream:
            self._is_silent = False
            if isinstance(found, Entry):
                return found
            if isinstance(found, ReadWarning):
                warnings.warn(found, stacklevel=2)
            elif self._on_error is not None:
                self._on_error(found)
            else:
                self._first_error = self._first_error or found
                self._error_count += 1
        if self._is_silent:
            self._is_silent = False
            warnings.warn(ReadWarning(f"{self._name}: no record found", "no-record"), stacklevel=2)
        error, self._first_error = self._first_error, None
        if error is None:
            raise StopIteration
        if self._error_count > 1:
            error.args = (f"{error} (and {self._error_count - 1} more: on_error= is told of each)",)
        raise error


def read(
    source: StrPath | bytes | bytearray | memoryview | BinaryFile,
    *,
    game: str | None = None,
    rules: StrPath | Iterable[StrPath] = (),
    errata: StrPath | None = None,
    on_error: Callable[[Error], object] | None = None,
) -> Reader:
    """Reads the records of a path, of bytes or of a binary file, packed or not, one by one.

    `game` is the id or title of the game as which to judge them all. `rules` names rule files, or
    folders or globs of them, and `errata` a `scoresheet.toml`.

    Input that is of no use at all raises `Error` at once. A malformed record does not hold up the
    others: its `Error` goes to `on_error`, or without that is raised after the last entry.
    """
    file: BinaryFile
    path, opened = None, None
    if isinstance(source, str | os.PathLike):
        file = opened = _open(source)
        path = _resolved(source)
    elif isinstance(source, bytes | bytearray | memoryview):
        file = io.BytesIO(source)
    elif hasattr(source, "read") and not isinstance(source, io.TextIOBase):
        file = source
    else:
        given = type(source).__name__
        raise TypeError(f"read() takes a path, bytes or a file opened with 'rb', not {given}")

    rule_paths = [rules] if isinstance(rules, str | os.PathLike) else list(rules)
    errata = None if errata is None else _resolved(errata)
    try:
        stream = Stream(partial(_read_bytes, file), _name(file), path, game, rule_paths, errata)
    except BaseException:
        if opened:
            opened.close()
        raise
    reader = Reader(stream, _name(file), on_error)
    if opened:
        weakref.finalize(reader, opened.close)
    return reader


def _open(path: StrPath) -> io.FileIO:
    name = os.fsdecode(path)
    try:
        return io.FileIO(name)
    except OSError as error:
        why = f"{name}: {error.strerror}"
        if "\n" in name or name.startswith(("[", "1.", "(;")):
            why = "there is no such file. A str is a path: give text as text.encode()"
        raise (MissingFileError if isinstance(error, FileNotFoundError) else Error)(why) from None


def _resolved(path: StrPath) -> str:
    """The errata's `[paths]` are matched from their folder, so both paths must be spelled alike."""
    folder, name = os.path.split(os.fsdecode(path))
    return os.path.join(os.path.realpath(folder), name)


def _name(file: BinaryFile) -> str:
    name = getattr(file, "name", None)
    return os.fsencode(name).decode(errors="replace") if isinstance(name, str) and name else "-"


def _read_bytes(file: BinaryFile, size: int) -> bytes:
    try:
        data = file.read(size)
    except StopIteration as stop:
        # It would pass for the end of the entries.
        raise RuntimeError("the file's read() raised StopIteration") from stop
    if not isinstance(data, bytes | bytearray | memoryview):
        raise TypeError(
            f"the file's read() gave {type(data).__name__}, not bytes: open it with 'rb'"
        )
    if len(data) > size:
        raise ValueError(f"the file's read({size}) gave {len(data)} bytes")
    return bytes(data)
