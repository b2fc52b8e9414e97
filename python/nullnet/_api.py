"""The package's functions. docs/python.md describes them."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, ValuesView
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from . import _core, _request, _shards
from ._arguments import (
    READ_OPTIONS,
    Argument,
    Path,
    argument,
    file_or_literal,
    is_list,
    is_path,
    numbers,
    recipe,
)
from ._cohort import Cohort
from ._functions import Named, arguments_of, metrics_of, nulls_of, until_settled
from ._graph import Graph
from ._graph_types import is_file_of_arrays
from ._network import Network
from ._request import Outcome
from ._results import Fit, Measurement, Measurements, Record, Result, Results, Sweep

METRICS, NULLS = _core.tables()
PLANTED = np.dtype([("node", np.uint32), ("group", np.uint32), ("value", float)])


def pattern_of(pattern: Any, is_directed: Callable[[], bool]) -> Path:
    """A graph becomes its nodes and edges, as they would be typed."""
    if is_path(pattern):
        return pattern
    own = Network(pattern, {"directed": is_directed()}).graph
    links = [f"{u}{'>' if own.directed else '-'}{v}" for u, v in own.edges]
    return ",".join([*map(str, range(len(own.nodes))), *links])


def with_patterns(options: Mapping[str, Any], is_directed: Callable[[], bool]) -> dict[str, Any]:
    """`pattern` is one, or a list of them; a list of pairs is the edges of one."""
    if (given := options.get("pattern")) is None:
        return dict(options)
    is_several = (
        isinstance(given, list | tuple | set) or getattr(given, "ndim", 0) == 1
    ) and not any(isinstance(own, list | tuple) and np.isscalar(own[0]) for own in given)
    patterns = [pattern_of(own, is_directed) for own in (given if is_several else [given])]
    return {**options, "pattern": patterns}


def with_surroundings(options: Mapping[str, Any], network: Network) -> dict[str, Any]:
    """Coordinates, forbidden pairs, sets and a second network may be objects, as well as files."""
    converters = {
        "coordinates": network.coordinates_from,
        "forbid": network.pairs_from,
        "sets": network.sets_from,
        "to_sets": network.sets_from,
    }
    if options.get("against") is not None:
        options = {**options, "against": network.against_from(options["against"])}
    return {
        key: converters[key](value)
        if key in converters and value is not None and not is_path(value)
        else value
        for key, value in options.items()
    }


def run_on(command: str, network: Network, options: dict[str, Any], call: str = "") -> Outcome:
    """For the commands that take metrics or nulls, which may be functions."""
    options = with_surroundings(with_patterns(options, lambda: network.graph.directed), network)
    metrics = metrics_of(options.pop("metrics", None), network)
    nulls = nulls_of(options.pop("null", None), network, NULLS)

    def attempt() -> Outcome:
        lists = {"metric": arguments_of(metrics), "null": arguments_of(nulls)}
        given = {**{key: value for key, value in lists.items() if value}, **options}
        return _request.run(command, [network.operand], given, network.files, call)

    return until_settled(attempt)


def run_numbered(
    command: str,
    operands: list[Argument],
    given: Named,
    options: dict[str, Any],
    call: str,
    files: Iterable[Path] = (),
) -> Outcome:
    """The same where there is no one network."""
    metrics = metrics_of(given, None)
    options = with_patterns(options, lambda: bool(options.get("directed")))
    return until_settled(
        lambda: _request.run(
            command, operands, {"metric": arguments_of(metrics), **options}, files, call
        )
    )


def run_test(call: str, network: Network, options: dict[str, Any]) -> Result:
    return Result(run_on("test", network, options, call))._unless_failed()


def test(
    graph: Any,
    metrics: Named = None,
    null: Named = None,
    samples: int | None = None,
    seed: int | None = None,
    *,
    executor: Executor | None = None,
    shards: int | None = None,
    **options: Any,
) -> Result:
    """Tests which metrics are higher or lower than a null model makes them.

    A metric or a null is a name from METRICS or NULLS, or a function of a graph of the same type as
    `graph`. The defaults are 999 samples of "degree", or of "spectrum" for a correlation matrix.
    With an `executor`, the samples are drawn there in `shards` tasks, and give the same numbers.
    """
    options = {"metrics": metrics, "null": null, "samples": samples, "seed": seed, **options}
    call = recipe("test", "test", graph, options)
    network = Network(graph, options)
    run = partial(run_test, call, network)
    if options.get("backbone"):
        options["per_pair"] = True
    return _shards.run_on(executor, shards, run, options, network) if executor else run(options)


def run_contrast(call: str, cohort: Cohort, options: dict[str, Any]) -> Result:
    options = {**options, "groups": cohort.groups}
    for key in ("sets", "to_sets"):
        if options.get(key) is not None and not is_path(options[key]):
            options[key] = cohort.networks[0].sets_from(options[key])
    metrics = options.pop("metrics")
    return Result(
        run_numbered("contrast", cohort.operands, metrics, options, call, cohort.files)
    )._unless_failed()


def contrast(
    networks: Any,
    groups: Any = None,
    metrics: Named = None,
    samples: int | None = None,
    seed: int | None = None,
    *,
    subjects: Iterable[Any] | None = None,
    axis: int | None = None,
    executor: Executor | None = None,
    shards: int | None = None,
    **options: Any,
) -> Result:
    """Tests where two groups of networks differ.

    `networks` is a list of graphs or paths, or a stack of matrices whose subjects are along `axis`.
    `groups` has a label for each, or is a table as for the command; pairs also have `subjects`.
    Or each group has its own list or stack: as these two arguments, or in a mapping by their names.
    """
    options = {"metrics": metrics, "samples": samples, "seed": seed, **options}
    call = recipe("contrast", "contrast", None, {"groups": groups, **options})
    run = partial(run_contrast, call, Cohort(networks, groups, subjects, axis, options))
    return _shards.run_on(executor, shards, run, options) if executor else run(options)


def of_files(
    function: str, paths: Iterable[Path], metrics: Named, options: dict[str, Any]
) -> Outcome:
    command = function.removesuffix("_files")
    paths = [paths] if is_path(paths) else list(paths)
    if len(paths) < 2 or not all(map(is_path, paths)):
        raise ValueError(
            f"{function} takes the paths of two files or more; otherwise use {command}"
        )
    call = recipe(function, command, paths, {"metrics": metrics, **options})
    return run_numbered(command, [*map(argument, paths)], metrics, options, call)


def test_files(paths: Iterable[Path], metrics: Named = None, **options: Any) -> Results:
    """Tests several files alike, for one table and one page. It takes the options of `test`."""
    return Results(of_files("test_files", paths, metrics, options))._unless_failed()


# pytest would collect them where they are imported.
test.__test__ = test_files.__test__ = False  # type: ignore[attr-defined]


def measure(graph: Any, metrics: Named = None, **options: Any) -> Measurement:
    """Computes metrics, without a test."""
    network = Network(graph, options)
    return Measurement(run_on("measure", network, {"metrics": metrics, **options}))


def measure_files(paths: Iterable[Path], metrics: Named = None, **options: Any) -> Measurements:
    """Measures several files alike, for one table."""
    return Measurements(of_files("measure_files", paths, metrics, options))._unless_failed()


def sample(
    graph: Any,
    null: str | None = None,
    samples: int | None = 1,
    seed: int | None = None,
    *,
    convert: bool = True,
    **options: Any,
) -> Iterator[Any]:
    """Yields graphs from a null model: of the same type as `graph`, or without `convert`, as
    Graphs. With `samples=None` it does not stop."""
    network = Network(graph, options)
    if options.keys() & {"output", "to"}:
        raise TypeError("sample yields graphs; write each with nullnet.write")
    if callable(null):
        raise TypeError("sample takes the name of a null model; a function draws its own graphs")
    count = _core.sample_counts()[1] if samples is None else samples
    options = {"null": null, "samples": count, "seed": seed, **options}
    drawing = _request.run("sample", [network.operand], with_surroundings(options, network)).held

    def graphs() -> Iterator[Any]:
        while drawn := _core.next_sample(drawing):
            own = replace(network.redrawn(drawn[0]), is_multigraph=drawn[1], log_weight=drawn[2])
            converted = network.convert_back(own) if convert else own
            if own.log_weight is not None and hasattr(converted, "dtype"):
                raise ValueError("a matrix cannot hold a sample's log_weight; add convert=False")
            yield converted

    return graphs()


def model_of(model: Path | Fit, source: Any) -> list[Argument]:
    if isinstance(model, Fit):
        return [model._argument()]
    if isinstance(source, Fit):
        return [source._argument()]
    source = str(source) if isinstance(source, int | float) else source
    return [file_or_literal(own) for own in (model, source) if own is not None]


def generate(model: str | Path | Fit, source: Any = None, **options: Any) -> Graph:
    """Draws a graph from parameters, or from a Fit.

    `source` is a graphon (a formula, a function of x and y, or a grid) or a list of degrees. What
    was planted becomes attributes of the nodes.
    """
    if "output" in options:
        raise TypeError("generate returns a graph; write it with nullnet.write")
    outcome = _request.run("generate", model_of(model, source), options)
    (arrays, is_multigraph, _), data, group_name, value_name, names = _core.generated_graph(
        outcome.held
    )
    fitted = next((own for own in (model, source) if isinstance(own, Fit)), None)
    graph = Graph._of(arrays, fitted.nodes if fitted and names else names)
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
    metrics: Named = None,
    **options: Any,
) -> Sweep:
    """Measures graphs from a model, given as for `generate`, as one parameter varies.

    `vary` is like {"p": [0.1, 0.2]} or "p=0.1:0.5:5". A function as a metric receives Graphs.
    """
    asked = {"source": source, "vary": vary, "metrics": metrics, **options}
    options["vary"] = vary
    if not isinstance(vary, str):
        if len(vary) != 1:
            raise ValueError("exactly one parameter can vary")
        ((name, values),) = vary.items()
        listed = list(values) if is_list(values) else [values]
        asked["vary"] = f"{name}={','.join(map(str, listed))}"
        options["vary"] = asked["vary"] if isinstance(values, str) else numbers(listed, name)
    call = recipe("sweep", "sweep", model, asked)
    outcome = run_numbered("sweep", model_of(model, source), metrics, options, call)
    return Sweep(outcome)._unless_failed()


def degrees(sequence: Any, **options: Any) -> Record:
    """Says whether a simple graph has these degrees; `count=True` says how many do, and
    `realize=True` gives one's `edges`. Pass a list, two lists, a path or a graph."""
    if type(sequence).__name__.endswith("DegreeView") or isinstance(sequence, Mapping):
        sequence = dict(sequence).values()
    if getattr(sequence, "ndim", 0) == 1 or isinstance(
        sequence, str | os.PathLike | list | tuple | range | np.ndarray | Iterator | ValuesView
    ):
        return Record(_request.run("degrees", [argument(sequence)], options))
    network = Network(sequence, options)
    return Record(_request.run("degrees", [network.operand], options, network.files))


def subject_of(source: Any, options: Mapping[str, Any]) -> tuple[Argument, Network | None]:
    """A graph, or a graphon."""
    if isinstance(source, Fit):
        return source._argument(), None
    if isinstance(source, float):
        return argument(str(source)), None  # a constant, as a formula
    is_text = is_path(source) and not is_file_of_arrays(source)
    if is_text or options.get("grid") or callable(source):
        return file_or_literal(source), None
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
    pattern = pattern_of(pattern, lambda: bool(network and network.graph.directed))
    record = Record(_request.run("hom", [argument(pattern), operand], for_files(options, network)))
    for fields in [record._fields, *(record.per_node or [])]:
        fields["count"] = fields["count"] and int(fields["count"])
        if network and "node" in fields:
            fields["node"] = network.node_named[fields["node"]]
    return record


def compare(first: Any, second: Any, **options: Any) -> Record:
    """Finds the distance between two graphs or graphons, given as for `hom`."""
    operands, networks = zip(*(subject_of(side, options) for side in (first, second)), strict=True)
    return Record(_request.run("compare", operands, for_files(options, *networks)))


def fit(model: str, graph: Any, options: dict[str, Any]) -> Fit:
    call = recipe(f"fit_{model}", "fit", graph, options)
    network = Network(graph, options)
    outcome = _request.run("fit", [argument(model), network.operand], options, network.files, call)
    return Fit(outcome, network.node_named if network.has_own_nodes else None)._unless_failed()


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
    options = {"output": path, "to": to, **options}
    _request.run("convert", [network.operand], options, network.files)


def load(path: Path, **options: Any) -> Result | Results | Fit:
    """Opens a saved run or fit."""
    outcome = _request.run("report", [file_or_literal(path)], options)
    if _core.outcome_is_fit(outcome.held):
        return Fit(outcome)._unless_failed()
    return (Results(outcome) if "networks" in outcome.fields else Result(outcome))._unless_failed()


def merge(*runs: Path | Result | Iterable[Path | Result], **options: Any) -> Result:
    """Joins the shards of a test, or lists of them, in any order."""
    shards: list[Path | Result] = []
    for run in runs:
        shards += [run] if isinstance(run, Result | str | os.PathLike) else run
    operands = [
        run._argument(f"run {i + 1}") if isinstance(run, Result) else argument(run)
        for i, run in enumerate(shards)
    ]
    return Result(_request.run("merge", operands, options))._unless_failed()
