"""Showing the progress of a long call."""

from __future__ import annotations

import sys

SECONDS_BEFORE_PROGRESS = 0.5


class ProgressLine:
    """One line on standard error, rewritten in place."""

    def __init__(self) -> None:
        self.width = 0

    def __call__(self, stage: str, done: int, total: int, seconds: float) -> None:
        if self.width or seconds > SECONDS_BEFORE_PROGRESS:
            left = (
                f"{done}/{total}, {seconds * (total - done) / done:.0f} s left"
                if done * total
                else ""
            )
            self.show(f"{stage}... {left}")

    def show(self, line: str) -> None:
        print("\r" + line.ljust(self.width), end="" if line else "\r", file=sys.stderr, flush=True)
        self.width = len(line)


def is_watched() -> bool:
    return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
