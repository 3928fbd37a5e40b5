"""Plays the person at a terminal. Usage: person.py ANSWER COMMAND…"""

import os
import sys
from contextlib import suppress
from subprocess import Popen

PROMPT = "[y/N] "


def main(answer: str, *command: str) -> int:
    """Gives the answer to each prompt, and then prints on standard error all that was shown."""
    keyboard, terminal = os.openpty()
    agent, shown = Popen(command, stdin=terminal, stderr=terminal), b""
    os.close(terminal)
    with suppress(OSError):  # Linux reports a closed terminal so
        while news := os.read(keyboard, 4096):
            if (shown := shown + news).endswith(PROMPT.encode()):
                os.write(keyboard, f"{answer}\n".encode())
    sys.stderr.buffer.write(shown)
    return agent.wait()


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
