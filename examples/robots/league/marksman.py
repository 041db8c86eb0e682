"""Turns tighter than the turner, allows for its target's turn, and fires only when it would hit."""

import math

from common import FLAT_OUT, Json, ahead, distance, lead, run


def command(me: Json, enemy: Json) -> Json:
    turning, apart = ahead(me, enemy) < 0.8, distance(me, enemy)
    within = math.degrees(math.atan2(6, apart)) + 0.3 if apart < 900 else 0
    speed = 2 * me["stall_speed"] if turning else FLAT_OUT
    return {**lead(enemy, acceleration=enemy["acceleration"], speed=speed, fire_within_deg=within), "flaps": turning}


run(command)
