"""Whole outputs, against the transcripts in tests/data/golden. UPDATE_GOLDEN=1 rewrites those."""

import os
import shlex
import shutil
import subprocess

import pytest
from harness import PROGRAM, ROOT

DATA = ROOT / "tests" / "data"
PROMPT = "$ nullnet "


def transcript_of(line, folder):
    done = subprocess.run(
        [PROGRAM, *shlex.split(line[len(PROMPT) :])], cwd=folder, capture_output=True, text=True
    )
    notes = "".join(f"! {note}\n" for note in done.stderr.splitlines())
    return f"{line}\n{done.stdout}{notes}" + (f"[{done.returncode}]\n" if done.returncode else "")


@pytest.mark.parametrize("path", sorted(DATA.glob("golden/*.txt")), ids=lambda path: path.stem)
@pytest.mark.linux_only
def test_output_is_as_recorded(path, tmp_path):
    for source in [*(ROOT / "examples").iterdir(), *DATA.glob("*.*")]:
        shutil.copy(source, tmp_path)
    recorded = path.read_text()
    lines = [line for line in recorded.splitlines() if line.startswith(PROMPT)]
    printed = "".join(transcript_of(line, tmp_path) for line in lines)
    if os.environ.get("UPDATE_GOLDEN"):
        path.write_text(printed)
    assert printed.splitlines() == recorded.splitlines()
