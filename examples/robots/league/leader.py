"""The starter, aiming where its enemy will be."""

from common import Json, distance, lead, run


def command(me: Json, enemy: Json) -> Json:
    return lead(enemy, fire_within_deg=3 if distance(me, enemy) < 400 else 0)


run(command)
