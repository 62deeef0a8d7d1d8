"""The open fonts that the glyph networks learn from, and those kept back to test them.

All are Fontsource packages. Running this module installs them with npm, outside the project.
"""

import os
import shutil
import subprocess
from pathlib import Path

import platformdirs

TRAINING = """
    poppins josefin-sans raleway poiret-one jost league-spartan montserrat quicksand comfortaa
    nunito lato open-sans roboto inter libre-franklin barlow oswald rubik fira-sans dejavu-sans
    arimo tinos cousine courier-prime roboto-slab merriweather roboto-condensed ubuntu comic-neue
    fredoka dosis exo-2 didact-gothic source-code-pro pt-serif lexend carlito alegreya-sans
""".split()  # noqa: SIM905
PRINT = """
    libre-baskerville eb-garamond libre-caslon-text playfair-display lora bitter crimson-text
    old-standard-tt gelasio noto-serif arvo domine besley cutive andika patrick-hand short-stack
    baloo-2 archivo-black space-mono
""".split()  # noqa: SIM905
"""More to learn from, as in puzzle books and other games. No tower is drawn in them."""
UNSEEN = """
    kumbh-sans outfit urbanist figtree mulish work-sans karla cabin manrope red-hat-display
    ibm-plex-sans questrial
""".split()  # noqa: SIM905
"""No network learns from these. Rules of layout and colour were mended on boards drawn in them."""

FOLDER = Path(os.environ.get("SPELLHELPER_FONTS") or platformdirs.user_cache_path("fontsource"))


def font_files(family: str, weights: range = range(100, 900, 100)) -> list[Path]:
    """A family's upright styles, among the given weights."""
    folder = FOLDER / "node_modules" / "@fontsource" / family / "files"
    if not folder.is_dir():
        raise SystemExit(f"The font {family} is missing: run `python -m benchmarks.fonts`.")
    paths = (folder / f"{family}-latin-{weight}-normal.woff" for weight in weights)
    return [path for path in paths if path.exists()]


def main() -> None:
    npm = shutil.which("npm")
    if npm is None:
        raise SystemExit("npm is missing: install Node.js.")
    FOLDER.mkdir(parents=True, exist_ok=True)
    packages = [f"@fontsource/{family}@5" for family in TRAINING + PRINT + UNSEEN]
    subprocess.run([npm, "install", "--ignore-scripts", "--prefix", FOLDER, *packages], check=True)


if __name__ == "__main__":
    main()
