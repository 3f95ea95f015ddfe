"""`python -m scripts ASSETS STEP [ARGUMENTS]` runs a step on the assets in that folder.

STEP is a module under scripts/, or `propaganda` for that command. An argument that starts with
`ASSETS/` is a path in the assets folder.
"""

import os
import runpy
import sys

from .data.sources import ASSETS_VARIABLE

if __name__ == "__main__":
    # project.yml quotes the folder, for its spaces. On Windows, spaCy hands those quotes on.
    assets = os.environ[ASSETS_VARIABLE] = sys.argv.pop(1).removeprefix("'").removesuffix("'")
    step = sys.argv.pop(1)
    sys.argv[1:] = [
        assets + argument.removeprefix("ASSETS") if argument.startswith("ASSETS/") else argument
        for argument in sys.argv[1:]
    ]
    module = "spacy_propaganda" if step == "propaganda" else f"scripts.{step}"
    runpy.run_module(module, run_name="__main__")
