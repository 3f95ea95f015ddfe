import subprocess

import pytest

from scripts.data import archives, assets, sources
from spacy_propaganda.errors import InputError

WANTED = {"texts/Session 1/a.txt": b"one\r\ntwo\n", "texts/Session 1/b.txt": b"caf\xe9"}


@pytest.fixture
def archive(tmp_path, monkeypatch):
    """Declares part of a local repository, whose head has moved on since."""
    repository = tmp_path / "repository"

    def git(*arguments):
        user = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
        return subprocess.check_output(["git", *user, *arguments], cwd=repository, text=True)

    for path, content in (WANTED | {"large.bin": b"0", "texts/Session 1/no.txt": b"1"}).items():
        (repository / path).parent.mkdir(parents=True, exist_ok=True)
        (repository / path).write_bytes(content)
    git("init", "-q")
    git("config", "uploadpack.allowFilter", "true")
    git("add", ".")
    git("commit", "-qm", "Pinned")
    declaration = {
        "folder": "real-text",
        "repository": repository.as_uri(),
        "commit": git("rev-parse", "HEAD").strip(),
        "paths": ["/texts/Session [1-2]/*.txt", "!no.txt"],
        "digest": archives.digest(WANTED),
    }
    (repository / "texts/Session 1/a.txt").write_text("changed")
    git("commit", "-qam", "Later")
    # Git cannot send what it has lost, so a fetch that asks for this file fails.
    blob = git("rev-parse", "HEAD:large.bin").strip()
    (repository / ".git/objects" / blob[:2] / blob[2:]).unlink()
    monkeypatch.setattr(archives, "declared", lambda: {"texts": declaration})
    monkeypatch.setenv(sources.ASSETS_VARIABLE, str(tmp_path / "assets"))
    return declaration


def test_only_the_declared_paths_are_fetched_at_the_pinned_commit(archive, tmp_path, monkeypatch):
    (tmp_path / "settings").write_text("[core]\nautocrlf = true\n")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "settings"))
    assets.main(["texts"])
    assert archives.read("texts") == WANTED


@pytest.mark.parametrize(
    ("change", "message"),
    [({"digest": "0"}, "not the declared part"), ({"commit": "1" * 40}, "Could not fetch")],
)
def test_a_wrong_fetch_leaves_no_archive(archive, change, message):
    archive.update(change)
    with pytest.raises(SystemExit, match=message):
        assets.main(["texts"])
    with pytest.raises(InputError, match="data.assets texts"):
        archives.read("texts")


def test_an_archive_that_is_there_is_checked(archive):
    assets.main(["texts"])
    archive["digest"] = archives.digest(WANTED | {"texts/c.txt": b""})
    with pytest.raises(SystemExit, match="not the declared part"):
        assets.main(["texts"])
    path = sources.assets() / "real-text/texts.tar.xz"
    path.write_bytes(path.read_bytes()[:60])
    with pytest.raises(SystemExit, match="damaged"):
        assets.main(["texts"])


def test_an_unknown_archive_is_named(archive):
    with pytest.raises(SystemExit, match="no archive text; there are texts"):
        assets.main(["text"])
