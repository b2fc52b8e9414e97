"""Large sparse block models, and belief propagation that is told their parameters."""

from dataclasses import dataclass

import numpy as np
from sklearn.metrics import normalized_mutual_info_score


@dataclass
class Planted:
    edges: np.ndarray
    blocks: np.ndarray
    weights: np.ndarray  # with a mean of 1
    rates: np.ndarray  # i in a links to j in b with chance weights[i] weights[j] rates[a, b] / n
    kind: str

    def text(self):
        nodes, head = len(self.blocks), "*Arcs" if self.kind == "directed" else "*Edges"
        first = f" {nodes // 2}" * (self.kind == "two-mode")
        pairs = "\n".join(f"{a} {b}" for a, b in (self.edges + 1).tolist())
        return f"*Vertices {nodes}{first}\n{head}\n{pairs}\n"

    def nmi(self, labels):
        """Over the nodes that have an edge. Each mode's blocks are named apart."""
        linked = np.unique(self.edges)
        cut = np.searchsorted(linked, len(self.blocks) // 2) * (self.kind == "two-mode")
        parts = [part for part in np.split(linked, [cut]) if len(part)]
        return np.mean([normalized_mutual_info_score(self.blocks[p], labels[p]) for p in parts])


def sparse_blocks(nodes, k, degree, signal, *, tail=None, apart=False, kind="undirected", seed=1):
    """Equal blocks whose `signal` is 1 at the threshold of detection. Degrees have a Pareto `tail`,
    which lowers the threshold. Blocks avoid each other if `apart`."""
    random = np.random.default_rng(seed)
    blocks = random.integers(k, size=nodes)
    weights = np.minimum(1 + random.pareto(tail, nodes), 25) if tail else np.ones(nodes)
    weights /= weights.mean()
    contrast = np.sqrt(signal / degree / np.mean(weights**2)) * (-1 if apart else 1)
    shape = 1 - contrast + k * contrast * np.eye(k)
    count = random.poisson(nodes * degree / 2 * shape.max() * (2 if kind == "two-mode" else 1))
    ends = random.choice(nodes, (count, 2), p=weights / nodes)
    ends = ends[random.random(count) * shape.max() < shape[tuple(blocks[ends].T)]]
    ends = ends if kind == "directed" else np.sort(ends)
    allowed = np.diff(ends // (nodes // 2) if kind == "two-mode" else ends)[:, 0] != 0
    return Planted(np.unique(ends[allowed], axis=0), blocks, weights, degree * shape, kind)


def true_beliefs(model, sweeps=60):
    """Plain belief propagation, from the true labels. Equal blocks with equal rates need no field
    from absent edges but the one that keeps them equal."""
    k, count = len(model.rates), len(model.edges)
    senders, receivers = np.concatenate([model.edges, model.edges[:, ::-1]]).T
    beliefs = np.eye(k)[model.blocks]
    messages = beliefs[senders]
    for _ in range(sweeps):
        support = np.log(messages @ model.rates)
        logs = np.column_stack([np.bincount(receivers, s, len(beliefs)) for s in support.T])
        for _ in range(3):
            beliefs = np.exp(logs - logs.max(1, keepdims=True))
            beliefs /= beliefs.sum(1, keepdims=True)
            shares = model.weights @ beliefs * k / len(beliefs)
            logs -= np.outer(model.weights, np.log(shares))
        answers = logs[senders] - np.roll(support, count, axis=0)
        answers = np.exp(answers - answers.max(1, keepdims=True))
        messages = (messages + answers / answers.sum(1, keepdims=True)) / 2
    return beliefs
