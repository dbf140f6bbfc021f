"""An Out Fish The Sea bot: it grows a fleet, guards its home, and attacks once it is the stronger.

Standing orders do the steering. The hub's launches show how to give an action directly.
"""

import json
import sys

from cells import distance

# The fleet that it builds up to, in this order. Whatever sinks is replaced first.
FLEET = ["fisher", "excavator", "excavator", "fisher", "attack", "excavator", "attack", "fisher"]
FLEET += ["attack"] * 8


def next_boat(boats):
    afloat = [boat["kind"] for boat in boats]
    for kind in FLEET:
        if kind not in afloat:
            return kind
        afloat.remove(kind)


def plan(view):
    # Each side's hub comes before its boats.
    hub, *boats = [unit for unit in view["units"] if unit["side"] == view["side"]]
    enemy_hub, *enemies = [unit for unit in view["units"] if unit["side"] != view["side"]]
    lead = sum(b["kind"] == "attack" for b in boats) - sum(e["kind"] == "attack" for e in enemies)

    def gather(resource):
        cells = [d["at"] for d in view["deposits"] if d["resource"] == resource and d["stock"] >= 4]
        near = min(cells, key=lambda cell: distance(cell, hub["at"]), default=hub["at"])
        return {"do": "harvest_loop", "resource": resource, "near": near}

    def order(boat):
        if boat["kind"] != "attack":
            return gather("fish" if boat["kind"] == "fisher" else "metal")
        if lead >= 3:
            return {"do": "attack_move", "to": enemy_hub["at"]}
        nearest = min(boats, key=lambda b: (b["kind"] != "fisher", distance(b["at"], hub["at"])))
        return {"do": "guard", "ward": nearest["id"] if nearest is not boat else hub["id"]}

    kind, actions = next_boat(boats), []
    if kind and hub["goods"]["metal"] >= view["rules"]["units"][kind]["cost"]:
        actions.append({"unit": hub["id"], "do": "spawn", "kind": kind})
    return {"standing": [{"unit": b["id"], **order(b)} for b in boats], "actions": actions}


for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "round":
        print(json.dumps({"round": message["round"], "orders": plan(message["view"])}), flush=True)
