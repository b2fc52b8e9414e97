"""Usage: graph_tool_fit.py EDGES. Prints graph-tool's time and blocks as JSON. It runs in its own
environment."""

import json
import sys
import time

import graph_tool.all as gt
import numpy as np

gt.openmp_set_num_threads(1)
gt.seed_rng(1)
names, ends = np.unique(np.loadtxt(sys.argv[1], dtype=int), return_inverse=True)
graph = gt.Graph(directed=False)
graph.add_edge_list(ends.reshape(-1, 2))
start = time.perf_counter()
state = gt.minimize_blockmodel_dl(graph)
seconds = time.perf_counter() - start
labels = dict(zip(names.tolist(), state.get_blocks().a.tolist(), strict=True))
print(json.dumps({"seconds": seconds, "labels": labels}))
