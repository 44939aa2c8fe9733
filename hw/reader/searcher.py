"""The program that `pattern` starts. It answers each line with the seconds taken, and what the groups caught.

It is run as a file and imports little, so that it starts fast and stays small.
"""

import re
import signal
import sys
import time


def _give_up(*_signal: object) -> None:
    raise TimeoutError


def main() -> None:
    pattern, limit = re.compile(bytes.fromhex(sys.argv[1]).decode(), re.IGNORECASE), float(sys.argv[2])
    signal.signal(signal.SIGPROF, _give_up)
    for line in sys.stdin.buffer:
        started = time.process_time()
        try:
            # Processor time, so that a busy Pi does not lose a good line.
            signal.setitimer(signal.ITIMER_PROF, limit)
            match = pattern.search(line.decode().removesuffix("\n"))
            signal.setitimer(signal.ITIMER_PROF, 0)
            seconds = time.process_time() - started
        except TimeoutError:
            match, seconds = None, limit
        caught = " ".join(filter(None, match.groups())) if match else ""
        sys.stdout.buffer.write(f"{seconds} {caught}\n".encode())
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
