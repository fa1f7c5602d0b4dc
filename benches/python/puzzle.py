"""The 8-puzzle as a Python problem. The benchmark defines START and GOAL before this text."""

WIDTH = 3
MOVES = [("left", -1, 0), ("up", 0, -1), ("right", 1, 0), ("down", 0, 1)]
NEIGHBORS = [
    [(action, (y + dy) * WIDTH + x + dx) for action, dx, dy in MOVES if 0 <= x + dx < WIDTH and 0 <= y + dy < WIDTH]
    for y in range(WIDTH)
    for x in range(WIDTH)
]
GOAL_POSITIONS = {tile: divmod(index, WIDTH) for index, tile in enumerate(GOAL)}


def initial_state():
    return START


def is_goal(state):
    return state == GOAL


def successors(state):
    blank_index = state.index(0)
    result = []
    for action, tile_index in NEIGHBORS[blank_index]:
        tiles = list(state)
        tiles[blank_index], tiles[tile_index] = tiles[tile_index], 0
        result.append((action, tuple(tiles), 1))
    return result


def heuristic(state):
    distance = 0
    for index, tile in enumerate(state):
        if tile:
            row, column = GOAL_POSITIONS[tile]
            distance += abs(index // WIDTH - row) + abs(index % WIDTH - column)
    return distance
