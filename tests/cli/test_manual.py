"""The manual's examples, run as they are printed."""

import os
import re
import subprocess
import sys

import pytest
from harness import BUILD, PROGRAM, ROOT, run

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]
TRANSCRIPTS = [
    pytest.param(block, id=f"{page.stem}-{i}")
    for page in PAGES
    for i, block in enumerate(re.findall(r"```console\n(.*?)```", page.read_text(), re.S))
]


@pytest.fixture
def checkout(tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    (tmp_path / "build").symlink_to(BUILD)
    return tmp_path


@pytest.mark.parametrize("transcript", TRANSCRIPTS)
def test_commands_print_what_is_shown(transcript, checkout):
    """A line of three dots stands for any number of lines."""
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", transcript, re.M):
        path = f"{PROGRAM.parent}:{os.environ['PATH']}"
        printed = subprocess.check_output(
            command, shell=True, cwd=checkout, env={**os.environ, "PATH": path}, text=True
        )
        pattern = "".join(
            r"(.*\n)*" if line == "..." else re.escape(line) + r" *\n"
            for line in shown.splitlines()
        )
        assert re.fullmatch(pattern, printed), printed


@pytest.mark.release_only
@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
@pytest.mark.linux_only
def test_python_examples_run(page, checkout):
    code = "\n".join(re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.S))
    environment = {**os.environ, "PYTHONPATH": str(BUILD / "python")}
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=checkout, env=environment)
    assert b"0.002" in printed


def test_generated_pages_are_current(tmp_path):
    assert (ROOT / "docs/commands.md").read_text() == run("help", "--markdown").stdout
    assert run("help", "--man").stdout.count("\n.nf") == run("help", "--markdown").stdout.count(
        "\n## "
    )
    run("test", ROOT / "examples/us-states.txt", "--seed", 1, "--figures", tmp_path)
    assert (ROOT / "docs/clustering.svg").read_text() == (
        tmp_path / "degree-clustering.svg"
    ).read_text()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text()):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall("^#+ (.*)", path.read_text(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
