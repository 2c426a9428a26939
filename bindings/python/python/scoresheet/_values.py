"""The plain values that the native module makes."""

from dataclasses import dataclass


class _Problem(Exception):
    def __init__(self, message: str, kind: str = "input", line: int | None = None) -> None:
        super().__init__(message)
        self.kind = kind
        self.line = line


class Error(_Problem):
    """Why some input gave no record. It has a `kind`, and a `line` unless it is about the whole.

    An illegal game is no error: it is an entry with a `fault`.
    """

    __module__ = "scoresheet"


class MissingFileError(Error, FileNotFoundError):
    """Is caught as either."""


class ReadWarning(_Problem, UserWarning):
    """Some input was not read, or held no record. It has a `kind` and a `line` as an error has."""

    __module__ = "scoresheet"


@dataclass(frozen=True)
class Fault:
    """A broken rule, and where it is written. Turns, lines and columns count from 1."""

    turn: int
    number: str | None
    line: int
    column: int
    text: str
    rule: str
    message: str


class Svg(str):
    """The text of a picture, which a notebook draws."""

    def _repr_svg_(self) -> str:
        return str(self)
