"""meter.py COMMAND...: runs it, and ends stderr with its time and peak memory as `key: value` lines.

A child's peak starts from its parent's, so the parent has to be a process as small as this."""

import os
import sys
import time

start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
elapsed = time.perf_counter() - start
if status != 0:
    sys.exit(f"exit status {os.waitstatus_to_exitcode(status)}")
print(f"process_us: {elapsed * 1e6}\npeak_mb: {usage.ru_maxrss * 1024 / 1e6}", file=sys.stderr)
