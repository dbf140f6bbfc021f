"""A Magellan bot for the WebSocket gateway: it heads for coins, sidesteps walls and shoots as it goes.

    pip install websocket-client
    python3 magellan_websocket.py ws://localhost:7744/echo TOKEN NAME
"""

from __future__ import annotations

import argparse
import base64
import json
import math
import random
import struct
import sys
from typing import NamedTuple

import websocket

STATE, ACTION, MAP, END = 1, 3, 4, 5
CANNON = 1
CELL = 10


class Player(NamedTuple):
    name: str
    colour: int
    health: int
    score: int
    position: tuple
    dest: tuple | None
    weapon: int
    shots: list  # of (id, x, y, target x, target y)
    blade: tuple  # (start x, start y, end x, end y, angle)


class Reader:
    """Takes little-endian fields off the front of a message."""

    def __init__(self, message):
        self.rest = message

    def take(self, layout):
        size = struct.calcsize("<" + layout)
        fields, self.rest = struct.unpack("<" + layout, self.rest[:size]), self.rest[size:]
        return fields if len(fields) > 1 else fields[0]

    def many(self, read):
        return [read() for _ in range(self.take("i"))]

    def coin(self):
        return self.take("16s2di")

    def player(self):
        name, self.rest = self.rest.split(b"\0", 1)
        colour, health, score = self.take("iiq")
        position = self.take("2d")
        dest = self.take("2d") if self.take("?") else None
        weapon = self.take("B")
        shots = self.many(lambda: self.take("16s4d"))
        blade = self.take("5d")
        return Player(name.decode(), colour, health, score, position, dest, weapon, shots, blade)


def point(place):
    return {"x": place[0], "y": place[1]}


class Explorer:
    def __init__(self, name):
        self.name, self.own, self.detour, self.ticks = name, None, None, 0

    def destination(self, own, coins):
        if self.own and self.own.position == own.position:
            # Stopped by a wall, or at the end of a detour: try a neighbouring cell.
            arrived = own.position == self.detour
            steps = random.choice([(0, 1), (1, 0), (0, -1), (-1, 0)])
            centre = [(at // CELL + step + 0.5) * CELL for at, step in zip(own.position, steps)]
            self.detour = None if arrived else tuple(centre)
        nearest = min(coins, key=lambda coin: math.dist(coin, own.position), default=own.position)
        return self.detour or nearest

    def act(self, players, coins):
        own = next(player for player in players if player.name == self.name)
        action = {"dest": point(self.destination(own, coins))}
        enemies = [other.position for other in players if other is not own and other.health > 0]
        if own.weapon != CANNON:
            action["switch"] = CANNON
        elif enemies:
            action["shoot"] = point(min(enemies, key=lambda enemy: math.dist(enemy, own.position)))
        self.own, self.ticks = own, self.ticks + 1
        # The store comes back with the map, should this program be started again mid-game.
        action["save"] = base64.b64encode(struct.pack("<H", self.ticks)).decode()
        return action

    def report(self):
        if self.own is None:
            return "It ended before the first tick."
        x, y = self.own.position
        return f"{self.own.score} points after {self.ticks} ticks, at ({x:.2f}, {y:.2f})."


def play(socket, name, games):
    finished = 0
    while finished != games:
        opcode, message = socket.recv_data()
        if opcode == websocket.ABNF.OPCODE_CLOSE:
            sys.exit(f"Closed with code {int.from_bytes(message[:2], 'big')}: {message[2:].decode()}")
        reader = Reader(message)
        kind = reader.take("B")
        if kind == MAP:
            _size, _grid, _walls, saved = reader.take("B25si100s")
            explorer = Explorer(name)
            explorer.ticks = Reader(saved).take("H")
        elif kind == STATE:
            _tick, _phase = reader.take("ib")
            players = reader.many(reader.player)
            coins = [(x, y) for _id, x, y, _value in reader.many(reader.coin)]
            socket.send(chr(ACTION) + json.dumps(explorer.act(players, coins)))
        elif kind == END:
            finished += 1
            print(f"Game {finished}: {explorer.report()}", flush=True)
        assert not reader.rest, "a message is longer than its layout"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("url")
    parser.add_argument("token")
    parser.add_argument("name", help="the name that the token was registered for")
    parser.add_argument("--games", type=int, help="stop after this many")
    args = parser.parse_args()
    socket = websocket.create_connection(args.url, header={"Authorization": args.token})
    play(socket, args.name, args.games)
    socket.close()


if __name__ == "__main__":
    main()
