"""Build spellhelper/data/rising-network.npz by self-play, in about five minutes of one core.

    python -m scripts.fit_rising

Each round plays games with the network so far, one turn deep, and fits it to their TD(lambda)
returns. A game keeps one hardness throughout, so nothing is learnt about how fast games harden.
"""

import argparse
from collections import Counter, deque
from itertools import chain, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from spellhelper.editions import RISING_START_ROWS, TOWER_BAG
from spellhelper.solver.jit import entry_point
from spellhelper.solver.lexicon import Lexicon
from spellhelper.solver.planner.kernels.encoding import EncodedTrie
from spellhelper.solver.planner.kernels.structs import Floats, Singles
from spellhelper.solver.planner.rising import wells
from spellhelper.solver.planner.rising.kernels import network as net
from spellhelper.solver.planner.rising.wells import Hardness, Weights
from spellhelper.solver.planner.strategy.words import encode_words
from spellhelper.solver.rules import make_rules
from spellhelper.words import embedded

WELLS = [
    *[("plus", 9, 13)] * 4,
    *[("classic", 8, 12)] * 2,
    ("classic", 9, 12),
    ("plus", 8, 12),
    ("plus", 8, 13),
    ("classic", 10, 15),
    ("plus", 7, 10),
]
"""The edition, width and ceiling of each."""
ROUNDS, ROUNDS_REMEMBERED = 10, 5
WELL_REPEATS, GAMES_A_WELL, TURNS_A_GAME, TURNS_TRIED = 6, 12, 70, 40
DISCOUNT, LAMBDA = 0.96, 0.8
LOSS = 1500
"""What self-play charges for losing, in points."""
EXPLORATION = 12
"""The noise on each turn's worth, in points."""
POINT_SCALE, POINT_WEIGHT = 100, 0.005
BATCH, STEPS, RATE = 192, 3500, 4e-3
INPUTS = net.WINDOW + 2

summarise = entry_point(net.summarise)


class Samples(NamedTuple):
    """Positions of one well, with the returns to fit."""

    features: Singles
    """By position and column, walls included."""
    hardness: Singles
    points: Singles
    losses: Singles
    """By position and column."""


class Games(NamedTuple):
    """Games in one well. The arrays are by step and game."""

    hardness: Hardness
    features: Singles
    scores: Floats
    rewards: Floats
    """A turn's score, less what the tiles that it clears usually score."""
    lost: Floats
    """By column as well: 1 where it ended the game."""


def letter_affinity(words: list[str]) -> Singles:
    """How much likelier two letters are to be neighbours in a word than on a board, tempered."""
    counts = np.zeros((net.FACE_MASK + 1, net.FACE_MASK + 1))
    for (a, b), count in Counter(pair for word in words for pair in pairwise(word.upper())).items():
        counts[net.FACES.index(a), net.FACES.index(b)] = count
    bag = [TOWER_BAG.get(face, 1) for face in net.FACES.ljust(len(counts))]
    shares = np.outer(bag, bag) / sum(TOWER_BAG.values()) ** 2
    return np.asarray(np.sqrt((counts + counts.T) / (2 * counts.sum()) / shares), np.float32)


def random_hardness(random: np.random.Generator) -> Hardness:
    """From plain rows to rows in which every letter is numbered, up to 7."""
    numbered = np.clip(random.uniform(-0.2, 1.3), 0, 1)
    lengths = random.dirichlet([3, 3, 3, 0.7])
    blanks = 0.03 + max(0.15 * numbered + random.normal(0, 0.05), 0)
    return Hardness(blanks, np.array([1 - numbered, *(numbered * lengths)]))


def inputs_of(features: Singles, hardness: Singles) -> Singles:
    """Each column's window of features, and the hardness."""
    flat = features.reshape(len(features), -1)
    windows = sliding_window_view(flat, net.WINDOW, axis=1)[:, :: net.FEATURES]
    extra = np.broadcast_to(hardness[:, None], (*windows.shape[:2], 2))
    return np.concatenate([windows, extra], axis=2)


def forward(weights: Weights, inputs: Singles) -> tuple[Singles, Singles, Singles]:
    """The hidden layer, each position's points, and each column's probability of losing."""
    hidden = np.maximum(inputs.reshape(-1, INPUTS) @ weights["weights"] + weights["bias"], 0)
    outputs = hidden @ weights["output_weights"] + weights["output_bias"]
    shares, logits = outputs.T.reshape(2, *inputs.shape[:2])
    return hidden, shares.sum(axis=1), 1 / (1 + np.exp(-logits.clip(-30, 30)))


def self_play(
    weights: Weights, trie: EncodedTrie, well: tuple[str, int, int], random: np.random.Generator
) -> Games:
    """Play games side by side, each afresh once lost."""
    (edition, width, ceiling), hardness = well, random_hardness(random)
    expander = wells.new_expander(width, make_rules(edition, "puzzle", ceiling), hardness, weights)
    shape = TURNS_A_GAME, GAMES_A_WELL
    features = np.zeros((*shape, width + 2 * net.REACH, net.FEATURES), np.float32)
    scores, rewards, lost = np.zeros(shape), np.zeros(shape), np.zeros((*shape, width))
    games, is_over = np.zeros(GAMES_A_WELL, wells.TURN), np.ones(GAMES_A_WELL, bool)
    for step in range(TURNS_A_GAME):
        games["position"][is_over] = games["gain"] = 0
        start = hardness.sample(random, is_over.sum(), width, RISING_START_ROWS)
        games["position"][is_over, :width, :RISING_START_ROWS] = start
        turns = wells.next_turns(expander, trie, games, TURNS_TRIED)
        worths = turns["gain"] + turns["points"] - LOSS * turns["risk"]
        turns = wells.best_for_each_parent(
            turns, worths + EXPLORATION * random.gumbel(size=len(turns))
        )
        alive = turns["parent"]
        is_over = ~np.isin(np.arange(GAMES_A_WELL), alive)
        lost[step, is_over] = games["position"][is_over, :width, ceiling - 2] != 0
        before = wells.usual_scores(expander, games)
        games[alive] = turns
        scores[step] = games["gain"]
        rewards[step] = scores[step] - (before - wells.usual_scores(expander, games))
        for game in alive:
            summarise(expander.network, games["position"][game])
            features[step, game].flat = expander.network.features
        games = wells.push_row(games, hardness.sample(random, GAMES_A_WELL, width))
    return Games(hardness, features, scores, rewards, lost)


def returns(weights: Weights, games: Games) -> Samples:
    """Work back through games to what each position went on to give, above the well's average."""
    hardness, features, _, rewards, lost = games
    rewards = rewards - rewards.mean()
    flat = features.reshape(-1, *features.shape[2:])
    told = np.tile(hardness.inputs, (len(flat), 1)).astype(np.float32)
    _, points, losses = forward(weights, inputs_of(flat, told))
    points, losses = points.reshape(rewards.shape), losses.reshape(lost.shape)
    to_points, to_losses, alive = points.copy(), losses.copy(), lost.sum(axis=2) == 0
    for step in range(len(rewards) - 1, 0, -1):
        later_points = LAMBDA * to_points[step] + (1 - LAMBDA) * points[step]
        later_losses = LAMBDA * to_losses[step] + (1 - LAMBDA) * losses[step]
        to_points[step - 1] = alive[step] * (rewards[step] + DISCOUNT * later_points)
        to_losses[step - 1] = lost[step] + alive[step, :, None] * DISCOUNT * later_losses
    alive[-1] = False
    fields = features[alive], told[alive.ravel()], to_points[alive], to_losses[alive]
    return Samples(*(field.astype(np.float32) for field in fields))


def fit(weights: Weights, samples: list[Samples], random: np.random.Generator) -> Weights:
    """Adam on squared error and cross-entropy, in standardised units and with mirrored boards."""
    by_width: dict[int, list[Samples]] = {}
    for one in samples:
        by_width.setdefault(one.losses.shape[1], []).append(one)
    groups = [Samples(*map(np.concatenate, zip(*same, strict=True))) for same in by_width.values()]
    sizes = np.array([len(group.points) for group in groups])
    seen = np.concatenate(
        [inputs_of(g.features[::50], g.hardness[::50]).reshape(-1, INPUTS) for g in groups]
    )
    mean, spread = seen.mean(axis=0), seen.std(axis=0)
    scale = np.array([POINT_SCALE / 4, 1], np.float32)

    fitted = {
        "weights": weights["weights"] * spread[:, None],
        "bias": weights["bias"] + mean @ weights["weights"],
        "output_weights": weights["output_weights"] / scale,
        "output_bias": weights["output_bias"] / scale,
    }
    moments = {name: np.zeros((2, *array.shape), np.float32) for name, array in fitted.items()}
    for step in range(1, STEPS + 1):
        group = groups[random.choice(len(groups), p=sizes / sizes.sum())]
        chosen = random.integers(len(group.points), size=BATCH)
        features, hardness, points, losses = (field[chosen] for field in group)
        if step % 2:
            features, losses = features[:, ::-1], losses[:, ::-1]
        inputs = (inputs_of(features, hardness) - mean) / spread
        hidden, guess, probability = forward(fitted, inputs)
        error = np.broadcast_to(((guess - points / scale[0]) * POINT_WEIGHT)[:, None], losses.shape)
        errors = np.stack([error, probability - losses], axis=2).reshape(-1, 2) / BATCH
        back = errors @ fitted["output_weights"].T * (hidden > 0)
        gradients = (
            inputs.reshape(-1, INPUTS).T @ back,
            back.sum(0),
            hidden.T @ errors,
            errors.sum(0),
        )
        rate = RATE * min(step / 200, 1 - step / STEPS)
        for (name, (first, second)), gradient in zip(moments.items(), gradients, strict=True):
            first += 0.1 * (gradient - first)
            second += max(0.01, 1 / step) * (gradient**2 - second)
            fitted[name] -= rate * first / (np.sqrt(second) + 1e-8)
    return {
        "affinity": weights["affinity"],
        "weights": fitted["weights"] / spread[:, None],
        "bias": fitted["bias"] - (mean / spread) @ fitted["weights"],
        "output_weights": fitted["output_weights"] * scale,
        "output_bias": fitted["output_bias"] * scale,
    }


def first_weights(words: list[str], random: np.random.Generator) -> Weights:
    """A network that thinks all positions alike, so that it plays long words and else waits."""
    weights = {
        "affinity": letter_affinity(words),
        "weights": random.normal(0, 0.02, (INPUTS, net.UNITS)),
        "bias": np.zeros(net.UNITS),
        "output_weights": np.zeros((net.UNITS, 2)),
        "output_bias": np.array([0, -5]),
    }
    return {name: np.asarray(array, np.float32) for name, array in weights.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit the rising player's value network.")
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    parser.add_argument("--out", type=Path, default=Path(str(wells.WEIGHTS_FILE)))
    options = parser.parse_args()
    lexicon = Lexicon.from_words(embedded.scowl_words(70))
    trie, random = encode_words(lexicon).trie, np.random.default_rng(0)
    weights = first_weights(lexicon.words, random)
    memory: deque[list[Games]] = deque(maxlen=ROUNDS_REMEMBERED)
    for number in range(options.rounds):
        played = [self_play(weights, trie, well, random) for well in WELLS * WELL_REPEATS]
        memory.append(played)
        later_half = chain(*list(memory)[-1 - number // 2 :])
        weights = fit(weights, [returns(weights, games) for games in later_half], random)
        score = np.mean([games.scores for games in played])
        lost = np.mean([games.lost.any(axis=2) for games in played])
        print(f"{score:.1f} points a row, and a loss every {1 / lost:.0f} rows", flush=True)
        np.savez_compressed(options.out, allow_pickle=False, **weights)


if __name__ == "__main__":
    main()
