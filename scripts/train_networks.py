"""Build spellhelper/data/networks.npz. Needs PyTorch, and the fonts of `benchmarks.fonts`."""

import argparse
import itertools
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch

from scripts.training.sheets import UNLABELLED, Sheet
from spellhelper.vision.network import HEADS, STRIDES, WEIGHTS
from spellhelper.vision.patches import Floats, Indices

DEPTHS = {"glyph": (16, 32, 48, 64), "corner": (12, 16, 32, 48)}
HIDDEN = 128
BATCH = 128
CORNER_EPOCHS = 3


def build(network: str, side: int) -> Any:
    layers, depth = [], 1
    for deeper, stride in zip(DEPTHS[network], STRIDES[network], strict=True):
        size = 5 if depth == 1 else 3
        convolution = torch.nn.Conv2d(depth, deeper, size, stride, size // 2, bias=False)
        layers += [convolution, torch.nn.BatchNorm2d(deeper), torch.nn.ReLU(inplace=True)]
        depth, side = deeper, side // stride
    hidden = torch.nn.Linear(depth * side * side, HIDDEN)
    last = torch.nn.Linear(HIDDEN, sum(HEADS[network]))
    model = torch.nn.Sequential(*layers, torch.nn.Flatten(), hidden, torch.nn.ReLU(), last)
    return model.to(memory_format=torch.channels_last)


def train(network: str, ink: Floats, labels: Indices, epochs: int) -> Any:
    model = build(network, ink.shape[1])
    inputs, targets = torch.from_numpy(ink)[:, None], torch.from_numpy(labels)
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    steps = len(ink) // BATCH
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, epochs * steps, pct_start=0.15)
    for epoch in range(epochs):
        total = 0.0
        for batch in torch.randperm(len(ink))[: steps * BATCH].view(steps, BATCH):
            with torch.autocast("cpu", torch.bfloat16):
                scores = model(inputs[batch].bfloat16())
            heads = scores.float().split(HEADS[network], dim=1)
            loss: Any = sum(
                torch.nn.functional.cross_entropy(head, target, ignore_index=UNLABELLED)
                for head, target in zip(heads, targets[batch].T, strict=True)
            )
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
            total += loss.item()
        print(f"{network}, epoch {epoch + 1}: loss {total / steps:.4f}", flush=True)
    return model.eval()


def export(network: str, model: Any) -> dict[str, Any]:
    """The weights in the order that `vision.network` runs them, with the norms folded in."""
    layers = []
    for first, second in itertools.pairwise(model):
        if isinstance(first, torch.nn.Conv2d):
            fused = torch.nn.utils.fuse_conv_bn_eval(first, second)
            layers.append((fused.weight.permute(2, 3, 1, 0), fused.bias))
    hidden, last = model[-3], model[-1]
    by_place = hidden.weight.view(HIDDEN, DEPTHS[network][-1], -1).permute(2, 1, 0)
    layers += [(by_place.reshape(-1, HIDDEN), hidden.bias), (last.weight.T, last.bias)]
    arrays = {}
    for number, (weight, bias) in enumerate(layers):
        arrays[f"{network}.{number}.weight"] = weight.detach().contiguous().half().numpy()
        arrays[f"{network}.{number}.bias"] = bias.detach().numpy()
    return arrays


def draw_samples(sheets: int) -> tuple[Floats, Floats, Indices]:
    glyphs, corners, labels = [], [], []
    for seed in range(sheets):
        samples = Sheet(seed).samples()
        glyphs.append(samples.glyphs.astype(np.float16))
        corners.append(samples.corners.astype(np.float16))
        labels.append(samples.labels)
    return np.concatenate(glyphs), np.concatenate(corners), np.concatenate(labels)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sheets", type=int, default=30000)
    parser.add_argument("--epochs", type=int, default=7)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    options = parser.parse_args()
    torch.manual_seed(0)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    glyphs, corners, labels = draw_samples(options.sheets)
    cornered = labels[:, -1] != UNLABELLED
    glyph = train("glyph", glyphs, labels[:, :-1], options.epochs)
    corner = train("corner", corners[cornered], labels[cornered, -1:], CORNER_EPOCHS)
    np.savez(options.out, **export("glyph", glyph), **export("corner", corner))


if __name__ == "__main__":
    main()
