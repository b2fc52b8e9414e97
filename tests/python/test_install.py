"""Installing the package as a user would, outside the checkout."""

import os
import subprocess
import sys

import pytest
from harness import EXAMPLE, ROOT


@pytest.mark.release_only
@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="this is not a git checkout")
def test_pip_installs_from_a_git_url(tmp_path):
    def output_of(*command):
        environment = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)

    output_of(sys.executable, "-m", "venv", "env")
    output_of("env/bin/pip", "install", "-q", f"git+{ROOT.as_uri()}")
    job = f"import nullnet; print(nullnet.test({str(EXAMPLE)!r}, seed=7))"
    printed = output_of("env/bin/python", "-c", job)
    assert "significantly high" in printed
    assert printed == output_of("env/bin/nullnet", "test", EXAMPLE, "--seed", "7")
