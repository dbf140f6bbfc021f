"""A bot for Magellan: it walks to the nearest coin, learns walls by bumping, and shoots as it goes."""

import json
import math
import sys
from collections import deque

CELLS, CELL = 10, 10


def cell_of(point):
    return int(point["x"] // CELL), int(point["y"] // CELL)


def centre(cell):
    return {"x": (cell[0] + 0.5) * CELL, "y": (cell[1] + 0.5) * CELL}


def distance(a, b):
    return math.hypot(a["x"] - b["x"], a["y"] - b["y"])


def within(cell, point):
    """The place nearest to the point where an agent in the cell can touch no wall."""
    middle = centre(cell)
    return {axis: min(max(point[axis], middle[axis] - 4.4), middle[axis] + 4.4) for axis in "xy"}


class Explorer:
    def __init__(self):
        self.walls = set()
        # Where the agent stood a tick ago, its destination, and the edge in between.
        self.attempt = None

    def next_cell(self, start, goals):
        """The first move toward the nearest goal, if every edge not yet bumped is open."""
        queue, seen = deque([(start, start)]), {start}
        while queue:
            (x, y), first = queue.popleft()
            if (x, y) in goals:
                return first
            for step in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
                is_inside = 0 <= min(step) and max(step) < CELLS
                if is_inside and step not in seen and frozenset({(x, y), step}) not in self.walls:
                    seen.add(step)
                    queue.append((step, step if first == start else first))
        return start

    def destination(self, own, coins):
        at = own["position"]
        if self.attempt and own["dest"]:
            stood, dest, edge = self.attempt
            # An order that came too late was not followed, and tells of no wall.
            if stood == at and distance(dest, own["dest"]) < 0.001:
                self.walls.add(edge)
        self.attempt, here = None, cell_of(at)
        step = self.next_cell(here, {cell_of(coin) for coin in coins})
        if step == here:
            near = [coin for coin in coins if cell_of(coin) == here]
            return within(here, min(near, key=lambda coin: distance(at, coin), default=at))
        # Clear the doorway before turning, so that a bump can mean only one wall.
        along = "x" if step[0] != here[0] else "y"
        across = "y" if along == "x" else "x"
        if abs(at[across] - centre(here)[across]) > 4.45:
            return within(here, at)
        dest = {along: centre(step)[along], across: at[across]}
        self.attempt = at, dest, frozenset({here, step})
        return dest

    def orders(self, view):
        own = view["own"]
        orders = {"dest": self.destination(own, [coin["position"] for coin in view["coins"]])}
        enemies = [other["position"] for other in view["others"] if other["health"] > 0]
        if own["weapon"] != "cannon":
            orders["switch"] = "cannon"
        elif enemies:
            orders["shoot"] = min(enemies, key=lambda enemy: distance(own["position"], enemy))
        return orders


for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        explorer = Explorer()
    elif message["type"] == "round":
        orders = explorer.orders(message["view"])
        print(json.dumps({"round": message["round"], "orders": orders}), flush=True)
