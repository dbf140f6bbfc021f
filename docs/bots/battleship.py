"""A Battleship bot: it fires where the ships still afloat have the most ways to lie."""

import json
import random
import sys
from collections import Counter

SIZE = 10


def name(cell):
    row, column = cell
    return f"{chr(ord('A') + row)}{column + 1}"


def placements(length):
    """Every way in which a ship fits on the grid, as its direction and its cells."""
    for line in range(SIZE):
        for start in range(SIZE - length + 1):
            span = range(start, start + length)
            yield "across", [(line, step) for step in span]
            yield "down", [(step, line) for step in span]


def place(view):
    """Hides the ships at random and apart, which is legal under every setting."""
    fleet, taken = [], set()
    for ship in view["own"]["ships"]:
        free = [way for way in placements(ship["length"]) if taken.isdisjoint(way[1])]
        direction, cells = random.choice(free)
        fleet.append({"at": name(cells[0]), "dir": direction})
        taken |= {(r + dr, c + dc) for r, c in cells for dr in (-1, 0, 1) for dc in (-1, 0, 1)}
    return {"place": fleet}


def fire(view):
    grid = view["enemy"]["grid"]
    odds = Counter()
    for ship in view["enemy"]["ships"]:
        if ship["sunk"]:
            continue
        for _, cells in placements(ship["length"]):
            marks = [grid[row][column] for row, column in cells]
            if "o" not in marks and "#" not in marks:
                for cell in cells:
                    odds[cell] += 30 ** marks.count("x")
    untried = [(r, c) for r in range(SIZE) for c in range(SIZE) if grid[r][c] == "."]
    untried.sort(key=lambda cell: -odds[cell])
    return {"fire": [name(cell) for cell in untried[: view["shots_due"]]]}


for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "round":
        view = message["view"]
        orders = place(view) if view["phase"] == "placing" else fire(view)
        print(json.dumps({"round": message["round"], "orders": orders}), flush=True)
