"""Running the program, and finding the real networks."""

import json
import os
import resource
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("NULLNET_BUILD", "build")
PROGRAM = BUILD / "nullnet"
EXAMPLE = ROOT / "examples" / "us-states.txt"
DATA = Path(os.environ.get("NULLNET_DATA", ROOT.parent / "shared" / "data"))

needs_data = pytest.mark.skipif(
    not DATA.is_dir(), reason="the real networks are absent; point NULLNET_DATA at them"
)


def run(*arguments, text=None, status=0):
    """Runs nullnet with `text` on standard input, and checks its exit status."""
    data = text.encode() if isinstance(text, str) else text or b""
    done = subprocess.run(
        [PROGRAM, *map(str, arguments)], input=data, capture_output=True, timeout=300
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode(errors="replace")
    assert done.returncode == status, done.stderr
    return done


def run_limited(limit, value, *arguments):
    if (BUILD / "nullnet.exe").exists():
        pytest.skip("Wine cannot run within such limits")
    return subprocess.run(
        [PROGRAM, *map(str, arguments)],
        capture_output=True,
        text=True,
        timeout=60,
        preexec_fn=lambda: resource.setrlimit(limit, (value, value)),
    )


def run_json(*arguments, text=None):
    def refuse(constant):
        raise AssertionError(f"{constant} is not JSON")

    return json.loads(run(*arguments, "--json", text=text).stdout, parse_constant=refuse)


def summary(source, *options, text=None):
    """How the program read a network."""
    return run_json("measure", source, "--metric", "edges", *options, text=text)["graph"]


def size(text, *options):
    graph = summary("-", *options, text=text)
    return graph["nodes"], graph["edges"]


def refusal(text, *options, source="-"):
    done = run("measure", source, "--metric", "edges", *options, text=text, status=1)
    assert done.stdout == ""
    return done.stderr


def by_metric(result):
    return {row["metric"]: row for row in result["results"]}


def contents(text, *options, source="-"):
    """Everything that was read, as JSON Lines gives it, with the edges in a dictionary."""
    graph = json.loads(run("convert", source, "--to", "jsonl", *options, text=text).stdout)
    weights = graph.pop("weights", [1] * len(graph["edges"]))
    key = tuple if graph["directed"] else frozenset
    graph["edges"] = dict(zip(map(key, graph["edges"]), weights, strict=True))
    return graph


def links(pairs):
    """Undirected edges from words like "ab" or "ab2.5"."""
    return {frozenset(word[:2]): float(word[2:] or 1) for word in pairs.split()}


def arcs(pairs):
    return {tuple(word[:2]): float(word[2:] or 1) for word in pairs.split()}


def pajek(matrix, directed=False, rows=0):
    """An adjacency matrix as a file that keeps its isolated nodes, which are named from 1."""
    pairs = [(u, v) for u, row in enumerate(matrix) for v, tie in enumerate(row) if tie]
    lines = [f"{u + 1} {v + 1}" for u, v in pairs if directed or u < v]
    heading = f"*Vertices {len(matrix)} {rows or ''}"
    return "\n".join([heading, "*Arcs" if directed else "*Edges", *lines, ""])


def measure(source, metrics, *options, text=None):
    return run_json("measure", source, "--metric", metrics, *options, text=text)["metrics"]


def edge_lines(pairs):
    """An edge list from words like "01"."""
    return "".join(f"{u} {v}\n" for u, v in pairs.split())


def lines_of(graph):
    """A networkx graph as an edge list."""
    return "".join(f"{u} {v}\n" for u, v in graph.edges)
