"""Python functions as metrics and as null models.

What a function returns is known only once it is called. So a call starts on a guess, and a function
that proves it wrong has the call start again.
"""

from __future__ import annotations

import inspect
import math
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NoReturn, TypeVar

import numpy as np

from ._arguments import Argument, Kind, is_list
from ._graph import Graph
from ._network import Network
from ._tables import is_missing

Function = Callable[..., Any]
Named = str | Function | Iterable[str | Function] | Mapping[str, Function] | None
Answer = TypeVar("Answer")


class WrongGuessError(Exception):
    pass


def until_settled(attempt: Callable[[], Answer]) -> Answer:
    while True:
        try:
            return attempt()
        except WrongGuessError:
            continue


def number(value: Any) -> float:
    return math.nan if is_missing(value) else float(value)


class Metric:
    """Its parts are those that it first gives, which is for the data."""

    def __init__(
        self, name: str, function: Function, convert: Function, nodes: Iterable[Any]
    ) -> None:
        self.name, self.function, self.convert = name, function, convert
        self.nodes = set(nodes)
        """Keys that a sample's giant component may have, though the data's lacks them."""
        self.parts: list[Any] | None = None

    def argument(self) -> Argument:
        names = tuple(str(part).encode() for part in self.parts or ())
        if len(set(names)) < len(names):
            raise ValueError(f"two keys of the metric '{self.name}' are spelt alike")
        return Argument(Kind.METRIC, self.name.encode(), (self, names))

    def __call__(self, arrays: Any) -> float | bytes:
        value = self.function(self.convert(arrays))
        try:
            return self.numbers_in(value)
        except TypeError as error:
            raise TypeError(f"the metric '{self.name}' must give numbers: {error}") from None

    def numbers_in(self, value: Any) -> float | bytes:
        if hasattr(value, "keys"):
            keys = list(value.keys())
        elif is_list(value) and getattr(value, "ndim", 1) > 0:
            value = list(np.asarray(value).ravel() if isinstance(value, np.ndarray) else value)
            if value and all(isinstance(item, tuple) and len(item) == 2 for item in value):
                return self.numbers_in(dict(value))  # such as networkx's degrees
            keys = [*range(len(value))]
        elif not self.parts:
            self.parts = []
            return number(value)
        elif value is None:
            keys = []
        else:
            self.refuse("a single number")
        if self.parts is None and keys:
            self.parts = keys
            raise WrongGuessError
        if not self.parts:
            self.refuse("several numbers after one" if keys else "no number")
        return np.array(self.values_in(value, keys), float).tobytes()

    def values_in(self, value: Any, keys: list[Any]) -> list[float]:
        """Rows that the data chose would bias p, so a sample may have no part of its own."""
        parts = self.parts or []
        if keys != parts and (others := set(keys).difference(parts, self.nodes)):
            self.refuse(f"a part {others.pop()!r} that it did not give for the network")
        if keys == parts or hasattr(value, "__missing__"):
            return [number(value[part]) for part in parts]
        present = set(keys)
        return [number(value[part]) if part in present else math.nan for part in parts]

    def refuse(self, what: str) -> NoReturn:
        raise ValueError(
            f"the metric '{self.name}' gave {what}; it must give the same parts for every graph"
        )


class Null:
    """The function gets a graph of its own, and a seed or a generator if it takes one."""

    def __init__(self, name: str, function: Function, network: Network) -> None:
        self.name, self.function, self.network = name, function, network
        self.keeps_weights = True
        try:
            self.parameters = list(inspect.signature(function).parameters.values())
        except ValueError:
            self.parameters = []

    def argument(self) -> Argument:
        return Argument(Kind.NULL_MODEL, self.name.encode(), (self, self.keeps_weights))

    def draw(self, graph: Any, seed: int) -> Any:
        names = [own.name for own in self.parameters[1:]]
        if "seed" in names:
            return self.function(graph, seed=seed)
        if "rng" in names:
            return self.function(graph, rng=np.random.default_rng(seed))
        if any(
            own.default is own.empty and own.kind <= own.POSITIONAL_OR_KEYWORD
            for own in self.parameters[1:2]
        ):
            return self.function(graph, np.random.default_rng(seed))
        return self.function(graph)

    def __call__(self, arrays: Any, seed: int) -> tuple[bytes, bytes | None]:
        drawn = self.draw(self.network.for_metric(arrays), seed)
        if drawn is None:
            raise TypeError(f"the null model '{self.name}' must return a graph")
        edges, weights = self.network.edges_in(drawn, f"the null model '{self.name}'")
        if weights is None and arrays[4] is not None and self.keeps_weights:
            self.keeps_weights = False
            raise WrongGuessError
        if weights is None or arrays[4] is None or not self.keeps_weights:
            return edges.tobytes(), None
        return edges.tobytes(), weights.tobytes()


def named(given: Named, reserved: Iterable[str] = ()) -> list[tuple[str, Function | None]]:
    """What is built in has no function. Functions of one name are numbered."""
    if isinstance(given, Mapping):
        if not all(map(callable, given.values())):
            raise TypeError("a mapping gives names to functions; list what is built in")
        return list(given.items())
    listed = (
        [given]
        if isinstance(given, str) or callable(given)
        else list(() if given is None else given)
    )
    taken = {item for item in listed if isinstance(item, str)}.union(reserved)
    pairs: list[tuple[str, Function | None]] = []
    for item in listed:
        if isinstance(item, str):
            pairs.append((item, None))
            continue
        name = base = getattr(getattr(item, "func", item), "__name__", "function").strip("<>")
        for count in range(2, len(listed) + 3):
            name = f"{base}_{count}" if name in taken else name
        taken.add(name)
        pairs.append((name, item))
    return pairs


def metrics_of(given: Named, network: Network | None) -> list[str | Metric]:
    """Without a network, a function receives Graphs of numbered nodes."""
    convert = network.for_metric if network else Graph._of
    nodes = network.whole.nodes if network and network.deriving.get("giant") else ()
    return [Metric(name, own, convert, nodes) if own else name for name, own in named(given)]


def nulls_of(given: Named, network: Network, built_in: Iterable[str]) -> list[str | Null]:
    pairs = named(given, built_in)
    if given is not None and not pairs:
        raise ValueError("the list of null models is empty")
    return [Null(name, own, network) if own else name for name, own in pairs]


def arguments_of(items: Iterable[str | Metric | Null]) -> list[str | Argument] | None:
    return [item if isinstance(item, str) else item.argument() for item in items] or None
