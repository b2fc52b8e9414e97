"""Networks for which a null model is true. Nothing here uses nullnet's own samplers.

Each takes a NumPy generator, and returns a Network.
"""

from dataclasses import dataclass, field, replace

import numpy as np
from scipy.signal import lfilter

UNDIRECTED, DIRECTED, TWO_MODE = "undirected", "directed", "two-mode"


@dataclass
class Network:
    nodes: int
    edges: np.ndarray
    kind: str = UNDIRECTED
    weights: np.ndarray | None = None
    attributes: dict = field(default_factory=dict)
    forbidden: np.ndarray | None = None
    places: np.ndarray | None = None
    series: np.ndarray | None = None
    options: dict = field(default_factory=dict)
    """More of the data, such as sets."""
    against: "Network | None" = None
    others: list = field(default_factory=list)
    """The rest of a cohort."""
    effects: tuple = ()
    """The names of the rows in which something was planted."""

    @property
    def first_mode(self):
        return self.nodes // 2 if self.kind == TWO_MODE else None


def possible_edges(nodes, kind=UNDIRECTED):
    tails, heads = np.indices((nodes, nodes)).reshape(2, -1)
    allowed = {
        UNDIRECTED: tails < heads,
        DIRECTED: tails != heads,
        TWO_MODE: (tails < nodes // 2) & (heads >= nodes // 2),
    }[kind]
    return np.column_stack([tails, heads])[allowed]


def independent(random, chances, kind=UNDIRECTED):
    pairs = possible_edges(len(chances), kind)
    return Network(len(chances), pairs[random.random(len(pairs)) < chances[tuple(pairs.T)]], kind)


def gnp(random, nodes, p, kind=UNDIRECTED):
    return independent(random, np.full((nodes, nodes), p), kind)


def gnm(random, nodes, edges, kind=UNDIRECTED):
    return Network(nodes, random.choice(possible_edges(nodes, kind), edges, replace=False), kind)


def popularity(random, nodes, tail):
    """With a mean of 1, and hubs if the tail's exponent is small."""
    sizes = (1 + random.pareto(tail, nodes)).clip(max=nodes / 4)
    return sizes / sizes.mean()


def odds_of(random, nodes, degree, tail, kind):
    tails = popularity(random, nodes, tail)
    heads = popularity(random, nodes, tail) if kind == DIRECTED else tails
    return np.outer(tails, heads) * degree / nodes * (2 if kind == TWO_MODE else 1)


def beta(random, nodes, degree, tail=1.8, kind=UNDIRECTED):
    """Odds that are products, so graphs with the same degrees are equally likely."""
    odds = odds_of(random, nodes, degree, tail, kind)
    return independent(random, odds / (1 + odds), kind)


def connected(random, nodes, degree, tail):
    while True:
        network = beta(random, nodes, degree, tail)
        reach = np.eye(nodes)
        reach[tuple(network.edges.T)] = reach[tuple(network.edges.T[::-1])] = 1
        if np.linalg.matrix_power(reach / nodes, nodes)[0].all():
            return network


def reciprocal(random, nodes, degree, boost=20, tail=2.2):
    """Holland and Leinhardt's p1: mutual pairs are that much likelier."""
    odds, pairs = odds_of(random, nodes, degree / 2, tail, DIRECTED), possible_edges(nodes)
    forth, back = odds[tuple(pairs.T)], odds.T[tuple(pairs.T)]
    steps = np.cumsum([np.ones(len(pairs)), forth, back, boost * forth * back], axis=0)
    state = (random.random(len(pairs)) * steps[-1] > steps).sum(axis=0)
    return Network(nodes, np.vstack([pairs[state % 2 == 1], pairs[state >= 2, ::-1]]), DIRECTED)


def stubs(random, nodes, degree, tail=2.5, kind=UNDIRECTED):
    """Random pairs of stubs, with their loops and repeats."""

    def ends(first, count):
        sizes = popularity(random, count, tail)
        return first + random.choice(count, round(nodes * degree / 2), p=sizes / count)

    if kind == UNDIRECTED:
        sizes = popularity(random, nodes, tail)
        return Network(nodes, random.choice(nodes, (round(nodes * degree / 2), 2), p=sizes / nodes))
    half = nodes // 2
    sides = [(0, nodes), (0, nodes)] if kind == DIRECTED else [(0, half), (half, nodes - half)]
    return Network(nodes, np.column_stack([ends(*side) for side in sides]), kind)


def attachment(random, nodes, k):
    edges = [(u, v) for v in range(k + 1) for u in range(v)]
    for node in range(k + 1, nodes):
        targets = set()
        while len(targets) < k:
            targets.add(edges[random.integers(len(edges))][random.integers(2)])
        edges += [(target, node) for target in targets]
    return Network(nodes, np.array(edges))


def blocks(random, nodes, degree, k, contrast, tail=50, kind=UNDIRECTED, given=False):
    """Degree-corrected, with odds that many times higher inside a block."""
    labels = random.integers(k, size=nodes)
    rates = np.where(labels[:, None] == labels, contrast, 1) * k / (contrast + k - 1)
    odds = odds_of(random, nodes, degree, tail, kind) * rates
    network = independent(random, odds / (1 + odds), kind)
    return replace(network, attributes={"block": labels.tolist()} if given else {})


def graphon(random, nodes, function):
    places = random.random(nodes)
    return independent(random, function(places[:, None], places))


WEIGHTS = {
    "exponential": lambda random, count: random.exponential(1, count),
    "lognormal": lambda random, count: random.lognormal(0, 2, count),
    "counts": lambda random, count: 1.0 + random.poisson(2, count),
    "signed": lambda random, count: random.normal(0.3, 1, count),
}


def weighted(random, wiring, law):
    network = wiring(random)
    return replace(network, weights=WEIGHTS[law](random, len(network.edges)))


def labelled(random, wiring, measured=False):
    network = wiring(random)
    nodes = network.nodes
    values = random.lognormal(0, 1.5, nodes) if measured else random.choice([*"aaabbc"], nodes)
    return replace(network, attributes={"trait": values.tolist()})


def correlations(random, nodes, length, memory=0, decimals=12, shared=0):
    """Of independent series; or with `shared`, of groups of five that follow a common one."""
    series = lfilter([1], [1, -memory], random.normal(size=(nodes, length + 50)))[:, 50:]
    series += shared * random.normal(size=(nodes, length))[np.arange(nodes) // 5]
    pairs = possible_edges(nodes)
    weights = np.corrcoef(series)[tuple(pairs.T)].round(decimals)
    return Network(nodes, pairs[weights != 0], weights=weights[weights != 0])


def circular(random, nodes, length, memory=0, shared=0):
    """Series whose ends meet, each with a memory of its own; `shared` is as for correlations."""
    turns = np.exp(-2j * np.pi * np.fft.rfftfreq(length))
    filters = 1 / (1 - memory * random.random((nodes, 1)) ** 0.2 * turns)
    series = np.fft.irfft(np.fft.rfft(random.exponential(size=(nodes, length))) * filters)
    series += shared * random.normal(size=(nodes, length))[np.arange(nodes) // 5]
    return Network(nodes, possible_edges(nodes), series=series)


def one_sided(random, nodes, degree, axis, kind=TWO_MODE):
    """Each row (axis 0) or each column has a chance of its own."""
    chances = np.expand_dims(popularity(random, nodes, 1.8) * degree / nodes, 1 - axis)
    return independent(random, np.broadcast_to(chances, (nodes, nodes)), kind)


def counts(random, nodes, mean, kind=TWO_MODE, tail=1.8, preference=1):
    """Poisson, with means that are products; but that many times higher within three groups."""
    pairs = possible_edges(nodes, kind)
    means = odds_of(random, nodes, mean * nodes, tail, kind)[tuple(pairs.T)]
    drawn = random.poisson(means * np.where(np.diff(pairs)[:, 0] % 3 == 0, preference, 1))
    return Network(nodes, pairs[drawn > 0], kind, drawn[drawn > 0].astype(float))


def products(random, wiring):
    """Weights that are the product of their nodes' sizes, and noise."""
    network = wiring(random)
    sizes = random.lognormal(0, 1, network.nodes)[network.edges].prod(axis=1)
    return replace(network, weights=sizes * random.lognormal(0, 0.7, len(sizes)))


def spatial(random, nodes, degree, reach, tail=3, axes=2):
    """Odds that are products, and fall by e over that distance in the unit square or cube."""
    places = random.random((nodes, axes))
    decay = np.exp(-np.linalg.norm(places[:, None] - places, axis=2) / reach)
    odds = odds_of(random, nodes, degree, tail, UNDIRECTED) * decay / decay.mean()
    return replace(independent(random, odds / (1 + odds)), places=places)


def barred(random, generate, share=0.3):
    """No link joins two nodes of the first third, nor that share of the other pairs."""
    network = generate(random)
    pairs = possible_edges(network.nodes, network.kind)
    side = network.first_mode or network.nodes
    is_inner = (pairs % side < side // 3).all(axis=1)
    forbidden = pairs[is_inner | (random.random(len(pairs)) < share)]
    kept = ~np.isin(network.edges @ [network.nodes, 1], forbidden @ [network.nodes, 1])
    if network.kind == UNDIRECTED:
        kept &= ~np.isin(network.edges @ [1, network.nodes], forbidden @ [network.nodes, 1])
    weights = None if network.weights is None else network.weights[kept]
    return replace(network, edges=network.edges[kept], weights=weights, forbidden=forbidden)


def among_lighter(random, network):
    """The network is what a threshold of 1 leaves."""
    taken = np.zeros((network.nodes, network.nodes), bool)
    taken[tuple(network.edges.T)] = True
    taken |= taken.T * (network.kind == UNDIRECTED)
    free = possible_edges(network.nodes, network.kind)
    free = free[~taken[tuple(free.T)] & (random.random(len(free)) < 0.05)]
    weights = np.append(1 + random.random(len(network.edges)), random.random(len(free)))
    return replace(network, edges=np.vstack([network.edges, free]), weights=weights)


def with_cliques(random, network, nodes_each=4):
    """Cliques of five at random, one for so many nodes. Their weights are the heaviest, and their
    members share a trait."""
    nodes, inside = network.nodes, possible_edges(5, network.kind)
    groups = [random.choice(nodes, 5, replace=False) for _ in range(nodes // nodes_each)]
    planted = np.vstack([group[inside] for group in groups])
    edges = np.vstack([planted, network.edges])
    ordered = edges if network.kind == DIRECTED else np.sort(edges, axis=1)
    kept = np.sort(np.unique(ordered, axis=0, return_index=True)[1])
    weights = None
    if network.weights is not None:
        weights = np.sort(random.choice(network.weights, len(kept)))[::-1]
        weights += random.random(len(kept)) * 1e-3
    attributes = {key: list(values) for key, values in network.attributes.items()}
    for group in groups if "trait" in attributes else []:
        for node in group:
            attributes["trait"][node] = attributes["trait"][group[0]]
    return replace(network, edges=edges[kept], weights=weights, attributes=attributes)


def with_sets(random, generate, count=1, modules=0, others=0):
    """Sets of 12 nodes at random, of which the first few are then linked up."""
    network = generate(random)

    def sets(count, letter):
        return {f"{letter}{i}": random.choice(network.nodes, 12, False) for i in range(count)}

    first = sets(count, "a")
    links = [np.sort(nodes)[possible_edges(12)] for nodes in [*first.values()][:modules]]
    links = [own[random.random(len(own)) < 0.6] for own in links]
    return replace(
        network,
        edges=np.unique(np.concatenate([network.edges, *links]), axis=0),
        options={"sets": first, "to_sets": sets(others, "b") or None},
        effects=tuple(f"set-edges/a{i}" for i in range(modules)),
    )


def with_twins(random, generate, count):
    """In a two-mode network, the first few pairs of rows get the same ten columns."""
    network = generate(random)
    first = network.first_mode
    columns = [first + random.choice(first, 10, False) for _ in range(count)]
    cells = [(row, column) for row in range(2 * count) for column in columns[row // 2]]
    return replace(
        network,
        edges=np.concatenate([cells, network.edges[network.edges[:, 0] >= 2 * count]]),
        effects=tuple(f"shared/{2 * i}/{2 * i + 1}" for i in range(count)),
    )


def in_guilds(random, nodes):
    """A two-mode network whose rows and columns are in five loosely linked groups."""
    guilds = np.arange(nodes) % 5
    return independent(random, np.where(guilds[:, None] == guilds, 0.4, 0.005), TWO_MODE)


def two(random, generate, same_degrees=False, copied=0, dropped=0):
    """The second may share the first's popularities, copy some of its edges, or lack some nodes."""
    if same_degrees:
        odds = odds_of(random, 80, 5, 1.8, UNDIRECTED)
        first, second = (independent(random, odds / (1 + odds)) for _ in range(2))
    else:
        first, second = generate(random), generate(random)
    if copied:
        edges = [second.edges, first.edges[random.random(len(first.edges)) < copied]]
        second = replace(second, edges=np.unique(np.concatenate(edges), axis=0))
    if dropped:
        kept = second.edges.max(axis=1) < second.nodes - dropped
        second = replace(second, nodes=second.nodes - dropped, edges=second.edges[kept])
    return replace(first, against=second)


def cohort(random, sizes, paired=False, effect=0, nodes=24, **options):
    """Weights that vary together, by subject and by node. One group has the effect on 8 nodes."""
    pairs = possible_edges(nodes)
    usual, count = random.normal(size=len(pairs)), sum(sizes)
    traits = random.normal(size=(count, nodes)) + random.normal(size=(count, 1))
    subjects = [*range(sizes[0])] * 2 if paired else range(count)
    networks = []
    for i, subject in enumerate(subjects):
        logs = usual + random.normal(size=len(pairs)) + 0.3 * traits[subject][pairs].sum(axis=1)
        logs += effect * (i < sizes[0]) * (pairs[:, 1] < 8)
        networks.append(Network(nodes, pairs, weights=np.exp(0.3 * logs - 1)))
    groups = {"groups": np.repeat(["a", "b"], sizes), "subjects": subjects if paired else None}
    return replace(networks[0], others=networks[1:], options=groups | options)


def two_alike(random, generate):
    first = generate(random)
    return replace(
        first,
        against=replace(first, weights=first.weights * random.lognormal(size=len(first.edges))),
    )
