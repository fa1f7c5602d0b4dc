"""Synchronous messages to and from the engine, as `marshal` data in a buffer that `bridge.js` copies.

A message to the engine is a flat list of events, each a tag followed by its fields. The last event is a request or a
result. `src/worker/events.rs` reads them.
"""

from collections.abc import Callable
from marshal import dumps, loads
from typing import Any, Final

STATE: Final = 0
ACTION: Final = 1
SUCCESSORS: Final = 2
ESTIMATE: Final = 3
EXPANSION: Final = 4
OUTPUT: Final = 5
FAILURE: Final = 6
PAYLOAD: Final = 7

# Later versions have back references and more string types.
MARSHAL_VERSION: Final = 2

# The events that have not been sent. Add each with a single operation, because a signal handler may send them.
events: Final[list[object]] = []


class Bridge:
    """The functions of `bridge.js`, and the buffer that it reads and writes."""

    call_engine: Callable[[int], None]
    register_buffer: Callable[[memoryview], None]
    buffer: memoryview


def reserve_buffer(byte_count: int) -> None:
    """Replaces the buffer with one of at least `byte_count` bytes."""
    buffer = memoryview(bytearray(2 * byte_count))
    Bridge.register_buffer(buffer)
    Bridge.buffer = buffer


def write_message(payload: object) -> int:
    """Moves `events`, followed by `payload`, to the buffer. Returns the length in bytes."""
    data = dumps([*events, PAYLOAD, payload], MARSHAL_VERSION)
    byte_count = len(data)
    if byte_count > len(Bridge.buffer):
        reserve_buffer(byte_count)
    Bridge.buffer[:byte_count] = data
    events.clear()
    return byte_count


def send_request(*request: object) -> Any:
    """Returns the engine's reply to `request`, which is `None` if the job has failed."""
    Bridge.call_engine(write_message(request))
    return loads(Bridge.buffer)


def create_server(handle_request: Callable[[Any], object]) -> Callable[[], int]:
    """Returns a function that replaces the engine's request in the buffer with the result of `handle_request`."""
    return lambda: write_message(handle_request(loads(Bridge.buffer)))
