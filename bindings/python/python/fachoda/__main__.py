"""`python -m fachoda`: the game's commands that need no window."""

import signal
import sys

from . import _native

if __name__ == "__main__":
    # Python's own handler would wait for the command to return.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_native.run_command(sys.argv[1:]))
