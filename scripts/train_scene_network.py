"""Build spellhelper/data/scene-network.npz. Needs PyTorch, and the fonts of `benchmarks.fonts`.

It goes on from the weights in the commit `BASE`, which this command built there from nothing.
That saves about an hour of one core.
"""

import argparse
import io
import random
import subprocess
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch

from scripts.training.scenes.grids import draw_game, draw_holed_game, draw_menu, draw_word_search
from scripts.training.scenes.samples import Kinds, Sample, draw_sample
from scripts.training.scenes.towers import draw_hemmed_tower, draw_tower
from spellhelper.vision.scene import REACH, UNIT, WEIGHTS, Holds, offsets

BASE = "7b49932"
SCENES: dict[range, Kinds] = {
    range(100_000, 126_000): {draw_tower: 65, draw_game: 18, draw_word_search: 14, draw_menu: 3},
    range(1500): {draw_hemmed_tower: 5, draw_holed_game: 4, draw_menu: 1},
}
"""By their seeds: the usual kinds of scene, and more of those that are hard to judge."""
CLOSE_UPS = 5
"""One scene in so many is looked at as in live play."""
BLOCKS, EPOCHS, BATCH = 5, 3, 16
MATRICES = ("quarter", "cell", "tell", "weigh", "add")
RATE, WARM_UP, MOMENTUM, DECAY, STEEPEST = 2.2e-3, 0.03, 0.95, 0.03, 40
WELL_WEIGHT, TOWER_WEIGHT = 0.25, 3
REPORTS = 20

Weights = dict[str, Any]


def base_weights() -> Weights:
    """The parameters, by the names under which `vision.scene` runs them."""
    command = ["git", "show", f"{BASE}:spellhelper/data/scene-network.npz"]
    stored = np.load(io.BytesIO(subprocess.run(command, capture_output=True, check=True).stdout))

    def stacked(name: str) -> Any:
        names = [name] if name in stored else [f"blocks.{n}.{name}" for n in range(BLOCKS)]
        return np.stack([stored[one] for one in names]).astype(np.float32)

    arrays = {"lines": np.stack([stacked("down"), stacked("across")[..., ::-1]])}
    for name in (*MATRICES, "last"):
        layer = name.replace("tell", "told")
        arrays[name] = stacked(f"{layer}.weight")
        arrays[f"{name}_bias"] = stacked(f"{layer}.bias")[..., None]
    # They know nothing yet of rare letters, wells or towers.
    arrays["cell"] = np.insert(arrays["cell"], -1, 0, axis=2)
    for name in ("last", "last_bias"):
        arrays[name] = np.pad(arrays[name], ((0, 0), (0, 2), (0, 0)))
    return {name: torch.from_numpy(array).requires_grad_() for name, array in arrays.items()}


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


def train(weights: Weights, samples: list[Sample]) -> None:
    rng, parameters = random.Random(0), list(weights.values())
    momenta = {name: torch.zeros_like(weights[name]) for name in MATRICES}
    others = [weights[name] for name in weights if name not in momenta]
    adam = torch.optim.AdamW(others, weight_decay=0, fused=True)
    batches = [batch for _ in range(EPOCHS) for batch in _batches(rng, samples)]
    steps, total = len(batches), 0.0
    for step, batch in enumerate(batches):
        loss = loss_of(weights, [one.varied(rng) for one in batch])
        for one in parameters:
            one.grad = None
        loss.backward()
        torch.nn.utils.clip_grad_norm_(parameters, STEEPEST, foreach=True)
        rate = RATE * min((step + 1) / steps / WARM_UP, 1 - step / steps)
        adam.param_groups[0]["lr"] = rate
        adam.step()
        for name, momentum in momenta.items():
            _muon_step(weights[name], momentum, rate)
        total += loss.item()
        if (step + 1) % (steps // REPORTS) == 0:
            print(f"step {step + 1} of {steps}: loss {total / (steps // REPORTS):.3f}", flush=True)
            total = 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    options = parser.parse_args()
    torch.manual_seed(0)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    drawn = (draw_sample(seed, kinds) for seeds, kinds in SCENES.items() for seed in seeds)
    samples = [
        one if n % CLOSE_UPS else one.close_up() for n, one in enumerate(filter(None, drawn))
    ]
    train(weights := base_weights(), samples)
    np.savez(options.out, **{name: one.data.half().numpy() for name, one in weights.items()})


if __name__ == "__main__":
    main()
