"""Usage: validate.py [--repetitions N] [WORDS...]

Tests networks for which a null model is true, and networks with a planted effect. It fails if any
metric is rejected in either tail more often than chance allows, or an effect is missed. WORDS pick
the cases whose names hold one of them. The last table is that of docs/validation.md.
"""

import argparse
import sys
import zlib
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import generators
import numpy as np
from cases import CASES
from scipy.stats import binom

import nullnet

REPETITIONS, ALPHA = 1000, 0.05
# These chains get enough samples to come in arms.
IN_ARMS = {
    "degree",
    "chung-lu",
    "configuration",
    "connected",
    "joint-degree",
    "reciprocity",
    "strength",
    "blocks",
    "graphon",
    "wiring-strength",
    "margins",
    "margins-fill",
    "space",
}
DEFAULTS = {"spectrum", "shift", "matched", "relabel"}  # which must be chosen without being named
SHARE_PLANTED, LEAST_FOUND = 0.05, 0.8
LEAST_TESTED = 0.7  # the share of the networks in which a metric must get a p
LEVEL = 1e-5  # of each of about a thousand checks on a count of rejections
# These get that many times fewer repetitions.
SLOWER = {"strength": 2, "wiring-strength": 2, "space": 2, "blocks": 2, "graphon": 5}


class Tally(NamedTuple):
    repetitions: int
    counts: dict  # by metric: how often it had a p, was high, and was low
    planted: int
    found: int


def derive(case, network, random):
    """The network, and the options that derive the graph of interest from it."""
    options = {"giant": case.derived == "giant", **case.options}
    if case.derived not in ("threshold", "density") or case.derived in options:
        return network, options
    pairs = len(generators.possible_edges(network.nodes, network.kind))
    if network.weights is not None:
        cuts = {"threshold": 0.2, "density": 0.8 * len(network.edges) / pairs}
    else:
        cuts = {"threshold": 1, "density": len(network.edges) / pairs}
        network = generators.among_lighter(random, network)
    return network, {**options, case.derived: cuts[case.derived]}


def graph_of(network):
    shape = network.kind == generators.DIRECTED, network.first_mode
    return nullnet.Graph(
        range(network.nodes), network.edges, network.weights, *shape, network.attributes
    )


def run(case, generate, seed, **more):
    random = np.random.default_rng([zlib.crc32(case.name.encode()), seed])
    network, options = derive(case, generate(random), random)
    graph = graph_of(network)
    if network.series is not None:
        graph, options = network.series.T, {**options, "series": True}
    if network.forbidden is not None:
        options["forbid"] = graph_of(replace(network, edges=network.forbidden, weights=None))
    if network.places is not None:
        options["coordinates"] = network.places
    if network.against:
        options["against"] = graph_of(network.against)
    options = {"seed": seed, "threads": 1, **more, **network.options, **options}
    if network.others:
        return nullnet.contrast([graph, *map(graph_of, network.others)], **options), ["nbs/1"] * (
            generate is case.plant
        )
    null = None if case.null in DEFAULTS else case.null
    return nullnet.test(graph, null=null, **options), network.effects


def is_error(case, result, effects, seed):
    """For false discoveries it is a coin, whose chance is their share."""
    found = result.columns["metric"][result.columns["p_adjusted"] <= ALPHA]
    share = np.mean([name not in effects for name in found]) if len(found) else 0
    return share > (np.random.default_rng(seed).random() if "discoveries" in case.error else 0)


def is_found(case, seed):
    result, effects = run(case, case.plant, seed, samples=999 if case.error else 99, tail="high")
    row = result[effects[0]] if effects else next(iter(result.values()))
    return row.verdict == "significantly high"


def tally(case, repetitions):
    counts = defaultdict(lambda: np.zeros(3, int))
    for seed in range(repetitions):
        samples = (
            (999 if case.null == "matched" else 399)
            if case.error
            else 99
            if case.null in IN_ARMS
            else 39
        )
        result, effects = run(case, case.generate, seed, samples=samples)
        assert result.nulls[0]["name"] == case.null
        if case.error:
            counts[case.error] += [1, is_error(case, result, effects, seed), 0]
            continue
        for row in result.results:
            tails = (row["p_high"] or 1) <= ALPHA, (row["p_low"] or 1) <= ALPHA
            # The smaller components come and go, and have larger p.
            if row["metric"].startswith("nbs/") and row["metric"] != "nbs/1":
                continue
            counts[row["metric"]] += [row["p"] is not None, *tails]
    planted = max(5, round(SHARE_PLANTED * repetitions)) if case.plant else 0
    found = sum(is_found(case, seed) for seed in range(repetitions, repetitions + planted))
    return Tally(repetitions, dict(counts), planted, found)


def faults_in(tally):
    for metric, (tested, high, low) in tally.counts.items():
        most = binom.ppf(1 - LEVEL, tested, ALPHA) if tested else 0
        if tested < LEAST_TESTED * tally.repetitions:
            yield f"{metric} has a p in only {tested} of {tally.repetitions}"
        for tail, count in (("high", high), ("low", low)):
            if count > most:
                yield f"{metric} is {tail} in {count} of {tested}"
    if tally.found < LEAST_FOUND * tally.planted:
        yield f"the planted effect is found in only {tally.found} of {tally.planted}"


def tally_of(index, repetitions):
    return tally(CASES[index], repetitions // SLOWER.get(CASES[index].null, 1))


def pooled(tallies):
    """All of a null's cases as one, which shows a smaller excess than any of them could."""
    counts = defaultdict(int)
    for own in tallies:
        for metric, own_counts in own.counts.items():
            counts[metric] = counts[metric] + own_counts
    return Tally(0, counts, sum(own.planted for own in tallies), sum(own.found for own in tallies))


def rates(tally):
    return np.array([100 * counts[1:] / max(counts[0], 1) for counts in tally.counts.values()])


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--repetitions", type=int, default=REPETITIONS)
    parser.add_argument("words", nargs="*", default=[""])
    asked = parser.parse_args()
    chosen = [i for i, case in enumerate(CASES) if any(word in case.name for word in asked.words)]
    by_null, faults = defaultdict(list), []
    with ProcessPoolExecutor() as pool:
        tallies = pool.map(partial(tally_of, repetitions=asked.repetitions), chosen)
        for case, own in zip((CASES[i] for i in chosen), tallies, strict=True):
            shown = "  ".join(f"{high:4.1f}/{low:<4.1f}" for high, low in rates(own))
            found = f"  found {own.found}/{own.planted}" * bool(own.planted)
            print(f"{case.name:48}{shown}{found}", flush=True)
            by_null[case.null].append(own)
            faults += [f"{case.name}: {fault}" for fault in faults_in(own)]
    print("\n| Null | Cases | Networks | High | Low | Worst case | Planted effect found |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for null, tallies in by_null.items():
        whole = pooled(tallies)
        high, low = rates(whole).max(axis=0)
        print(
            f"| `{null}` | {len(tallies)} | {sum(own.repetitions for own in tallies):,} | "
            f"{high:.1f}% | {low:.1f}% | {max(rates(own).max() for own in tallies):.1f}% | "
            f"{whole.found} of {whole.planted} |"
        )
        faults += [f"{null}: {fault}" for fault in faults_in(whole)]
    sys.exit("\n".join(["Failed:", *faults]) if faults else 0)


if __name__ == "__main__":
    main()
