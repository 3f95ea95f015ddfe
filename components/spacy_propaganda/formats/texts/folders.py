"""Which files a run reads, what they are called, and which it passes over."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from ...errors import InputError
from ..rows import listed
from .documents import DOCUMENTS, INSTALL_HINT, can_read
from .files import ending
from .kinds import READABLE, ReadOptions, is_readable
from .own_files import is_journal, own_files

# Why files are passed over. Each follows "3 files".
OTHER_KINDS = "of other kinds"
OWN = "with earlier results or reports"
NO_EXTRA = f"in need of the documents extra ({INSTALL_HINT})"
REPEATED = "already reached by another path"
PAGE_PARTS = "with the parts of saved web pages"


class Inventory:
    def __init__(self, paths: Sequence[Path], options: ReadOptions) -> None:
        self.is_lone_file = len(paths) == 1 and paths[0].is_file()
        self.files: dict[Path, str] = {}  # with the names that they have in ids
        self.passed_over: dict[str, list[Path]] = defaultdict(list)
        self._seen: set[str] = set()
        for path in paths:
            if path.is_dir():
                self._add_folder(path, options, root=path if len(paths) == 1 else None)
            else:
                self._add_file(path)
        if len(paths) > 1:  # a shell's * picks up results too; unless they are all there is
            named = [path for path in paths if path in self.files]
            if len(own := own_files(named, options)) < len(self.files):
                self._pass_over(OWN, [path for path in named if path in own])
        if not self.files:
            found = [
                f"{listed([x.name for x in files], 3)} ({why})"
                for why, files in self.passed_over.items()
            ]
            passed = f" Passed over: {'; '.join(found)}." if found else ""
            raise InputError(f"{paths[0]}: the folder has no file to read: {READABLE}{passed}")
        folders = [path if path.is_dir() else path.parent for path in paths]
        self._root = os.path.commonpath(list(map(os.path.abspath, folders)))  # links stay as named
        self._depth = max(len(self._folder(path)) for path in self.files)

    def folder_columns(self, path: Path) -> dict[str, str]:
        """A file's place below the folder that all inputs share, if any file lies below it."""
        parts = self._folder(path)
        columns = {"folder": "/".join(parts), "top_folder": "/".join(parts[:1])}
        return dict(list(columns.items())[: self._depth])

    def _folder(self, path: Path) -> tuple[str, ...]:
        return Path(os.path.relpath(path.parent, self._root)).parts

    def _add_file(self, path: Path) -> None:
        if not path.is_file():
            raise InputError(f"{path}: there is no such file or folder. For a text use --text.")
        if is_journal(path) and not self.is_lone_file:
            self.passed_over[OWN].append(path)
        elif not is_readable(path, named=True):
            raise InputError(f"{path}: cannot read this kind of file: {READABLE}")
        elif _needs_extra(path):
            raise InputError(f"{path}: reading it needs the documents extra; {INSTALL_HINT}")
        elif self._is_new(path):
            self.files[path] = path.name if self.is_lone_file else path.as_posix()

    def _add_folder(self, folder: Path, options: ReadOptions, root: Path | None) -> None:
        found = []
        for path in sorted(self._walk(folder)):
            if is_journal(path):
                self.passed_over[OWN].append(path)
            elif not is_readable(path, named=False) or not path.is_file():
                self.passed_over[OTHER_KINDS].append(path)
            else:
                found.append(path)
        own = own_files(found, options)
        for path in found:
            if path in own or _needs_extra(path):
                self.passed_over[OWN if path in own else NO_EXTRA].append(path)
            else:
                self.files[path] = (path.relative_to(root) if root else path).as_posix()

    def _walk(self, folder: Path) -> Iterator[Path]:
        """Links are followed last, so that a file that is reached twice goes by its own name."""
        waiting, links = [folder], list[Path]()
        while waiting or links:
            path = (waiting or links).pop()
            if _holds_page_parts(path) and path != folder:
                self.passed_over[PAGE_PARTS].append(path)
            elif not path.exists():
                yield path  # a broken link
            elif not self._is_new(path):
                continue
            elif not path.is_dir():
                yield path
            else:
                for child in sorted(path.iterdir(), reverse=True):
                    if not child.name.startswith((".", "~$")):
                        (links if child.is_symlink() else waiting).append(child)

    def _is_new(self, path: Path) -> bool:
        real = os.path.realpath(path)
        if real in self._seen:
            self.passed_over[REPEATED].append(path)
            return False
        self._seen.add(real)
        return True

    def _pass_over(self, why: str, paths: list[Path]) -> None:
        for path in paths:
            del self.files[path]
            self.passed_over[why].append(path)


def _needs_extra(path: Path) -> bool:
    return ending(path) in DOCUMENTS and not can_read(path)


def _holds_page_parts(path: Path) -> bool:
    """A browser saves a page's frames and adverts in NAME_files, beside NAME.html."""
    page = path.name.removesuffix("_files")
    return page != path.name and any(
        (path.parent / f"{page}.{x}").exists() for x in ("html", "htm")
    )
