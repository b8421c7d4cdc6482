"""Measures how much a run adds to the Java heap of this process.

Eden is left out, because it fills with garbage whatever the run needs.
"""

from functools import cache
from typing import Any

from r2o2.jvm import load_java_class

# A full collection before every run would take longer than most runs.
_MAX_GARBAGE_MB = 64

_baseline_bytes = 0


def reset_peak() -> None:
    global _baseline_bytes
    if get_growth_mb() > _MAX_GARBAGE_MB:
        load_java_class("java.lang.System").gc()
    for pool in _get_pools():
        pool.resetPeakUsage()
    _baseline_bytes = _get_peak_bytes()


def get_growth_mb() -> float:
    """The peak since the last `reset_peak`, less the usage at that time."""
    return max(0, _get_peak_bytes() - _baseline_bytes) / 2**20


def _get_peak_bytes() -> int:
    return sum(int(pool.getPeakUsage().getUsed()) for pool in _get_pools())


@cache
def _get_pools() -> list[Any]:
    pools = load_java_class("java.lang.management.ManagementFactory").getMemoryPoolMXBeans()
    return [p for p in pools if p.getType().name() == "HEAP" and "Eden" not in str(p.getName())]
