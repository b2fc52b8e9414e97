"""Installing the package as a user would, outside the checkout."""

import os
import shutil
import subprocess
import sys

import pytest
from harness import EXAMPLE, ROOT


def copy_working_tree(folder):
    """Copy the files as they are now, committed or not, without those that git ignores."""
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)


@pytest.mark.release_only
@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="this is not a git checkout")
def test_pip_installs_the_working_tree(tmp_path):
    def output_of(*command):
        environment = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)

    copy_working_tree(tmp_path / "source")
    output_of(sys.executable, "-m", "venv", "env")
    output_of(
        "env/bin/pip",
        "install",
        "-q",
        "./source",
        "--config-settings=cmake.define.CMAKE_C_FLAGS_RELEASE=-O0",
    )
    job = f"import nullnet; print(nullnet.test({str(EXAMPLE)!r}, seed=7))"
    printed = output_of("env/bin/python", "-c", job)
    assert "significantly high" in printed
    assert printed == output_of("env/bin/nullnet", "test", EXAMPLE, "--seed", "7")
