"""Opens the range, turns, and sprays head on."""

from common import Json, away_from, distance, lead, run

charging: dict[int, bool] = {}


def command(me: Json, enemy: Json) -> Json:
    apart = distance(me, enemy)
    charging[me["id"]] = apart > (250 if charging.get(me["id"]) else 1300)
    return lead(enemy, fire_within_deg=2 if apart < 1200 else 0) if charging[me["id"]] else away_from(me, enemy)


run(command)
