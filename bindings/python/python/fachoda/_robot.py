"""A trained policy as a robot. The game works out its observations, with the code that the environments use."""

import json
import sys
from collections.abc import Callable
from contextlib import redirect_stdout

import numpy as np
from numpy.typing import ArrayLike

from ._common import Actions, Floats, Info


def run_robot(policy: Callable[[Floats], ArrayLike], task: str = "Duel-v0", *, actions: Actions = "autopilot") -> Info:
    """Flies by `policy` over standard input and output until the battle ends, and returns any outcome's line.

    `task` and `actions` are those that it was trained on. The script that calls this is a robot, for
    `fachoda duel 'exec:python3 script.py' rookie`.
    """
    game = sys.stdout

    def say(message: Info) -> None:
        print(json.dumps(message), file=game, flush=True)

    def command(own: Info) -> Info:
        if "observation" not in own:
            raise RuntimeError("this version of the game cannot fly a policy: use a later one, or `python -m fachoda`")
        given = policy(np.array(own["observation"], np.float32))
        try:
            action = np.asarray(given, np.float32)
        except (TypeError, ValueError):
            action = None
        if action is None or action.ndim != 1 or not np.isfinite(action).all():
            raise ValueError(f"the policy gave {given!r}, and an action is one row of finite numbers")
        return {"id": own["id"], "action": action.clip(-1, 1).tolist()}

    sys.stdin.readline()
    say({"protocol": 1, "results": True, "learner": {"task": task.removeprefix("Fachoda/"), "actions": actions}})
    # The game would take whatever the policy prints for an answer.
    with redirect_stdout(sys.stderr):
        for line in sys.stdin:
            seen: Info = json.loads(line)
            if "outcome" in seen:
                return seen
            say({"tick": seen["tick"], "commands": [command(own) for own in seen["own"]]})
    return {}
