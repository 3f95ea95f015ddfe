"""`python -m scripts ASSETS STEP [ARGUMENTS]` runs a step on the assets in that folder."""

import os
import runpy
import sys

from .data.sources import ASSETS_VARIABLE

if __name__ == "__main__":
    os.environ[ASSETS_VARIABLE] = sys.argv.pop(1)
    runpy.run_module(f"scripts.{sys.argv.pop(1)}", run_name="__main__")
