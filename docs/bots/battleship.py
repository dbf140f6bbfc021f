"""A Battleship bot: it fires where the ships still afloat have the most ways to lie."""

import json
import random
import sys
from collections import Counter

from cells import name


def placements(length, size):
    """Every way in which a ship fits on the grid, as its direction and its cells."""
    for line in range(size):
        for start in range(size - length + 1):
            span = range(start, start + length)
            yield "across", [(line, step) for step in span]
            yield "down", [(step, line) for step in span]


def place(view, touching):
    """Hides the ships at random, and starts again if one has no room left."""
    ships, near = view["own"]["ships"], [0] if touching else [-1, 0, 1]
    fleet, taken = [], set()
    while len(fleet) < len(ships):
        ways = placements(ships[len(fleet)]["length"], len(view["own"]["grid"]))
        free = [way for way in ways if taken.isdisjoint(way[1])]
        if not free:
            fleet, taken = [], set()
            continue
        direction, cells = random.choice(free)
        fleet.append({"at": name(cells[0]), "dir": direction})
        taken |= {(r + dr, c + dc) for r, c in cells for dr in near for dc in near}
    return {"place": fleet}


def fire(view):
    grid = view["enemy"]["grid"]
    odds = Counter()
    for ship in view["enemy"]["ships"]:
        if ship["sunk"]:
            continue
        for _, cells in placements(ship["length"], len(grid)):
            marks = [grid[row][column] for row, column in cells]
            if "o" not in marks and "#" not in marks:
                for cell in cells:
                    odds[cell] += 30 ** marks.count("x")
    untried = [(r, c) for r, row in enumerate(grid) for c, mark in enumerate(row) if mark == "."]
    untried.sort(key=lambda cell: -odds[cell])
    return {"fire": [name(cell) for cell in untried[: view["shots_due"]]]}


for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        touching = message["settings"]["touching"]
    elif message["type"] == "round":
        view = message["view"]
        orders = place(view, touching) if view["phase"] == "placing" else fire(view)
        print(json.dumps({"round": message["round"], "orders": orders}), flush=True)
