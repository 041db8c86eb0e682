"""Trains a duellist with RLlib, on the Ray cluster that this machine is in, or else on this machine alone."""

import argparse
from pathlib import Path

import ray
from ray.rllib.algorithms.ppo import PPOConfig
from ray.rllib.core.rl_module.default_model_config import DefaultModelConfig

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--iterations", type=int, default=400)
args = parser.parse_args()

ray.init()
config = (
    PPOConfig()
    # The prefix has each worker import the package, which must be installed on every node.
    .environment("fachoda:Fachoda/Duel-v0", env_config={"skill": "rookie"})
    # One core is left for learning.
    .env_runners(
        num_env_runners=int(ray.cluster_resources()["CPU"]) - 1,
        num_envs_per_env_runner=32,
        gym_env_vectorize_mode="vector_entry_point",
    )
    .rl_module(model_config=DefaultModelConfig(fcnet_hiddens=[64, 64], vf_share_layers=False))
    .training(train_batch_size_per_learner=16384, minibatch_size=1024, num_epochs=4, lr=1e-3, lambda_=0.95)
)
algorithm = config.build_algo()
for _ in range(args.iterations):
    sampled = algorithm.train()["env_runners"]
    steps, mean = sampled["num_env_steps_sampled_lifetime"], sampled.get("episode_return_mean", float("nan"))
    print(f"{steps:10,.0f} steps: the mean return is {mean:.2f}", flush=True)
print("Kept in", algorithm.save_to_path(Path("duel-rllib").resolve()))
