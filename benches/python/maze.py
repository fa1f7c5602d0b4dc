"""A maze as a Python problem. The benchmark defines ROWS, START and GOAL before this text."""

MOVES = [("left", -1, 0), ("up", 0, -1), ("right", 1, 0), ("down", 0, 1)]
WIDTH, HEIGHT = len(ROWS[0]), len(ROWS)


def initial_state():
    return START


def is_goal(state):
    return state == GOAL


def successors(state):
    x, y = state
    return [
        (action, (x + dx, y + dy), 1)
        for action, dx, dy in MOVES
        if 0 <= x + dx < WIDTH and 0 <= y + dy < HEIGHT and ROWS[y + dy][x + dx] != "#"
    ]
