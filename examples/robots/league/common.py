"""What the league's robots share: the protocol, and a little geometry."""

import json
import math
import sys
from collections.abc import Callable
from typing import Any

Json = dict[str, Any]
Vector = list[float]

FLAT_OUT = 1000


def towards(start: Json, end: Json) -> Vector:
    return [b - a for a, b in zip(start["position"], end["position"])]


def distance(one: Json, other: Json) -> float:
    return math.hypot(*towards(one, other))


def ahead(me: Json, other: Json) -> float:
    """The cosine of the angle from the nose to the other aircraft."""
    line: float = sum(a * b for a, b in zip(me["forward"], towards(me, other)))
    return line / max(distance(me, other), 1e-6)


def away_from(me: Json, enemy: Json) -> Json:
    east, north, _ = towards(enemy, me)
    heading = math.degrees(math.atan2(east, north))
    return {"course": {"heading_deg": heading, "height": me["position"][2], "speed": FLAT_OUT}}


def lead(enemy: Json, **more: Any) -> Json:
    return {"aim": {"at": enemy["position"], "velocity": enemy["velocity"], **more}}


def run(command: Callable[[Json, Json], Json]) -> None:
    """Flies each aircraft against its nearest enemy, which is given with its `acceleration`."""
    sys.stdin.readline()
    print(json.dumps({"protocol": 1}), flush=True)
    before: dict[int, Vector] = {}
    for line in sys.stdin:
        seen = json.loads(line)
        enemies = [it for it in seen["contacts"] if not it["friend"]]
        for it in enemies:
            it["acceleration"] = [10 * (b - a) for a, b in zip(before.get(it["id"], it["velocity"]), it["velocity"])]
        before = {it["id"]: it["velocity"] for it in enemies}
        commands = [
            {"id": me["id"], **command(me, min(enemies, key=lambda it: distance(me, it)))}
            for me in seen["own"]
            if enemies
        ]
        print(json.dumps({"tick": seen["tick"], "commands": commands}), flush=True)
