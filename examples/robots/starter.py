"""A first robot: it chases the nearest enemy. docs/robots.md explains the messages."""

import json
import math
import sys
from typing import Any

Json = dict[str, Any]


def command(me: Json, enemies: list[Json]) -> Json:
    if not enemies or me["rounds"] == 0:
        return {"id": me["id"], "land": True, "debug": "going home"}
    enemy = min(enemies, key=lambda it: math.dist(it["position"], me["position"]))
    distance = math.dist(enemy["position"], me["position"])
    aim = {"at": enemy["position"]}
    if distance < 400:
        aim["fire_within_deg"] = 3
    return {"id": me["id"], "aim": aim, "attacking": enemy["id"], "debug": f"{distance:.0f} m to go"}


greeting = json.loads(sys.stdin.readline())
print(json.dumps({"protocol": 1}), flush=True)
for line in sys.stdin:
    seen = json.loads(line)
    enemies = [it for it in seen["contacts"] if not it["friend"]]
    commands = [command(me, enemies) for me in seen["own"]]
    print(json.dumps({"tick": seen["tick"], "commands": commands}), flush=True)
