"""Trains a duellist against the rookie with stable-baselines3, and keeps it in duel.zip. robot.py flies that."""

import argparse
import time

from fachoda.sb3 import VecEnv
from stable_baselines3 import PPO
from stable_baselines3.common.logger import configure
from stable_baselines3.common.vec_env import VecMonitor

ENVS, STEPS = 256, 128

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--minutes", type=float, default=12)
parser.add_argument("--seed", type=int, default=1)
args = parser.parse_args()

started, limit_s = time.monotonic(), 60 * args.minutes
model = PPO(
    "MlpPolicy",
    VecMonitor(VecEnv("Duel-v0", num_envs=ENVS, skill="rookie")),
    n_steps=STEPS,
    batch_size=2048,
    n_epochs=4,
    # It falls to nothing as the time runs out.
    learning_rate=lambda _: 1e-3 * max(0, 1 - (time.monotonic() - started) / limit_s),
    policy_kwargs={"log_std_init": -1},
    stats_window_size=500,
    seed=args.seed,
    device="cpu",
)
# The learning curve is rollout/success_rate in duel-log/progress.csv.
model.set_logger(configure("duel-log", ["stdout", "csv"]))
model.learn(10**12, callback=lambda *_: time.monotonic() - started < limit_s)
model.save("duel.zip")
