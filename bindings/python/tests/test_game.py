"""From an environment to the game: robots, pictures and recordings."""

import json
import shlex
import subprocess
import sys

import fachoda
import numpy as np
import pytest

ROBOT = """
import json, sys
import fachoda, numpy as np
sys.path.insert(0, sys.argv[1])
from test_game import chase

seen = []
def policy(observation):
    print("what a policy prints is no answer")
    seen.append(observation)
    return chase(observation)

last = fachoda.run_robot(policy, sys.argv[3])
np.savez(sys.argv[2], seen=seen, outcome=last["outcome"], events=json.dumps(last["events"]), hits=last["score"]["hits"])
"""


def chase(observation):
    """Goes where the flight director says, and fires when that is near the nose."""
    steer = observation[19:21]
    return [*steer, 0.3, 0.15 - np.hypot(*steer)]


def game(*words, code=0):
    done = subprocess.run([sys.executable, "-m", "fachoda", *map(str, words)], capture_output=True, check=False)
    assert done.returncode == code, done.stderr
    return done.stdout


def robot(request, path, task):
    return shlex.join([sys.executable, "-c", ROBOT, str(request.path.parent), str(path), task])


@pytest.mark.parametrize(
    ("number", "keywords"),
    [(1, {}), (4, {"start": "offensive"}), (3_000_000_000, {"sensing": "pilot", "realism": "full", "plane": 3})],
    ids=str,
)
def test_a_robot_gets_the_very_observations_of_the_episode(number, keywords, request, tmp_path):
    flags = [f"--{name}={value}" for name, value in keywords.items()]
    entrant = "exec:" + robot(request, tmp_path / "seen.npz", "Fachoda/Duel-v0")
    duel = json.loads(
        game("duel", entrant, "veteran", "--seed=7", "--round", number, "--robot-timeout=60", "--json", *flags)
    )
    told = np.load(tmp_path / "seen.npz")

    env = fachoda.Env(skill="veteran", land_seed=7, **keywords)
    seen, hits, info = [env.reset(options={"round": number})[0]], 0, {}
    while "outcome" not in info:
        observation, _, _, _, info = env.step(chase(seen[-1]))
        seen.append(observation)
        hits += info["reward_terms"]["hit"] / env.reward_weights["hit"]
    assert np.array_equal(told["seen"], seen[:-1])
    assert told["hits"] == round(hits)
    assert told["outcome"] == info["outcome"].replace("undecided", "draw")
    assert duel["wins"] == [info["outcome"] == "won", info["outcome"] == "lost"]


def test_a_policy_flies_a_squadron_in_any_battle(request, tmp_path):
    command = robot(request, tmp_path / "seen.npz", "Melee-v0")
    battle = ["--killemall", "--drone=12", "--skill=rookie", "--seconds=60", "--squadron=3", "--robot-timeout=60"]
    [counts] = json.loads(game("soak", *battle, "--json", "--robot", command))["robots"]
    told = np.load(tmp_path / "seen.npz")
    assert counts["hits"] == told["hits"] > 0
    assert (len(counts["ids"]), told["seen"].shape[1]) == (3, len(fachoda.Env("Melee-v0").observation_fields))


@pytest.mark.parametrize("task", fachoda.TASKS)
def test_an_episode_is_drawn_and_kept_as_a_recording(task, tmp_path):
    def fly(draws_every_step):
        env = fachoda.Env(task, render_mode="rgb_array", width=160, height=90, seconds=3)
        env.reset(seed=2)
        first = env.render()
        for _ in range(30):
            env.step([0.4, *np.ones(len(env.action_fields) - 1) * 0.1])
            if draws_every_step:
                env.render()
        return env, first, env.render()

    env, first, last = fly(False)
    assert (last.shape, last.dtype) == ((90, 160, 3), np.uint8)
    assert len(np.unique(last.reshape(-1, 3), axis=0)) > 500
    assert not np.array_equal(first, last)
    assert np.array_equal(last, fly(True)[2])

    env.reset()
    env.save_recording(tmp_path / "kept.rec")
    game("check", tmp_path / "kept.rec")
    assert game("shot", "--replay", tmp_path / "kept.rec", "--at=3", "--x=160", "-o", "-").startswith(b"\x89PNG")
    assert b"policy" in game("export", tmp_path / "kept.rec", "-o", "-")


def test_a_recording_replaces_no_other_kind_of_file(tmp_path):
    envs = fachoda.VectorEnv(2)
    envs.reset(seed=1)
    envs.step(np.zeros((2, 4)))
    (tmp_path / "model.zip").write_text("weeks of training")
    for path in [tmp_path / "model.zip", tmp_path / "no" / "folder.rec"]:
        with pytest.raises(OSError, match=path.name):
            envs.save_recording(path, 1)
    assert (tmp_path / "model.zip").read_text() == "weeks of training"
    game("soak", "--no-such-flag", code=2)
