"""The R package against vegan and sna, on their own examples, and against the command."""

import os
import subprocess

from timing import PROGRAM, ROOT, SCRATCH, Row, print_table


def run() -> None:
    printed = subprocess.check_output(
        ["Rscript", ROOT / "bench" / "package.R", PROGRAM, SCRATCH],
        env={**os.environ, "R_LIBS": str(ROOT / "build" / "r")},
        text=True,
    )
    lines = (line.split("\t") for line in printed.splitlines())
    print_table("From R", [Row(case, float(a), float(b), rival) for case, a, b, rival in lines])
