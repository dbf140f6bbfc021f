"""A Mothership bot: it takes the nearest resources, builds counters, and fights what comes close."""

import json
import sys

from cells import distance


def nearest(things, unit):
    return min(things, key=lambda thing: distance(thing["at"], unit["at"]), default=None)


def plan(view):
    me, table = view["seat"], view["rules"]["units"]
    fleet = [unit for unit in view["units"] if unit["owner"] == me]
    enemies = [unit for unit in view["units"] if unit["owner"] != me]
    prizes = [place for place in view["resources"] if place["owner"] != me]
    yards = [p for p in view["resources"] if p["owner"] == me and p["site"] == "shipyard"]
    rival = next(p for p in view["players"] if p["afloat"] and p["seat"] != me)

    def command(unit):
        stats, enemy, prize = table[unit["kind"]], nearest(enemies, unit), nearest(prizes, unit)
        if unit["kind"] == "mothership":
            first_yard = nearest([p for p in prizes if p["site"] == "shipyard"], unit)
            if first_yard and not yards:
                return {"do": "capture", "to": first_yard["at"]}
            # A Shipyard builds only while nothing stands on it.
            return {"do": "attack", "to": view["players"][me]["start"]}
        is_near = enemy and distance(enemy["at"], unit["at"]) <= stats["speed"] + stats["range"]
        # A lone ship is no match for a Mothership.
        if is_near and (enemy["kind"] != "mothership" or len(fleet) > 5):
            return {"do": "chase", "target": enemy["id"]}
        if prize and stats["captures"]:
            prizes.remove(prize)
            return {"do": "capture", "to": prize["at"]}
        if enemy:
            return {"do": "chase", "target": enemy["id"]}
        return {"do": "attack", "to": rival["start"]}

    def worth(kind):
        """How much more it would deal than take, against the enemies in sight."""
        dealt = sum(table[kind]["damage"][enemy["kind"]] for enemy in enemies)
        return dealt - sum(table[enemy["kind"]]["damage"][kind] for enemy in enemies)

    kind = max(["submarine", "destroyer"], key=worth)
    queue = [{"builder": yard["id"], "kind": kind} for yard in yards]
    queue += [{"builder": u["id"], "kind": "jet"} for u in fleet if u["kind"] == "mothership"]
    return {
        "units": [{"unit": unit["id"], **command(unit)} for unit in fleet],
        "queue": queue,
    }


for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "round":
        print(json.dumps({"round": message["round"], "orders": plan(message["view"])}), flush=True)
