"""Where the benchmarks find their real data, and how they report."""

from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"
SCREENSHOTS = SHARED / "screenshots"
IMAGES = ROOT / "docs/images"


def verdict(name: str, figure: str, target: str, met: bool) -> None:
    print(f"{name:44} {figure} (target: {target}) {'met' if met else 'MISSED'}", flush=True)
