"""Turns at its corner speed with the flaps down, and fires from far off."""

from common import FLAT_OUT, Json, ahead, distance, lead, run


def command(me: Json, enemy: Json) -> Json:
    turning = ahead(me, enemy) < 0.9
    speed = 2.4 * me["stall_speed"] if turning else FLAT_OUT
    return {**lead(enemy, speed=speed, fire_within_deg=2 if distance(me, enemy) < 900 else 0), "flaps": turning}


run(command)
