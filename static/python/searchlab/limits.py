"""Enforces the limits on output and recursion, and lets the engine check its clock while the user's code runs."""

import builtins
import io
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from types import FrameType
from typing import Final, Never

from . import channel
from .failures import JobAborted, Status, abort_job, report_limit, report_violation
from .sources import find_location

PACKAGE_DIRECTORY: Final = __file__.removesuffix("limits.py")
# These send messages or handle exceptions.
UNINTERRUPTIBLE_FILES: Final = {f"{PACKAGE_DIRECTORY}{name}.py" for name in ("channel", "failures", "job")}
RESERVED_BYTES: Final = 4_000_000

# Released after a `MemoryError`, so that it can be reported.
memory_reserve: Final[list[bytes]] = []


class Output(io.TextIOBase):
    """Sends printed text to the engine."""

    def __init__(self, max_characters: int) -> None:
        self.remaining_count = max_characters
        self.is_muted = False

    def write(self, text: str) -> int:
        if not (self.is_muted or Status.is_aborted):
            channel.events.extend((channel.OUTPUT, str.__str__(text)[: max(self.remaining_count, 0)]))
            self.remaining_count -= len(text)
            if self.remaining_count < 0:
                raise report_limit("output")
        return len(text)


def reject_input(*_arguments: object) -> Never:
    raise report_violation("input")


class Input(io.TextIOBase):
    read = readline = reject_input


class Timer:
    """Disabled while an exception from `handle_timer` would prevent reporting a failure or cleaning up."""

    is_enabled = False


def handle_timer(_signal_number: int, frame: FrameType | None) -> None:
    """Sends the pending events to the engine, which checks the time and memory limits."""
    file_name = frame.f_code.co_filename if frame else ""
    if frame is None or not Timer.is_enabled or file_name in UNINTERRUPTIBLE_FILES:
        return
    if Status.is_aborted:
        raise JobAborted
    if channel.send_request("poll", find_location(frame)) is None:
        error = abort_job()
        # An exception in this package could leave its tables inconsistent. The user's next line raises it instead.
        if not file_name.startswith(PACKAGE_DIRECTORY):
            raise error


@contextmanager
def install_limits(output: Output, max_recursion_depth: int) -> Iterator[None]:
    """Applies the limits until exit. `bridge.js` raises SIGINT as a timer."""
    if not memory_reserve:
        memory_reserve.append(bytes(RESERVED_BYTES))
    sys.setrecursionlimit(max_recursion_depth)
    sys.stdin = Input()
    vars(builtins).update(input=reject_input, breakpoint=reject_input)
    signal.signal(signal.SIGINT, handle_timer)
    try:
        with redirect_stdout(output), redirect_stderr(output):
            yield
    finally:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        sys.settrace(None)
        sys.setprofile(None)
