"""Telling when one person is going too fast."""

import math
from collections import OrderedDict, deque

_MINUTE = 60


class RateLimit:
    """At most so many commands from one person in any minute; 0 is no limit."""

    def __init__(self, most: int) -> None:
        self.most = most
        self._recent: OrderedDict[int, deque[float]] = OrderedDict()  # the longest idle first

    def note(self, user: int, now: float) -> int:
        """Note a command and return 0, or return the seconds until this person may send one."""
        if not self.most:
            return 0
        self._forget_idle(now - _MINUTE)
        times = self._recent.setdefault(user, deque(maxlen=self.most))
        if len(times) == self.most and times[0] > now - _MINUTE:
            return math.ceil(times[0] + _MINUTE - now)
        times.append(now)
        self._recent.move_to_end(user)
        return 0

    def _forget_idle(self, since: float) -> None:
        while self._recent:
            user, times = next(iter(self._recent.items()))
            if times[-1] > since:
                return
            del self._recent[user]
