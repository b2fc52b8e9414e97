"""A test as shards on an executor, which does all the scheduling."""

from __future__ import annotations

import os
from collections.abc import Callable
from concurrent.futures import Executor
from typing import Any

from . import _core, _request
from ._network import Network
from ._results import PAGE, RUN, Result

# Each shard repeats the trial runs, which cost about ten samples.
SAMPLES_A_SHARD, MOST_SHARDS = 100, 64
WRITTEN_ONCE = ("save", "backbone", "report", "figures", "force")

Test = Callable[[dict[str, Any]], Result]


def run_on(
    executor: Executor,
    shards: int | None,
    test: Test,
    options: dict[str, Any],
    network: Network | None = None,
) -> Result:
    if options.get("resume") or options.get("shard"):
        raise ValueError("an executor makes its own shards, so it takes no resume or shard")
    written = {key: options.pop(key) for key in WRITTEN_ONCE if key in options}
    for key, kind in (("save", RUN), ("report", PAGE)):
        if written.get(key):
            _core.write_text(os.fsencode(written[key]), None, kind, bool(written.get("force")))
    samples = int(options["samples"] or _core.sample_counts()[0])
    shards = shards or max(1, min(round(samples / SAMPLES_A_SHARD), MOST_SHARDS))
    options = {"threads": 1, **options, "progress": False}
    if options["seed"] is None:
        options["seed"] = _core.random_seed()
    futures = [
        executor.submit(test, {**options, "shard": f"{i + 1}/{shards}"}) for i in range(shards)
    ]
    try:
        results = [future.result() for future in futures]
    finally:
        for future in futures:
            future.cancel()
    # A worker gets the graph after it was read, so how it was read is known only here.
    operands = [own._argument(f"shard {i + 1}") for i, own in enumerate(results)]
    operands += [network.operand] if network else []
    outcome = _request.run("merge", operands, written, network.files if network else [])
    return Result(outcome)._unless_failed()
