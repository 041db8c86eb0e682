"""Flies the policy that train_sb3.py made. PyTorch is slow to start, so give it time:

fachoda duel 'exec:python3 robot.py duel.zip' rookie --robot-timeout 60
"""

import sys

import fachoda
import torch
from stable_baselines3 import PPO

# The game flies a round on each core.
torch.set_num_threads(1)
model = PPO.load(sys.argv[1], device="cpu")
fachoda.run_robot(lambda observation: model.predict(observation, deterministic=True)[0], "Duel-v0")
