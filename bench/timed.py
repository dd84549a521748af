"""Runs a command, and prints its seconds and its peak megabytes. Its own output goes to stderr.

A child's peak memory starts from its parent's, so the parent must be a process as small as this.
"""

import os
import sys
import time

if __name__ == "__main__":
    command = sys.argv[1:]
    start = time.perf_counter()
    child = os.posix_spawnp(
        command[0], command, os.environ, file_actions=[(os.POSIX_SPAWN_DUP2, 2, 1)]
    )
    _, status, usage = os.wait4(child, 0)
    print(time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6)
    sys.exit(status != 0)
