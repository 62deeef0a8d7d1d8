"""Build spellhelper/data/scene-network.npz. Needs PyTorch and the fonts of `benchmarks.fonts`."""

import argparse
import random
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
import torch

from scripts.training.scenes.grids import (
    draw_cropped_word_search,
    draw_game,
    draw_holed_game,
    draw_menu,
    draw_word_search,
)
from scripts.training.scenes.samples import Kinds, Sample, draw_sample
from scripts.training.scenes.towers import (
    draw_hemmed_tower,
    draw_phone_tower,
    draw_tower,
    draw_twin_towers,
)
from spellhelper.vision.scene import DETAIL, REACH, UNIT, WEIGHTS, Holds, offsets


class Stage(NamedTuple):
    scenes: dict[range, Kinds]
    """By their seeds."""
    epochs: int
    rate: float
    reach: int = REACH
    """Along a row. Far weights learn the drawn scenes' width, and then misjudge wider grids."""


USUAL: Kinds = {draw_tower: 65, draw_game: 18, draw_word_search: 14, draw_menu: 3}
HARD: Kinds = {draw_hemmed_tower: 5, draw_holed_game: 4, draw_menu: 1}
EDGES: Kinds = {draw_phone_tower: 5, draw_twin_towers: 3, draw_cropped_word_search: 2}
FIRST = Stage({range(100_000, 190_000): USUAL, range(8000): HARD}, epochs=11, rate=2.2e-3)
REFINING = Stage(
    {range(200_000, 213_000): USUAL, range(8000, 9000): HARD, range(10_000, 16_000): EDGES},
    epochs=3,
    rate=4e-4,
    reach=12,
)
"""It is short, so a new kind of scene is best added here."""
CLOSE_UPS = 5
"""One scene in so many is looked at as in live play."""
BATCH = 16
BLOCKS, WIDTH, QUARTER_WIDTH = 5, 64, 48
SHAPES = {
    "quarter": (1, QUARTER_WIDTH, 8 * (DETAIL // 2) ** 2),
    "cell": (1, WIDTH, 4 * QUARTER_WIDTH + 3),
    "tell": (BLOCKS, WIDTH, WIDTH),
    "weigh": (BLOCKS, WIDTH, 2 * WIDTH),
    "add": (BLOCKS, WIDTH, WIDTH),
    "last": (1, len(Holds) + 2, WIDTH),
}
"""Of each layer: how many blocks have one, its outputs and its inputs."""
MATRICES = ("quarter", "cell", "tell", "weigh", "add")
WARM_UP, MOMENTUM, DECAY, STEEPEST = 0.03, 0.95, 0.03, 40
WELL_WEIGHT, TOWER_WEIGHT = 0.25, 3
REPORTS = 20

Weights = dict[str, Any]


def first_weights() -> Weights:
    """Random parameters, by the names under which `vision.scene` runs them."""
    nearness = 1 / (1 + torch.arange(-REACH, REACH + 1).abs())
    weights = {"lines": torch.randn(2, BLOCKS, WIDTH // 2, 2 * REACH + 1) * (0.05 + nearness / 2)}
    for name, shape in SHAPES.items():
        gain = 0.25 if name in ("add", "last") else 1  # So each block starts by changing little.
        weights[name] = torch.randn(shape) * gain / shape[2] ** 0.5
        weights[f"{name}_bias"] = torch.zeros(*shape[:2], 1)
    return weights


def run(weights: Weights, quarters: Any, known: Any) -> Any:
    """The scores of `vision.scene.judge_scene`, for inputs indexed by row, scene and column."""
    rows, _, columns = known.shape[:3]
    layers = {name: weights[name].unbind() for name in weights}

    def dense(name: str, values: Any, block: int = 0) -> Any:
        return torch.addmm(layers[f"{name}_bias"][block], layers[name][block], values)

    def lines(way: int, length: int) -> Any:
        padded = torch.nn.functional.pad(layers["lines"][way], (0, 1))
        picks = torch.eye(2 * REACH + 2)[:, offsets(length).ravel()]
        return (padded @ picks).unflatten(-1, (length, length)).unbind()

    hidden = [
        dense("quarter", part.flatten(0, 2).float().mul_(UNIT).T).relu_()
        for part in quarters.unbind(3)
    ]
    cells = dense("cell", torch.cat([*hidden, known.flatten(0, 2).T.float()]))
    for block, (down, across) in enumerate(zip(lines(0, rows), lines(1, columns), strict=True)):
        first, second = dense("tell", cells, block).relu_().chunk(2)
        first = torch.bmm(down, first.view(len(first), rows, -1))
        second = torch.bmm(second.view(len(second), -1, columns), across)
        heard = torch.cat([cells, first.flatten(1), second.flatten(1)])
        cells = cells + dense("add", dense("weigh", heard, block).relu_(), block)
    return dense("last", cells)


def loss_of(weights: Weights, batch: list[Sample]) -> Any:
    size = np.max([one.size for one in batch], axis=0)
    batch = [one.trimmed(*size) for one in batch]
    parts = zip(*((*one.scene.inputs(), one.labels) for one in batch), strict=True)
    quarters, known, labels = (torch.from_numpy(np.stack(part, axis=1)) for part in parts)
    holds, weight, well, tower = labels.flatten(0, 2).T.float()
    scores = run(weights, quarters, known)
    entropy = torch.nn.functional.binary_cross_entropy_with_logits
    letters = (labels[..., 0] == Holds.LETTER).float()
    shares = (letters / letters.sum(dim=(0, 2), keepdim=True).clamp(min=1)).flatten()
    chosen = scores[: len(Holds)].log_softmax(0).gather(0, holds.long()[None])[0]
    total = WELL_WEIGHT * entropy(scores[-2], well, weight, reduction="sum")
    total += TOWER_WEIGHT * entropy(scores[-1], tower, shares, reduction="sum")
    return (total - chosen @ weight) / len(batch)


def _batches(rng: random.Random, samples: list[Sample]) -> list[list[Sample]]:
    """One epoch. Scenes of about one size go together, so that little is run on padding."""
    mixed = sorted(rng.sample(samples, len(samples)), key=lambda one: [n // 2 for n in one.size])
    starts = range(0, len(mixed) - BATCH, BATCH)
    return [mixed[start : start + BATCH] for start in rng.sample(starts, len(starts))]


def _muon_step(matrices: Any, momentum: Any, rate: float) -> None:
    """As `torch.optim.Muon`, whose 16-bit sums take longer than the network on most processors."""
    momentum.lerp_(matrices.grad, 1 - MOMENTUM)
    step = matrices.grad.lerp(momentum, MOMENTUM)
    step /= step.norm(dim=(1, 2), keepdim=True) + 1e-7
    for _ in range(5):
        gram = step @ step.mT
        step = 3.4445 * step + (2.0315 * gram @ gram - 4.775 * gram) @ step
    matrices.data.mul_(1 - rate * DECAY).sub_(step, alpha=rate * 0.2 * step.shape[2] ** 0.5)


def train(start: Weights, stage: Stage) -> Weights:
    """Gives arrays, as they are stored."""
    weights = {name: torch.as_tensor(one).float().requires_grad_() for name, one in start.items()}
    drawn = (draw_sample(seed, kinds) for seeds, kinds in stage.scenes.items() for seed in seeds)
    samples = [
        one if n % CLOSE_UPS else one.close_up() for n, one in enumerate(filter(None, drawn))
    ]
    rng, parameters = random.Random(0), list(weights.values())
    momenta = {name: torch.zeros_like(weights[name]) for name in MATRICES}
    others = [weights[name] for name in weights if name not in momenta]
    adam = torch.optim.AdamW(others, weight_decay=0, fused=True)
    batches = [batch for _ in range(stage.epochs) for batch in _batches(rng, samples)]
    too_far = torch.arange(-REACH, REACH + 1).abs() > stage.reach
    steps, total = len(batches), 0.0
    for step, batch in enumerate(batches):
        loss = loss_of(weights, [one.varied(rng) for one in batch])
        for one in parameters:
            one.grad = None
        loss.backward()
        torch.nn.utils.clip_grad_norm_(parameters, STEEPEST, foreach=True)
        rate = stage.rate * min((step + 1) / steps / WARM_UP, 1 - step / steps)
        adam.param_groups[0]["lr"] = rate
        adam.step()
        for name, momentum in momenta.items():
            _muon_step(weights[name], momentum, rate)
        weights["lines"].data[1, ..., too_far] = 0
        total += loss.item()
        if (step + 1) % (steps // REPORTS) == 0:
            print(f"step {step + 1} of {steps}: loss {total / (steps // REPORTS):.3f}", flush=True)
            total = 0
    return {name: one.data.half().numpy() for name, one in weights.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    parser.add_argument("--first", type=Path, help="keeps the first stage's weights for reuse")
    options = parser.parse_args()
    torch.manual_seed(0)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    is_kept = options.first and options.first.exists()
    first = dict(np.load(options.first)) if is_kept else train(first_weights(), FIRST)
    if options.first:
        np.savez(options.first, **first)
    np.savez(options.out, **train(first, REFINING))


if __name__ == "__main__":
    main()
