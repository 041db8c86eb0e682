"""Holds its lead on the raw stick, and so keeps firing through a pass from which the autopilot would swerve."""

import math

from common import Json, Vector, ahead, distance, lead, run, towards

BULLET_MPS = 750
before: dict[int, Vector] = {}


def dot(one: Vector, other: Vector) -> float:
    return sum(a * b for a, b in zip(one, other))


def clamp(value: float, least: float = -1, most: float = 1) -> float:
    return max(least, min(most, value))


def command(me: Json, enemy: Json) -> Json:
    if me["position"][2] + 2.5 * min(0, me["velocity"][2]) < me["ground"] + 40:
        return lead(enemy)  # The autopilot pulls out.
    apart, turning = distance(me, enemy), ahead(me, enemy) < 0.8
    flight = apart / BULLET_MPS
    line = [r + (v - own) * flight for r, v, own in zip(towards(me, enemy), enemy["velocity"], me["velocity"])]
    aim = [it / max(math.hypot(*line), 1e-6) for it in line]
    drift = [10 * (b - a) for a, b in zip(before.get(me["id"], aim), aim)]
    before[me["id"]] = aim
    nose, up = me["forward"], me["up"]
    left = [up[i - 2] * nose[i - 1] - up[i - 1] * nose[i - 2] for i in range(3)]
    x, y, z = dot(aim, nose), dot(aim, left), dot(aim, up)
    rolling, dipping, yawing = map(math.radians, me["spin_deg_s"])
    off, margin = math.acos(clamp(x)), me["airspeed"] / me["stall_speed"]
    stick = {
        "roll": clamp(2.5 * math.atan2(-y, max(z, -0.5) + 0.05) - 0.3 * rolling),
        "pitch": clamp(50 * (z if x > 0 else 1) + 2 * dipping + 6 * dot(drift, up), -0.5, clamp(margin - 1.2, 0)),
        "yaw": clamp(2 * yawing - 40 * y - 6 * dot(drift, left)) if off < 0.5 else 0,
        "throttle": 0 if turning and margin > 2.4 else 1,
    }
    return {"stick": stick, "flaps": turning, "fire": apart < 1100 and off < 7 / max(apart, 1) + 0.004}


run(command)
