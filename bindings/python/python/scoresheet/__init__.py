"""Reads game records as they were published, and replays them through the rules.

>>> for entry in read(b"1. e4 e5 2. Ke3 *"):
...     print(entry.game, entry.status, entry.moves, entry.fault.text)
chess illegal ['e4', 'e5'] Ke3
"""

from ._reader import Reader, read
from ._scoresheet import VERSION, Entry
from ._values import Error, Fault, ReadWarning, Svg

__all__ = ["Entry", "Error", "Fault", "ReadWarning", "Reader", "Svg", "read"]
__version__ = VERSION
