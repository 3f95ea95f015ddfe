"""Fetch the declared assets, and refuse any that is not what it should be.

`spacy project assets` exits with 0 on a wrong checksum or a failed download, so we check.
"""

import hashlib
import urllib.request
from pathlib import Path
from typing import Annotated, Any

import srsly
import typer

from spacy_propaganda.errors import InputError
from spacy_propaganda.formats.annotations.ptc import read_ptc

from . import archives, sources

PROJECT = Path(__file__).parents[2] / "project.yml"
PTC_COUNTS = (371, 6129)  # articles and spans; copies of the archive differ in their packing


def main(
    names: Annotated[list[str] | None, typer.Argument(help="Fetch only these archives.")] = None,
    every_archive: Annotated[bool, typer.Option("--archives", help="And every archive.")] = False,
) -> None:
    """Fetch the files of project.yml, or archives of corpus/archives.yml."""
    known = archives.declared()
    try:
        if unknown := sorted(set(names or ()) - known.keys()):
            raise InputError(f"There is no archive {unknown[0]}; there are {', '.join(known)}.")
        for asset in [] if names else declared():
            fetch(asset, sources.assets())
        for name in known if every_archive else names or ():
            archives.fetch(name, known[name], sources.assets())
    except (InputError, OSError) as error:
        raise SystemExit(f"Error: {error}") from None
    print(f"The assets asked for are in {sources.assets()}, as declared.")


def declared() -> list[dict[str, Any]]:
    project: Any = srsly.read_yaml(PROJECT)
    return project["assets"]


def fetch(asset: dict[str, Any], folder: Path) -> None:
    path = folder / asset["dest"].removeprefix("${vars.assets}/")
    if path.exists():
        verify(asset, path)
        return
    print(f"Downloading {asset['url']}")
    path.parent.mkdir(parents=True, exist_ok=True)
    unchecked = path.with_name(f"{path.name}.part")
    urllib.request.urlretrieve(asset["url"], unchecked)
    verify(asset, unchecked)
    unchecked.rename(path)


def verify(asset: dict[str, Any], path: Path) -> None:
    found: object
    if "checksum" in asset:
        found, expected = hashlib.md5(path.read_bytes()).hexdigest(), asset["checksum"]
    else:
        articles = read_ptc(path, parts=["train"])
        found, expected = (len(articles), sum(len(a.spans) for a in articles)), PTC_COUNTS
    if found != expected:
        raise InputError(f"{path} is not the file at {asset['url']}: {found}, not {expected}.")


if __name__ == "__main__":
    typer.run(main)
