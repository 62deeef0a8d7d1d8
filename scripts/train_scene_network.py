"""Build spellhelper/data/scene-network.npz. Needs PyTorch, and the fonts of `benchmarks.fonts`."""

import argparse
import random
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch  # type: ignore[import-not-found, unused-ignore]

from scripts.training.scenes.samples import Sample, draw_sample
from scripts.training.sheets import UNLABELLED
from spellhelper.vision.scene import BLOCKS, REACH, UNIT, WEIGHTS, Holds, offsets

QUARTER_INPUTS, QUARTER_WIDTH, KNOWN, WIDTH = 128, 48, 2, 64
BATCH = 24
RATE, WARM_UP = 5e-3, 0.03
STEEPEST = 40
REPORTS = 20


def build() -> Any:
    """The parameters, by the names under which `vision.scene` runs them."""
    nn = torch.nn

    def block() -> Any:
        layers = nn.ModuleDict(
            {
                "told": nn.Linear(WIDTH, WIDTH),
                "weigh": nn.Linear(2 * WIDTH, WIDTH),
                "add": nn.Linear(WIDTH, WIDTH),
            }
        )
        nn.init.zeros_(layers["add"].weight)
        # At first, some channels look only at their neighbours and some along the whole line.
        reaches = torch.logspace(-0.2, 1.2, WIDTH // 2)[:, None]
        nearness = torch.exp(-abs(torch.arange(-REACH, REACH + 1)) / reaches) / reaches.sqrt()
        layers.down, layers.across = (
            nn.Parameter(torch.randn_like(nearness) * nearness) for _ in range(2)
        )
        return layers

    return nn.ModuleDict(
        {
            "quarter": nn.Linear(QUARTER_INPUTS, QUARTER_WIDTH),
            "cell": nn.Linear(4 * QUARTER_WIDTH + KNOWN, WIDTH),
            "blocks": nn.ModuleList(block() for _ in range(BLOCKS)),
            "last": nn.Linear(WIDTH, len(Holds)),
        }
    )


def run(model: Any, quarters: Any, known: Any) -> Any:
    """As `vision.scene.judge_scene`, for a batch and before its softmax."""

    def spread(weights: Any, length: int) -> Any:
        return torch.nn.functional.pad(weights, (0, 1))[:, offsets(length)]

    hidden = model.quarter(quarters).relu_()
    cells = model.cell(torch.cat([hidden.flatten(3), known], dim=3))
    rows, columns = known.shape[1:3]
    for block in model.blocks:
        down, across = block.told(cells).relu_().chunk(2, dim=3)
        down = torch.einsum("kij,njck->nick", spread(block.down, rows), down)
        across = torch.einsum("kij,nrjk->nrik", spread(block.across, columns), across)
        cells = cells + block.add(block.weigh(torch.cat([cells, down, across], dim=3)).relu_())
    return model.last(cells)


def _batches(rng: random.Random, samples: list[Sample], epoch: int) -> list[list[Sample]]:
    """Scenes of about one size go together, since what lies past their pictures is trimmed off."""
    mixed = [one.mirrored() if epoch % 2 else one for one in rng.sample(samples, len(samples))]
    mixed.sort(key=lambda one: [side // 3 for side in one.shown_size])
    starts = range(0, len(mixed) - BATCH, BATCH)
    return [mixed[start : start + BATCH] for start in rng.sample(starts, len(starts))]


def train(samples: list[Sample], epochs: int) -> Any:
    model, rng = build(), random.Random(0)
    matrices = {one for name, one in model.named_parameters() if name.endswith("weight")}
    matrices.remove(model["last"].weight)
    inner, outer = ([p for p in model.parameters() if (p in matrices) == way] for way in (1, 0))
    optimisers = [
        torch.optim.Muon(inner, RATE, weight_decay=0.03, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(outer, RATE, weight_decay=0, fused=True),
    ]
    batches = [batch for epoch in range(epochs) for batch in _batches(rng, samples, epoch)]
    steps, total = len(batches), 0.0
    for step, batch in enumerate(batches):
        size = np.max([one.shown_size for one in batch], axis=0)
        batch = [one.trimmed(*size) for one in batch]
        parts = zip(*((*one.scene.inputs(), one.labels) for one in batch), strict=True)
        quarters, known, labels = (torch.from_numpy(np.stack(part)) for part in parts)
        with torch.autocast("cpu", torch.bfloat16):
            scores = run(model, quarters.bfloat16().mul_(UNIT), known.bfloat16())
        loss = (
            torch.nn.functional.cross_entropy(
                scores.float().flatten(0, 2),
                labels.flatten().long(),
                ignore_index=UNLABELLED,
                reduction="sum",
            )
            / BATCH
        )
        model.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), STEEPEST, foreach=True)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = RATE * min(
                (step + 1) / steps / WARM_UP, 1 - step / steps
            )
            optimiser.step()
        total += loss.item()
        if (step + 1) % (steps // REPORTS) == 0:
            print(f"step {step + 1} of {steps}: loss {total / (steps // REPORTS):.3f}", flush=True)
            total = 0
    return model


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scenes", type=int, default=70_000)
    parser.add_argument("--epochs", type=int, default=4)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    options = parser.parse_args()
    torch.manual_seed(0)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    samples = list(filter(None, map(draw_sample, range(options.scenes))))
    weights = train(samples, options.epochs).state_dict()
    np.savez(options.out, **{name: array.half().numpy() for name, array in weights.items()})


if __name__ == "__main__":
    main()
