"""Shows the progress of a long call in a Jupyter notebook."""

import sys
import time
from collections.abc import Callable
from typing import Any

_INITIAL_DELAY_S = 2.0
_REFRESH_INTERVAL_S = 1.0


class ProgressLine:
    """A line of output that is updated in place. Outside a notebook it does nothing."""

    def __init__(self, describe: Callable[[], str]) -> None:
        self._describe = describe
        self._start_time = time.monotonic()
        self._refresh_time = self._start_time + _INITIAL_DELAY_S
        self._display: Any = None

    def refresh(self) -> None:
        now = time.monotonic()
        if now < self._refresh_time or "ipykernel" not in sys.modules:
            return
        self._refresh_time = now + _REFRESH_INTERVAL_S
        minutes, seconds = divmod(int(now - self._start_time), 60)
        content = {"text/plain": f"R2O2 [{minutes}:{seconds:02}] {self._describe()}"}
        if self._display is None:
            from IPython import get_ipython
            from IPython.display import display

            if get_ipython() is not None:
                self._display = display(content, raw=True, display_id=True)
        else:
            self._display.update(content, raw=True)

    def clear(self) -> None:
        if self._display is not None:
            self._display.update({"text/plain": ""}, raw=True)
