"""The `scoresheet` command."""

import os
import signal
import sys

from ._scoresheet import run


def main() -> int:
    """Sets the process up as it would be for the native program, and runs that."""
    # Python's handler would only take note, for when the command is done.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # A file of ours must not take the number of a standard stream that is closed.
    while (spare := os.open(os.devnull, os.O_RDWR)) <= 2:
        pass
    os.close(spare)
    return run(["scoresheet", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
