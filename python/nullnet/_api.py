"""The package's functions. docs/python.md describes them."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from . import _commands, _core, _metrics, _shards
from ._commands import READ_OPTIONS, Operand, Output, spell
from ._graph import Graph
from ._graph_types import is_file_of_arrays
from ._metrics import Metrics
from ._network import Network
from ._results import Fit, Measurement, Record, Result, Sweep

Path = str | os.PathLike[str]
PLANTED = np.dtype([("node", np.uint32), ("group", np.uint32), ("value", float)])


def call_of(function: str, first: str, options: Mapping[str, Any]) -> str:
    """The call, as a report shows it."""

    def shown(value: Any) -> str:
        if isinstance(value, list | tuple):
            return f"[{', '.join(map(shown, value))}]"
        plain = isinstance(value, str | int | float | os.PathLike)
        return repr(value) if plain else getattr(value, "__name__", "...")

    given = [f"{key}={shown(value)}" for key, value in options.items() if value is not None]
    return f"nullnet.{function}({', '.join([first, *given])})"


def run_with_metrics(command: str, call: str, network: Network, options: dict[str, Any]) -> Output:
    options = dict(options)
    words, functions = _metrics.split(options.pop("metrics"), network.for_metric)
    options = {"metric": words, **options}
    return _commands.run(command, [network.operand], options, functions, call)


def run_test(call: str, network: Network, options: dict[str, Any]) -> Result:
    return Result(run_with_metrics("test", call, network, options))._unless_unstored()


def test(
    graph: Any,
    metrics: Metrics = None,
    null: str | Sequence[str] | None = None,
    samples: int | None = None,
    seed: int | None = None,
    *,
    executor: Executor | None = None,
    shards: int | None = None,
    **options: Any,
) -> Result:
    """Tests which metrics are higher or lower than a null model makes them.

    A metric is a name from METRICS, or a function of a graph of the same type as `graph`. The
    defaults are 999 samples of "degree", or of "spectrum" for a correlation matrix. With an
    `executor`, the samples are drawn there in `shards` tasks, and give the same numbers.
    """
    options = {"metrics": metrics, "null": null, "samples": samples, "seed": seed, **options}
    asked, network = dict(options), Network(graph, options)
    run = partial(run_test, call_of("test", network.name, asked))
    return (
        _shards.run_on(executor, shards, run, network, options)
        if executor
        else run(network, options)
    )


test.__test__ = False  # type: ignore[attr-defined]  # pytest would collect it where it is imported


def measure(graph: Any, metrics: Metrics = None, **options: Any) -> Measurement:
    """Computes metrics, without a test."""
    network = Network(graph, options)
    return Measurement(run_with_metrics("measure", "", network, {"metrics": metrics, **options}))


def sample(
    graph: Any,
    null: str | None = None,
    samples: int | None = 1,
    seed: int | None = None,
    *,
    convert: bool = True,
    **options: Any,
) -> Iterator[Any]:
    """Yields the graphs that `test` would draw: of the same type as `graph`, or without `convert`,
    as Graphs. With `samples=None` it does not stop."""
    network = Network(graph, options)
    if options.keys() & {"output", "to"}:
        raise TypeError("sample yields graphs; write each with nullnet.write")
    options = {"null": null, "samples": samples, "seed": seed, **options}
    drawing = _core.open_samples(
        _commands.arguments("sample", [network.operand], options), network.held
    )

    def graphs() -> Iterator[Any]:
        while drawn := _core.next_sample(drawing):
            own = replace(network.redrawn(drawn[0]), is_multigraph=drawn[1], log_weight=drawn[2])
            converted = network.convert_back(own) if convert else own
            if own.log_weight is not None and hasattr(converted, "dtype"):
                raise ValueError("a matrix cannot hold a sample's log_weight; add convert=False")
            yield converted

    return graphs()


def model_of(
    model: str | Path | Fit, source: Any, options: dict[str, Any]
) -> tuple[list[Operand], Fit | None]:
    """The operands, and the fit if it is one. A grid moves into the options."""
    files = []
    if isinstance(model, str | os.PathLike) and (model == "fit" or os.path.isfile(model)):
        files = [source if model == "fit" else model]
        loaded = load(files[0])
        model = loaded if isinstance(loaded, Fit) else model
    if model == "graphon" and np.ndim(source) == 2:
        source, options["matrix"] = None, source
    if isinstance(model, Fit):
        return [Operand("fit"), Operand("the fit", model._json, files)], model
    if source is None:
        return [Operand(model)], None
    return [
        Operand(model),
        Operand("-", source) if callable(source) else Operand(spell(source)),
    ], None


def generate(model: str | Path | Fit, source: Any = None, **options: Any) -> Graph:
    """Draws a graph from parameters, or from a Fit.

    `source` is a graphon (a formula, a function of x and y, or a grid) or a list of degrees. What
    was planted becomes attributes of the nodes.
    """
    operands, fitted = model_of(model, source, options)
    if "output" in options:
        raise TypeError("generate returns a graph; write it with nullnet.write")
    output = _commands.run("generate", operands, options)
    (arrays, is_multigraph, _), data, group_name, value_name, run_length = output.generated
    if run_length in ("too short", "unsettled"):
        warnings.warn(
            "the run was too short for the graph to be random; give more steps", stacklevel=2
        )
    graph = Graph._of(arrays, fitted.nodes if fitted and not options.get("nodes") else None)
    planted = np.frombuffer(data, PLANTED)
    attributes: dict[str, list[Any]] = {}
    if group_name == "community":
        attributes["communities"] = [{} for _ in graph.nodes]
        for node, community, propensity in planted.tolist():
            attributes["communities"][node][community] = propensity
    else:
        columns = {group_name: "group", value_name: "value"}
        attributes.update({name: planted[key].tolist() for name, key in columns.items() if name})
    return replace(graph, attributes=attributes, is_multigraph=is_multigraph)


def sweep(
    model: str | Path | Fit,
    source: Any = None,
    *,
    vary: Mapping[str, Iterable[float]] | str,
    metrics: Metrics = None,
    **options: Any,
) -> Sweep:
    """Measures graphs from a model, given as for `generate`, as one parameter varies.

    `vary` is like {"p": [0.1, 0.2]} or "p=0.1:0.5:5". A function as a metric receives Graphs.
    """
    if not isinstance(vary, str):
        if len(vary) != 1:
            raise ValueError("exactly one parameter can vary")
        vary = "".join(f"{name}={spell(values)}" for name, values in vary.items())
    asked = {"source": source, "vary": vary, "metrics": metrics, **options}
    call = call_of("sweep", repr(model) if isinstance(model, str) else "fit", asked)
    operands, _ = model_of(model, source, options)
    words, functions = _metrics.split(metrics, lambda arrays: Graph._of(arrays, None))
    options = {"vary": vary, "metric": words, **options}
    return Sweep(_commands.run("sweep", operands, options, functions, call))._unless_unstored()


def degrees(sequence: Any, **options: Any) -> Record:
    """Says whether a simple graph has these degrees; `count=True` says how many do, and
    `realize=True` gives one's `edges`. Pass a list, two lists, a path or a graph."""
    if not isinstance(sequence, str | os.PathLike | list | tuple | np.ndarray):
        graph = Network(sequence, options).graph
        tails, heads = (np.bincount(ends, minlength=len(graph.nodes)) for ends in graph.edges.T)
        sequence = tails + heads
        if graph.directed:
            sequence, options["directed"] = [tails, heads], True
        elif graph.first_mode is not None:
            sequence, options["bipartite"] = np.split(sequence, [graph.first_mode]), True
    return Record(_commands.run("degrees", [Operand(spell(sequence))], options))


def subject_of(source: Any, options: Mapping[str, Any]) -> tuple[Operand, Network | None]:
    """A graph, or a graphon."""
    if isinstance(source, Fit):
        return Operand("the fit", source._json), None
    is_text = isinstance(source, str | os.PathLike | float) and not is_file_of_arrays(source)
    if is_text or options.get("grid"):
        return Operand(spell(source)), None
    if callable(source):
        return Operand("-", source), None
    network = Network(source, dict(options))
    return network.operand, network


def for_files(options: Mapping[str, Any], *networks: Network | None) -> dict[str, Any]:
    """The options on reading have been applied to what was in memory."""
    return {k: v for k, v in options.items() if k not in READ_OPTIONS or None in networks}


def hom(pattern: Any, graph: Any, **options: Any) -> Record:
    """Counts the homomorphisms of a pattern, or gives its density in a graphon.

    The pattern is a name such as "K4", edges such as "0-1,1-2", a path or a graph. A graphon is a
    formula, a function of x and y, a Fit, or with `grid=True`, a table of steps.
    """
    operand, network = subject_of(graph, options)
    if not isinstance(pattern, str | os.PathLike):
        own = Network(pattern, {"directed": bool(network and network.graph.directed)}).graph
        links = [f"{u}{'>' if own.directed else '-'}{v}" for u, v in own.edges]
        pattern = ",".join([*map(str, range(len(own.nodes))), *links])
    record = Record(_commands.run("hom", [Operand(pattern), operand], for_files(options, network)))
    for fields in [record._fields, *(record.per_node or [])]:
        fields["count"] = fields["count"] and int(fields["count"])
        if network and "node" in fields:
            fields["node"] = network.node_named[fields["node"]]
    return record


def compare(first: Any, second: Any, **options: Any) -> Record:
    """Finds the distance between two graphs or graphons, given as for `hom`."""
    operands, networks = zip(*(subject_of(side, options) for side in (first, second)), strict=True)
    return Record(_commands.run("compare", operands, for_files(options, *networks)))


def fit(model: str, graph: Any, options: dict[str, Any]) -> Fit:
    asked, network = dict(options), Network(graph, options)
    call = call_of(f"fit_{model}", network.name, asked)
    output = _commands.run("fit", [Operand(model), network.operand], options, call=call)
    return Fit(output, network.node_named if network.has_own_nodes else None)._unless_unstored()


def fit_blocks(graph: Any, k: int | None = None, **options: Any) -> Fit:
    """Fits a block model, and finds the number of blocks unless `k` gives it."""
    return fit("blocks", graph, {"k": k, **options})


def fit_overlap(graph: Any, k: int | None = None, **options: Any) -> Fit:
    """Finds overlapping communities, at most `k` if that is given."""
    return fit("overlap", graph, {"k": k, **options})


def fit_graphon(graph: Any, k: int | None = None, **options: Any) -> Fit:
    """Fits a network histogram of `k` blocks."""
    return fit("graphon", graph, {"k": k, **options})


def read(source: Any, **options: Any) -> Graph:
    """Reads a file, or any other kind of graph, as the simple graph that the library would use."""
    network = Network(source, options)
    if options:
        raise TypeError(f"there is no option '{next(iter(options))}' for reading")
    return network.graph_with_origin()


def write(graph: Any, path: Path, to: str | None = None, **options: Any) -> None:
    """Writes a graph in the format `to`, or else that of the path's extension."""
    if isinstance(graph, Graph) and graph.is_multigraph:
        warnings.warn("loops are dropped and repeated edges merged", stacklevel=2)
    network = Network(graph, options)
    _commands.run("convert", [network.operand], {"output": path, "to": to, **options})


def load(path: Path, **options: Any) -> Result | Fit:
    """Opens a saved run or fit."""
    output = _commands.run("report", [Operand(path)], options)
    return (Fit(output) if output.run is None else Result(output))._unless_unstored()


def merge(*runs: Path | Result, **options: Any) -> Result:
    """Joins the shards of a test, in any order."""
    operands = [
        Operand(f"run {i + 1}", run._saved()) if isinstance(run, Result) else Operand(run)
        for i, run in enumerate(runs)
    ]
    return Result(_commands.run("merge", operands, options))._unless_unstored()
