"""Parts of GitHub repositories, kept as archives in the assets folder."""

import hashlib
import io
import subprocess
import tarfile
import tempfile
from pathlib import Path
from typing import Any

import srsly

from spacy_propaganda.errors import InputError

from . import sources

Files = dict[str, bytes]  # by their paths in the repository


def declared() -> dict[str, dict[str, Any]]:
    archives: Any = srsly.read_yaml(sources.CORPUS / "archives.yml")
    return archives


def read(name: str) -> Files:
    path = _path(name, declared()[name], sources.assets())
    if not path.exists():
        raise InputError(
            f"{path} is missing. Fetch it: python -m scripts {sources.assets()} data.assets {name}"
        )
    return _unpack(path)


def fetch(name: str, archive: dict[str, Any], folder: Path) -> None:
    """Build the archive if the folder lacks it, and check it either way."""
    path = _path(name, archive, folder)
    if path.exists():
        _verify(archive, _unpack(path), str(path))
        return
    print(f"Fetching {name} from {archive['repository']}")
    files = _check_out(archive)
    _verify(archive, files, f"What was fetched for {name}")
    _pack(files, path)


def digest(files: Files) -> str:
    """Covers paths and bytes only, so that it does not depend on how they were packed."""
    lines = (f"{hashlib.sha256(files[path]).hexdigest()}  {path}\n" for path in sorted(files))
    return hashlib.sha256("".join(lines).encode()).hexdigest()


def _path(name: str, archive: dict[str, Any], folder: Path) -> Path:
    return folder / archive["folder"] / f"{name}.tar.xz"


def _verify(archive: dict[str, Any], files: Files, what: str) -> None:
    if (found := digest(files)) != archive["digest"]:
        raise InputError(
            f"{what} is not the declared part of {archive['repository']}: "
            f"its {len(files)} files have the digest {found}, not {archive['digest']}."
        )


def _check_out(archive: dict[str, Any]) -> Files:
    with tempfile.TemporaryDirectory() as folder:
        tree = Path(folder, "tree")
        tree.mkdir()

        def git(*arguments: str) -> None:
            # The user's settings must not convert line ends.
            options = ["-c", "core.autocrlf=false", "-c", "core.eol=lf"]
            places = [f"--git-dir={Path(folder, 'git')}", f"--work-tree={tree}"]
            command = ["git", *options, *places, *arguments]
            run = subprocess.run(command, cwd=tree, capture_output=True, text=True)
            if run.returncode:
                raise InputError(f"Could not fetch {archive['repository']}: {run.stderr.strip()}")

        git("init")
        git("remote", "add", "origin", archive["repository"])
        git("sparse-checkout", "set", "--no-cone", *archive["paths"])
        git("fetch", "--depth=1", "--filter=blob:none", "origin", archive["commit"])
        git("checkout", archive["commit"])
        files = (file for file in tree.rglob("*") if file.is_file())
        return {file.relative_to(tree).as_posix(): file.read_bytes() for file in files}


def _pack(files: Files, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f"{path.name}.part")
    with tarfile.open(unfinished, "w:xz") as tar:
        for name in sorted(files):
            member = tarfile.TarInfo(name)
            member.size = len(files[name])
            tar.addfile(member, io.BytesIO(files[name]))
    unfinished.rename(path)


def _unpack(path: Path) -> Files:
    try:
        with tarfile.open(path, "r|xz") as tar:
            files = {item.name: file.read() for item in tar if (file := tar.extractfile(item))}
    except tarfile.TarError as error:
        raise InputError(f"{path} is damaged ({error}). Delete it and fetch it again.") from None
    return dict(sorted(files.items()))
