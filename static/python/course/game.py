"""The direction names that Berkeley CS188's `search.py` imports, for programs that come without their own `game.py`."""

from typing import ClassVar


class Directions:
    """The actions of Pacman. `LEFT`, `RIGHT` and `REVERSE` map a direction to the direction after that turn."""

    NORTH, EAST, SOUTH, WEST, STOP = "North", "East", "South", "West", "Stop"

    RIGHT: ClassVar[dict[str, str]] = {NORTH: EAST, EAST: SOUTH, SOUTH: WEST, WEST: NORTH, STOP: STOP}
    LEFT: ClassVar[dict[str, str]] = {after: before for before, after in RIGHT.items()}
    REVERSE: ClassVar[dict[str, str]] = {NORTH: SOUTH, EAST: WEST, SOUTH: NORTH, WEST: EAST, STOP: STOP}
