"""A bot for The Survivor Island: it walls in the diamond of land that is cheapest to keep."""

import json
import sys

from cells import name

# About how many turns the wall must last. Each of its cells needs this height in all.
AMBITION = 20


def dry_heights(land):
    return {
        (row, column): height
        for row, heights in enumerate(land["heights"])
        for column, height in enumerate(heights)
        if not land["flooded"][row][column]
    }


def wall(patch, flooding):
    """The cells that must stay above the sea for all of the patch to stay dry."""
    if flooding == "seep":
        return patch
    return {(r, c) for r, c in patch if not {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)} <= patch}


def cheapest_wall(view):
    heights, rules = dry_heights(view["own"]["land"]), view["rules"]

    def wall_round(centre):
        nearest = sorted(heights, key=lambda cell: abs(cell[0] - centre[0]) + abs(cell[1] - centre[1]))
        return wall(set(nearest[: rules["needed"]]), rules["flooding"])

    return min(map(wall_round, heights), key=lambda cells: sum(AMBITION - heights[c] for c in cells))


for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "round":
        view = message["view"]
        # Marks last, and the hold order spends every raise on the lowest of them.
        marked = view["own"]["land"]["hold"]
        orders = {} if marked else {"hold": [name(cell) for cell in cheapest_wall(view)]}
        print(json.dumps({"round": message["round"], "orders": orders}), flush=True)
