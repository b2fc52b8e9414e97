"""Each null model, with networks for which it is true."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import generators as g
import numpy as np
from generators import DIRECTED, TWO_MODE, UNDIRECTED


@dataclass(frozen=True)
class Case:
    null: str
    truth: str
    generate: Callable
    options: dict = field(default_factory=dict)
    derived: str = ""
    """The option that derives the graph of interest, if any."""
    plant: Callable | None = None
    """Draws a network with an effect that the null must find."""
    error: str = ""
    """Of a test of many rows: "family-wise" or "false discoveries", which is then counted."""

    @property
    def name(self):
        return f"{self.null}: {self.truth}" + f", --{self.derived}" * bool(self.derived)


def of(generate, *arguments, **options):
    return lambda random: generate(random, *arguments, **options)


def with_cliques(generate, *arguments):
    return lambda random: g.with_cliques(random, generate(random), *arguments)


def crossed(null, truth, generate, scattered=None, plant=None, **options):
    """As it is, and under each option that derives a graph. `scattered` falls into many pieces."""
    whole = Case(null, truth, generate, options, plant=plant or with_cliques(generate))
    pieces = scattered or generate
    giant = replace(whole, generate=pieces, derived="giant", plant=plant or with_cliques(pieces))
    return [whole, giant, replace(whole, derived="threshold"), replace(whole, derived="density")]


def others(null, truths, **options):
    return [Case(null, truth, generate, options) for truth, generate in truths.items()]


def forbidding(null, truth, generate, plant, **options):
    return Case(
        null, f"{truth}, --forbid", of(g.barred, generate), options, "", of(g.barred, plant)
    )


def of_counts(null):
    """A cut at 2 leaves the cells that are more than single events."""
    table, planted = of(g.counts, 50, 0.4), of(g.counts, 50, 0.2, preference=12)
    sparse = of(g.counts, 100, 0.02, tail=4)
    return [
        Case(null, "a web", table, plant=planted),
        Case(
            null,
            "a web",
            sparse,
            {"weighted": True},
            "giant",
            of(g.counts, 100, 0.01, preference=30),
        ),
        Case(null, "a web", table, {"threshold": 2}, "threshold", planted),
        Case(null, "a web", table, {"density": 0.1}, "density", planted),
        *others(
            null,
            {
                "large counts": of(g.counts, 12, 10),
                "directed": of(g.counts, 25, 0.6, DIRECTED),
                "undirected": of(g.counts, 30, 0.6, UNDIRECTED),
            },
        ),
        forbidding(null, "a web", table, planted),
    ]


HUBS, SCATTERED = of(g.beta, 80, 5), of(g.gnp, 200, 1.5 / 200)
SMALL, SPARSE = of(g.beta, 50, 3, 3), of(g.gnp, 40, 0.04)
DEGREE_TRUTHS = {
    "dense": of(g.beta, 30, 60, 3),
    "directed, hubs": of(g.beta, 60, 4, kind=DIRECTED),
    "two-mode, hubs": of(g.beta, 60, 5, kind=TWO_MODE),
}
KINDS = {"directed": DIRECTED, "two-mode": TWO_MODE}
WEIGHT_TRUTHS = {
    "heavy tails": of(g.weighted, of(g.gnp, 100, 0.2), "lognormal"),
    "counts, hubs": of(g.weighted, HUBS, "counts"),
    "complete": of(g.weighted, of(g.gnp, 20, 1), "lognormal"),
    **{
        name: of(g.weighted, of(g.beta, 50, 6, kind=kind), "lognormal")
        for name, kind in KINDS.items()
    },
}
GRAPHONS = {
    "two steps": lambda x, y: np.where((x < 0.5) == (y < 0.5), 0.24, 0.06),
    "ring": lambda x, y: 0.2 + 0.133 * np.cos(2 * np.pi * (x - y)),
    "dense ring": lambda x, y: 0.55 + 0.366 * np.cos(2 * np.pi * (x - y)),
    "dense, faint ring": lambda x, y: 0.5 + 0.25 * np.cos(2 * np.pi * (x - y)),
    "product": lambda x, y: 0.6 * x * y,
    "distance": lambda x, y: 0.3 * (1 - abs(x - y)) ** 2,
}


def smooth(nodes, degree):
    return of(g.graphon, nodes, lambda x, y: degree / nodes / 0.4 * np.exp(-x - y))


def of_sets(null):
    """The sets are drawn without regard to the graph."""
    sparse = of(g.beta, 150, 4, 2.5)
    one, module = of(g.with_sets, HUBS), of(g.with_sets, sparse, modules=1)
    many = of(g.with_sets, sparse, 30)
    edges = {"metrics": "set-edges"}
    return [
        Case(null, "a set", one, plant=module),
        Case(null, "a set", of(g.with_sets, of(g.gnp, 100, 0.025)), {}, "giant", module),
        *(Case(null, "a set", one, {}, derived, module) for derived in ("threshold", "density")),
        *others(
            null, {"two sets": of(g.with_sets, HUBS, others=1)}, metrics="proximity,separation"
        ),
        *others(
            null,
            {f"a set, {name}": of(g.with_sets, DEGREE_TRUTHS[f"{name}, hubs"]) for name in KINDS},
        ),
        Case(null, "30 sets", many, error="family-wise"),
        Case(
            null,
            "30 sets, by the largest z",
            many,
            {"correction": "max"},
            "",
            of(g.with_sets, sparse, 30, 1),
            "family-wise",
        ),
    ] + [
        Case(null, "30 sets, 3 of them modules", modules, edges, "", modules, "false discoveries")
        for modules in [of(g.with_sets, of(g.gnp, 600, 0.01), 30, 3)]
        if null == "matched"
    ]


WEB = of(g.beta, 100, 6, 2.5, TWO_MODE)
TWINS = of(g.with_twins, of(g.beta, 100, 5, 50, TWO_MODE), 4)
PAIRS = {"per_pair": True}
CASES = [
    *of_sets("matched"),
    *of_sets("degree"),
    *crossed(
        "relabel",
        "hubs",
        of(g.two, HUBS),
        of(g.two, of(g.gnp, 100, 0.03)),
        of(g.two, HUBS, copied=0.3),
    )[:2],
    *[
        Case("relabel", "weights", of(g.two, dense), {cut: amount}, cut, of(g.two_alike, dense))
        for dense in [WEIGHT_TRUTHS["heavy tails"]]
        for cut, amount in (("threshold", 1), ("density", 0.1))
    ],
    *others(
        "relabel", {f"{name}, hubs": of(g.two, DEGREE_TRUTHS[f"{name}, hubs"]) for name in KINDS}
    ),
    *others(
        "relabel",
        {
            "fewer nodes": of(g.two, HUBS, dropped=25),
            "weights": of(g.two, WEIGHT_TRUTHS["complete"]),
        },
    ),
    Case(
        "degree",
        "--against, alike in degrees",
        of(g.two, None, True),
        plant=of(g.two, None, True, 0.3),
    ),
    Case("degree", "--against", of(g.two, of(g.gnp, 100, 0.03)), {}, "giant"),
    *[
        Case(
            "groups",
            "12 and 9",
            of(g.cohort, (12, 9)),
            {"metrics": "clustering,nbs", **cut},
            derived,
            of(g.cohort, (12, 9), effect=4),
        )
        for derived, cut in [
            ("threshold", {"threshold": 0.4}),
            ("density", {"density": 0.3}),
            ("giant", {"density": 0.15}),
        ]
    ],
    *[
        Case(
            "groups",
            truth,
            of(g.cohort, sizes, paired),
            {"metrics": "weighted-clustering,nbs"},
            "",
            of(g.cohort, sizes, paired, 4),
        )
        for truth, sizes, paired in [
            ("15 and 15", (15, 15), False),
            ("16 pairs", (16, 16), True),
            ("4 and 6", (4, 6), False),
            ("7 pairs", (7, 7), True),
        ]
    ],
    Case("groups", "by node", of(g.cohort, (12, 9)), {"per_node": True}, error="family-wise"),
    Case("groups", "nbs", of(g.cohort, (12, 9)), {"t": 2.5}, error="family-wise"),
    Case("matched", "a set, --min-p", of(g.with_sets, HUBS), {"min_p": 1e-3, "samples": 4}),
    Case(
        "degree",
        "--min-p, a run too short",
        SMALL,
        {"metrics": "triangles", "min_p": 1e-3, "samples": 4, "steps": 0.3},
    ),
    Case("degree", "pairs of rows", WEB, PAIRS, plant=TWINS, error="family-wise"),
    Case("degree", "pairs", SCATTERED, PAIRS, "giant", error="family-wise"),
    Case("degree", "pairs, pooled", WEB, {**PAIRS, "correction": "fdr"}, error="family-wise"),
    Case(
        "degree",
        "pairs, 4 of them twins",
        TWINS,
        {**PAIRS, "correction": "fdr"},
        "",
        TWINS,
        "false discoveries",
    ),
    Case("margins", "cells", of(g.counts, 50, 0.4), PAIRS, error="family-wise"),
    Case("weights", "cells", WEIGHT_TRUTHS["counts, hubs"], PAIRS, error="family-wise"),
    Case("degree", "projected", WEB, {"project": "rows"}, plant=of(g.in_guilds, 100)),
    Case("degree", "projected", WEB, {"project": "columns", "threshold": 2}, "giant"),
    *crossed("gnm", "sparse", of(g.gnm, 80, 200), of(g.gnm, 200, 150)),
    *others("gnm", {"dense": of(g.gnm, 30, 300)}),
    *others("gnm", {name: of(g.gnm, 50, 150, kind) for name, kind in KINDS.items()}),
    *crossed("gnp", "sparse", of(g.gnp, 80, 0.06), SCATTERED),
    *others("gnp", {"dense": of(g.gnp, 30, 0.7)}),
    *others("gnp", {name: of(g.gnp, 50, 0.12, kind) for name, kind in KINDS.items()}),
    *crossed("degree", "hubs", HUBS, SCATTERED),
    *others("degree", DEGREE_TRUTHS),
    *others("degree", {"hubs, a run too short": HUBS}, steps=0.3),
    *others("degree", {"hubs, 16 sources": of(g.beta, 150, 4)}, sources=16),
    *[
        Case("degree", f"by {sampler}", truth, {"sampler": sampler}, plant=with_cliques(truth, 6))
        for sampler, truth in {"curveball": HUBS, "mobility": SMALL, "importance": SPARSE}.items()
    ],
    *others("degree", {"by restart": SPARSE}, sampler="restart"),
    *others("degree", {"by exact": of(g.gnp, 8, 0.4)}, sampler="exact"),
    *crossed("chung-lu", "hubs", of(g.beta, 150, 5, 1.5), of(g.beta, 200, 1.5, 2.5)),
    *others("chung-lu", {"dense": DEGREE_TRUTHS["dense"]}),
    *crossed("configuration", "hubs", of(g.stubs, 80, 5, 1.8), of(g.stubs, 200, 1.5, 50))[:2],
    # A cut is made on merged weights, and so leaves a simple graph.
    *crossed("configuration", "simple", HUBS)[2:],
    *others(
        "configuration",
        {
            "dense": of(g.stubs, 100, 20, 50),
            "often simple": of(g.stubs, 60, 1.5, 50),
            **{name: of(g.stubs, 60, 8, kind=kind) for name, kind in KINDS.items()},
        },
    ),
    *crossed("connected", "hubs", of(g.connected, 70, 8, 2.6), SCATTERED),
    *crossed("joint-degree", "hubs", HUBS, SCATTERED),
    *others("joint-degree", {"dense": DEGREE_TRUTHS["dense"]}),
    *crossed("reciprocity", "hubs", of(g.reciprocal, 70, 3), of(g.reciprocal, 200, 1.5)),
    *others("reciprocity", {"dense": of(g.reciprocal, 25, 12, 3)}),
    *crossed("pa", "two edges a node", of(g.attachment, 200, 2)),
    *others("pa", {"dense": of(g.attachment, 40, 8)}),
    *[
        case
        for null in ("weights", "strength", "wiring-strength")
        for case in [
            *crossed(
                null,
                "exponential",
                of(g.weighted, of(g.gnp, 60, 0.12), "exponential"),
                of(g.weighted, of(g.gnp, 150, 2.2 / 150), "exponential"),
            ),
            *others(null, WEIGHT_TRUTHS),
            *others(
                null,
                {"signed, complete": of(g.weighted, of(g.gnp, 20, 1), "signed")},
                metrics="balance,weighted-clustering",
            ),
        ]
    ],
    *others("wiring-strength", {"products": of(g.products, of(g.gnp, 50, 0.2))}),
    *of_counts("margins"),
    *of_counts("margins-fill"),
    *[
        case
        for axis, null in enumerate(("rows", "columns"))
        for case in [
            *crossed(
                null,
                "hubs",
                of(g.one_sided, 60, 12, axis),
                of(g.one_sided, 200, 3, axis),
                plant=of(g.beta, 100, 6, 1, TWO_MODE),
            ),
            *others(null, {"directed": of(g.one_sided, 50, 5, axis, DIRECTED)}),
        ]
    ],
    *crossed(
        "dyads", "sparse", of(g.reciprocal, 70, 3, 20, 1e6), of(g.reciprocal, 200, 1.5, 20, 1e6)
    ),
    *others("dyads", {"dense": of(g.reciprocal, 25, 12, 3, 1e6)}),
    *crossed("space", "a square", of(g.spatial, 70, 6, 0.25), of(g.spatial, 150, 1.8, 0.2)),
    *others(
        "space",
        {
            "short edges": of(g.spatial, 100, 10, 0.06),
            "a cube, dense": of(g.spatial, 50, 25, 0.2, axes=3),
            "hubs": of(g.spatial, 80, 6, 0.15, 1.8),
            "no matter": of(g.spatial, 60, 6, 100),
        },
    ),
    *[
        Case("shift", "series with memory", of(g.circular, 30, 100, 0.8), options, derived, plant)
        for plant in [of(g.circular, 30, 100, shared=2)]
        for derived, options in [
            ("", {}),
            ("density", {"density": 0.15}),
            ("threshold", {"threshold": 0.15}),
            ("giant", {"density": 0.08}),
        ]
    ],
    forbidding("gnm", "sparse", of(g.gnm, 60, 300), with_cliques(of(g.gnm, 60, 100), 2)),
    forbidding("degree", "hubs", of(g.beta, 60, 8), with_cliques(of(g.beta, 100, 3, 3), 3)),
    *others(
        "degree",
        {f"{truth}, --forbid": of(g.barred, generate) for truth, generate in DEGREE_TRUTHS.items()},
    ),
    Case(
        "degree",
        "a curve",
        of(g.weighted, of(g.gnp, 50, 0.4), "exponential"),
        {"density": [0.1, 0.2, 0.3]},
    ),
    Case("spectrum", "no cut", of(g.correlations, 30, 60)),
    Case("spectrum", "a curve", of(g.correlations, 40, 60), {"density": [0.1, 0.2, 0.3]}),
    *crossed("labels", "categories", of(g.labelled, HUBS), of(g.labelled, SCATTERED)),
    *crossed(
        "labels",
        "numbers",
        of(g.labelled, of(g.beta, 120, 3, 3), True),
        of(g.labelled, SCATTERED, True),
    ),
    *others(
        "labels",
        {name: of(g.labelled, of(g.beta, 60, 4, kind=kind), True) for name, kind in KINDS.items()},
    ),
    *[
        Case("spectrum", truth, generate, options, derived, plant)
        for truth, generate, plant in [
            ("50 series of 30", of(g.correlations, 50, 30), of(g.correlations, 50, 30, shared=2)),
            ("30 series of 200", of(g.correlations, 30, 200), None),
            ("series with memory", of(g.correlations, 40, 100, memory=0.7), None),
            ("two decimals", of(g.correlations, 40, 60, decimals=2), None),
        ]
        for derived, options in [
            ("density", {"density": 0.1}),
            ("threshold", {"threshold": 0.09 if "200" in truth else 0.2}),
            ("giant", {"density": 0.05}),
        ]
    ],
    *crossed(
        "blocks",
        "given",
        of(g.blocks, 80, 5, 3, 6, 2, given=True),
        of(g.blocks, 200, 1.5, 3, 6, given=True),
        attribute="block",
    ),
    *crossed("blocks", "faint", of(g.blocks, 150, 8, 2, 2.5), of(g.blocks, 200, 1.8, 2, 6)),
    *others(
        "blocks",
        {
            "none": of(g.gnp, 100, 0.08),
            "clear": of(g.blocks, 120, 10, 3, 12),
            "faint, four": of(g.blocks, 200, 12, 4, 3),
            "faint, eight": of(g.blocks, 200, 10, 8, 5.5),
            "faint, twelve": of(g.blocks, 200, 10, 12, 7),
            "faint, eight, small": of(g.blocks, 100, 8, 8, 5),
            "faint, three": of(g.blocks, 150, 10, 3, 2.8),
            "faint, dense": of(g.blocks, 80, 60, 2, 1.8),
            "faint, hubs": of(g.blocks, 150, 10, 3, 3.5, 1.8),
            "faint, apart": of(g.blocks, 150, 8, 2, 0.35),
            **{
                f"faint, {name}": of(g.blocks, 120, 6, 2, 2.5, 3, kind)
                for name, kind in KINDS.items()
            },
        },
    ),
    *others("blocks", {"faint, K given": of(g.blocks, 150, 8, 2, 3)}, k=2),
    *crossed("graphon", "smooth", smooth(150, 6), smooth(200, 1.8)),
    *others(
        "graphon",
        {
            name: of(g.graphon, 50 if "dense" in name else 120, shape)
            for name, shape in GRAPHONS.items()
        },
    ),
]
