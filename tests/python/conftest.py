"""Makes the package that was built importable, here and in worker processes."""

import os
import sys

from harness import BUILD

sys.path.insert(0, str(BUILD / "python"))
os.environ["PYTHONPATH"] = str(BUILD / "python")
