"""Fits against graph-tool and against SciPy with scikit-learn, and where recovery breaks down."""

import json
import subprocess
from pathlib import Path
from typing import Any

import numpy as np
from planted import mean_jaccard, nmi, write_blocks
from scipy import sparse
from scipy.sparse.linalg import eigsh
from sklearn.cluster import KMeans
from timing import (
    PROGRAM,
    SCRATCH,
    Row,
    best_time,
    command_time,
    conda_program,
    peak_megabytes,
    print_table,
)

PATH = SCRATCH / "planted.txt"
# Nodes, blocks, mean degree, and the share of edges between blocks.
MODELS = [
    (2000, 4, 10, 0.3),
    (2000, 10, 16, 0.55),
    (2000, 20, 20, 0.5),
    (20000, 10, 10, 0.4),
    (20000, 20, 10, 0.5),
]


def fit(model: str, *options: object) -> Any:
    command = [PROGRAM, "fit", model, PATH, "--json", "--quiet", "--seed", 1, *options]
    return json.loads(subprocess.check_output(list(map(str, command))))


def against_graph_tool() -> None:
    print("\n### Block models, with K not given\n")
    print("| Nodes | Blocks | K found | NMI | graph-tool's K | Its NMI | Seconds | Ratio |")
    print("|--:|--:|--:|--:|--:|--:|--:|--:|")
    rival = [conda_program("python"), str(Path(__file__).with_name("graph_tool_fit.py")), str(PATH)]
    for nodes, k, degree, mixing in MODELS:
        blocks = write_blocks(PATH, nodes, k, degree, mixing)
        ours, seconds = fit("blocks"), command_time("fit", "blocks", PATH, "--threads", 1)
        theirs = json.loads(subprocess.check_output(rival, stderr=subprocess.DEVNULL))
        print(
            f"| {nodes:,} | {k} | {ours['k']} | {nmi(ours['labels'], blocks):.3f} "
            f"| {len(set(theirs['labels'].values()))} | {nmi(theirs['labels'], blocks):.3f} "
            f"| {seconds:.3f} | {theirs['seconds'] / seconds:.0f} |",
            flush=True,
        )


def spectral_labels(matrix: Any, k: int) -> Any:
    degrees = np.ravel(matrix.sum(0))
    scale = sparse.diags_array((degrees + degrees.mean()) ** -0.5)
    vectors = eigsh(scale @ matrix @ scale, k, tol=1e-2)[1]
    vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12)
    return KMeans(k, random_state=1).fit_predict(vectors)


def spectral_stage() -> None:
    nodes, k = 200_000, 10
    blocks = write_blocks(PATH, nodes, k, 10, 0.3)
    ends = np.loadtxt(PATH, dtype=np.int32).T
    matrix = sparse.csr_array((np.ones(ends.shape[1]), tuple(ends)), (nodes, nodes))
    matrix += matrix.T
    options = ["--method", "regularised", "--k", k]
    ours = command_time("fit", "blocks", PATH, *options, "--threads", 1)
    theirs = best_time(lambda: spectral_labels(matrix, k))
    labels = spectral_labels(matrix, k)
    found = fit("blocks", *options)["labels"]
    their_nmi = nmi({v: labels[int(v)] for v in found}, blocks)
    scores = f"NMI {nmi(found, blocks):.3f}, theirs {their_nmi:.3f}"
    print_table("The spectral stage", [Row(f"200,000 nodes; {scores}", ours, theirs, "SciPy")])


def overlap_breakdown() -> None:
    print("\n### Ten overlapping communities of 60 among 500 nodes\n")
    print("| Chance of an outlier edge | Gap | Mean Jaccard |\n|--:|--:|--:|")
    table = SCRATCH / "planted.tsv"
    for between in (0.01, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6):
        scores = []
        for seed in range(3):
            model = (
                f"overlap --nodes 500 --k 10 --size 60 --between {between} --seed {seed} --quiet"
            )
            subprocess.run(
                [PROGRAM, "generate", *model.split(), "--output", PATH, "--labels", table]
            )
            rows = [line.split() for line in table.read_text().splitlines()[1:]]
            planted = [{row[0] for row in rows if row[1] == str(c)} for c in range(10)]
            scores.append(mean_jaccard(planted, list(map(set, fit("overlap")["communities"]))))
        print(f"| {between} | {0.85**2 * (1 - between):.2f} | {np.mean(scores):.2f} |", flush=True)


def run() -> None:
    against_graph_tool()
    spectral_stage()
    overlap_breakdown()
    write_blocks(PATH, 1_000_000, 20, 20.2, 0.4)
    peak = peak_megabytes(PROGRAM, "fit", "blocks", PATH, "--json")
    print(f"\nA million nodes and 10 million edges peak at {peak:.0f} MB.")
