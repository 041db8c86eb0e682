"""Only runs away."""

from common import away_from, run

run(away_from)
