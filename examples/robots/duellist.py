"""A robot that allows for its target's turn, does not overshoot, and breaks when it is in someone's sights."""

import json
import math
import sys
from typing import Any

Json = dict[str, Any]
Vector = list[float]

GUN_RANGE = 480
BREAK_RANGE = 450
TARGET_SIZE = 6


def towards(start: Vector, end: Vector) -> Vector:
    return [b - a for a, b in zip(start, end)]


def cosine(one: Vector, other: Vector) -> float:
    return sum(a * b for a, b in zip(one, other)) / max(math.hypot(*one) * math.hypot(*other), 1e-6)


def awkwardness(me: Json, enemy: Json) -> float:
    line = towards(me["position"], enemy["position"])
    return math.hypot(*line) + 400 * (1 - cosine(me["forward"], line))


def is_on_my_tail(me: Json, enemy: Json) -> bool:
    line = towards(enemy["position"], me["position"])
    return (
        math.hypot(*line) < BREAK_RANGE and cosine(enemy["forward"], line) > 0.97 and cosine(me["forward"], line) > 0.3
    )


def attack(me: Json, enemy: Json, acceleration: Vector) -> Json:
    line = towards(me["position"], enemy["position"])
    distance = math.hypot(*line)
    aim = {"at": enemy["position"], "velocity": enemy["velocity"], "acceleration": acceleration}
    if distance < GUN_RANGE:
        aim["fire_within_deg"] = math.degrees(math.atan2(TARGET_SIZE, distance)) + 0.3
    astern = cosine(me["forward"], line) > 0.8 and cosine(me["forward"], enemy["forward"]) > 0.6
    if astern:
        aim["speed"] = max(math.hypot(*enemy["velocity"]) + (distance - 150) / 4, 1.6 * me["stall_speed"])
    return {"aim": aim, "attacking": enemy["id"], "debug": "on its tail" if astern else "turning in"}


def command(me: Json, seen: Json, accelerations: dict[int, Vector]) -> Json:
    enemies = [it for it in seen["contacts"] if not it["friend"]]
    if not enemies or me["rounds"] == 0 or me["fuel"] < 0.2:
        return {"land": True, "debug": "going home"}
    for enemy in enemies:
        if is_on_my_tail(me, enemy):
            # Turning into it spoils its aim, and doing so uphill and downhill by turns spoils it more.
            east, north, up = enemy["position"]
            return {"aim": {"at": [east, north, up + 150 * math.sin(1.5 * seen["seconds"])]}, "debug": "breaking"}
    enemy = min(enemies, key=lambda it: awkwardness(me, it))
    return attack(me, enemy, accelerations.get(enemy["id"], [0, 0, 0]))


def main() -> None:
    sys.stdin.readline()
    print(json.dumps({"protocol": 1}), flush=True)
    before: dict[int, tuple[float, Vector]] = {}
    for line in sys.stdin:
        seen = json.loads(line)
        now = {it["id"]: (seen["seconds"], it["velocity"]) for it in seen["contacts"]}
        accelerations = {
            key: [change / (now[key][0] - before[key][0]) for change in towards(before[key][1], now[key][1])]
            for key in now.keys() & before.keys()
        }
        commands = [{"id": me["id"], **command(me, seen, accelerations)} for me in seen["own"]]
        print(json.dumps({"tick": seen["tick"], "commands": commands}), flush=True)
        before = now


if __name__ == "__main__":
    main()
