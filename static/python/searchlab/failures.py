"""Reports exceptions, limits and violations of the interface to the engine, and unwinds the user's code."""

import reprlib
import sys
import traceback
from types import CodeType
from typing import Any, Final

from . import channel
from .sources import Location, find_location, user_files

MONITORING_TOOL: Final = 3
MAX_TEXT_LENGTH: Final = 2000
MAX_VALUE_LENGTH: Final = 200
MAX_TRACEBACK_LENGTH: Final = 30
VALUE_FORMAT: Final = reprlib.Repr(maxtuple=25, maxlist=25, maxstring=100, maxother=100)


class JobAborted(BaseException):
    """Unwinds the user's code after a failure has been reported."""


class Status:
    is_aborted = False


def raise_in_user_code(code: CodeType, _line: int) -> None:
    if code.co_filename in user_files:
        raise JobAborted


def abort_job() -> JobAborted:
    """Makes every further line of the user's code raise `JobAborted`, so that no `except` clause can resume it."""
    Status.is_aborted = True
    sys.monitoring.register_callback(MONITORING_TOOL, sys.monitoring.events.LINE, raise_in_user_code)
    sys.monitoring.set_events(MONITORING_TOOL, sys.monitoring.events.LINE)
    return JobAborted()


def reset_abort() -> None:
    Status.is_aborted = False
    sys.monitoring.set_events(MONITORING_TOOL, 0)


def call_engine(*request: object) -> Any:
    """Returns the engine's reply to `request`. Raises `JobAborted` if the job has failed."""
    reply = channel.send_request(*request)
    if reply is None:
        raise abort_job()
    return reply


def truncate_text(text: str, max_length: int) -> str:
    return text if len(text) <= max_length else text[:max_length] + "…"


def format_value(value: object) -> str:
    return truncate_text(VALUE_FORMAT.repr(value), MAX_VALUE_LENGTH)


def report_limit(limit: str, count: int = 0) -> JobAborted:
    """Reports that the current line of the user's code has reached `limit`. Returns the exception to raise."""
    channel.events.extend((channel.FAILURE, ("limit", limit, count, find_location(sys._getframe()))))
    return abort_job()


def report_violation(
    kind: str, *, subject: str = "", state: str = "", value: str = "", location: Location | None = None
) -> JobAborted:
    """Reports an `InterfaceError` of `kind` at `location`, or at the current line. Returns the exception to raise."""
    location = location or find_location(sys._getframe())
    channel.events.extend((channel.FAILURE, ("interface", kind, subject, state, value, location)))
    return abort_job()


def format_exception_text(error: BaseException) -> str:
    if isinstance(error, SyntaxError):
        return str(error.msg)
    if isinstance(error, NameError | AttributeError | ImportError):
        # Only the formatted exception suggests a similar name.
        summary = traceback.TracebackException.from_exception(error, limit=0)
        return "".join(summary.format_exception_only()).partition(": ")[2].strip()
    try:
        return str(error)
    except Exception, JobAborted:
        return ""


def report_exception(error: BaseException) -> None:
    """Reports the uncaught `error` with the frames of the user's code."""
    if isinstance(error, JobAborted):
        return
    frames = [
        ((frame.f_code.co_filename, line or frame.f_code.co_firstlineno), frame.f_code.co_name)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_code.co_filename in user_files
    ]
    if isinstance(error, SyntaxError) and error.filename in user_files:
        frames.append(((error.filename, error.lineno or 1), "<module>"))
    failure: tuple[object, ...]
    if isinstance(error, MemoryError | RecursionError):
        limit = "memory" if isinstance(error, MemoryError) else "recursion"
        failure = ("limit", limit, 0, frames[-1][0] if frames else None)
    else:
        del frames[1 : 1 - MAX_TRACEBACK_LENGTH]
        text = truncate_text(format_exception_text(error), MAX_TEXT_LENGTH)
        failure = ("exception", type(error).__name__, text, frames)
    channel.events.extend((channel.FAILURE, failure))
