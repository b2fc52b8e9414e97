"""What the commands return: their JSON, with its fields as attributes."""

from __future__ import annotations

import html
import json
import math
import os
from collections.abc import Hashable, Iterator, Mapping
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _commands, _core
from ._commands import Operand, Output

RUN, FIT, PAGE = 2, 3, 4  # as in nullnet_output
Answer = TypeVar("Answer", bound="Illustrated")


class Fields:
    _fields: dict[str, Any]

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in self._fields:
            raise AttributeError(f"{type(self).__name__} has no field '{name}'")
        return self._fields[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._fields]

    def to_dict(self) -> dict[str, Any]:
        return dict(self._fields)


def data_frame(*arguments: Any, **options: Any) -> Any:
    import pandas

    return pandas.DataFrame(*arguments, **options)


class Record(Fields):
    """The answer of `hom`, `compare` or `degrees`."""

    def __init__(self, output: Output) -> None:
        self._table, self._fields = output.table, json.loads(output.json)

    def __repr__(self) -> str:
        return self._table.rstrip()

    def to_pandas(self) -> Any:
        """Its list of rows if it has one, and otherwise its single values."""
        for key in ("per_node", "profile", "degree_function", "points"):
            if self._fields.get(key):
                return data_frame(self._fields[key])
        return data_frame(
            [{k: v for k, v in self._fields.items() if not isinstance(v, dict | list)}]
        )


class Illustrated(Record):
    """An answer that has a page of figures. A notebook shows them below its table."""

    def __init__(self, output: Output) -> None:
        super().__init__(output)
        self._page, figures = output.page or ("", {})
        self.figures = figures
        """Each figure's SVG, by name."""
        self._failure = output.failure

    def _unless_unstored(self: Answer) -> Answer:
        if self._failure:
            error = OSError(f"{self._failure}; the exception's `result` has what was computed")
            error.result = self  # type: ignore[attr-defined]
            raise error
        return self

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(self._table)}</pre>{''.join(self.figures.values())}"

    def report(self, path: str | os.PathLike[str], force: bool = False) -> None:
        """Writes the self-contained HTML page."""
        _core.write_text(os.fsencode(path), self._page, PAGE, force)


class Sweep(Illustrated):
    """Its `points` are one metric each, at one value of the parameter."""


class Measurement(Record, Mapping[str, float]):
    """Each metric's value by name; NaN where it is undefined, and then `reason` says why."""

    def __getitem__(self, name: str) -> float:
        value = self._fields["metrics"][name]
        return math.nan if value is None else float(value)

    def __iter__(self) -> Iterator[str]:
        yield from self._fields["metrics"]

    def __len__(self) -> int:
        return len(self._fields["metrics"])

    def to_pandas(self) -> Any:
        return data_frame({"metric": list(self), "value": list(self.values())})


class Row(Fields):
    """One metric against one null. A number that is undefined is None, and `reason` says why."""

    def __init__(self, fields: dict[str, Any], values: bytes, log_weights: bytes | None) -> None:
        self._fields = fields
        self.values: NDArray[np.float64] = np.frombuffer(values)
        """The metric in each sample; NaN where it is undefined."""
        self.log_weights = None if log_weights is None else np.frombuffer(log_weights)

    def __repr__(self) -> str:
        numbers = {key: self._fields[key] for key in ("observed", "mean", "sd", "z", "p")}
        shown = ", ".join(
            f"{key} {value:.4g}" for key, value in numbers.items() if value is not None
        )
        return f"<{self.metric} against {self.null}: {shown}; {self.verdict}>"


class Result(Illustrated, Mapping[str | tuple[str, str], Row]):
    """A test's rows, by metric; or with several nulls, by (null, metric)."""

    def __init__(self, output: Output) -> None:
        super().__init__(output)
        self._run = output.run
        rows = self._fields["results"]
        self._places = {(row["null"], row["metric"]): place for place, row in enumerate(rows)}

    def __getitem__(self, key: str | tuple[str, str]) -> Row:
        nulls = [null["name"] for null in self.nulls]
        if isinstance(key, str) and len(nulls) > 1:
            raise KeyError(f"name the null too, as in result[{nulls[0]!r}, {key!r}]")
        place = self._places[(nulls[0], key) if isinstance(key, str) else key]
        return Row(self.results[place], *_core.null_values(self._run, place))

    def __iter__(self) -> Iterator[str | tuple[str, str]]:
        return (key if len(self.nulls) > 1 else key[1] for key in self._places)

    def __len__(self) -> int:
        return len(self._places)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Result) and self.results == other.results

    def __reduce__(self) -> tuple[Any, ...]:
        return open_run, (self._saved(),)

    def _saved(self) -> str:
        return _core.format_run(self._run)

    def to_pandas(self) -> Any:
        return data_frame(self.results)

    def save(self, path: str | os.PathLike[str], force: bool = False) -> None:
        """Stores the run, for `load`, `merge` or `resume`."""
        _core.save_run(self._run, os.fsencode(path), force)


def open_run(text: str) -> Result:
    return Result(_commands.run("report", [Operand("the run", text)], {}))


class Fit(Illustrated):
    """A fitted model. What is by node is a dictionary of the caller's own nodes."""

    def __init__(self, output: Output, node_named: Mapping[str, Hashable] | None = None) -> None:
        super().__init__(output)
        self._json, fields = output.json, self._fields
        for key in ("matrix", "rates", "spectrum", "sizes"):
            fields[key] = None if fields[key] is None else np.array(fields[key])
        if node_named is None:
            return

        def rekeyed(values: dict[str, Any] | None) -> dict[Hashable, Any] | None:
            return None if values is None else {node_named[k]: v for k, v in values.items()}

        for key in ("labels", "confidence", "theta", "in_theta", "embedding"):
            fields[key] = rekeyed(fields[key])
        fields["nodes"] = [node_named[name] for name in fields["nodes"]]
        if fields["communities"]:
            fields["communities"] = list(map(rekeyed, fields["communities"]))

    def to_pandas(self) -> Any:
        """A row for each node, or for each member of each community."""
        if self.labels is None:
            rows = [(v, i, p) for i, own in enumerate(self.communities) for v, p in own.items()]
            return data_frame(rows, columns=["node", "community", "propensity"])
        keys = {
            "block": "labels",
            "confidence": "confidence",
            "theta": "theta",
            "in_theta": "in_theta",
        }
        columns = {
            name: [*self._fields[key].values()] for name, key in keys.items() if self._fields[key]
        }
        return data_frame({"node": self.nodes, **columns}).astype({"block": "Int64"})

    def save(self, path: str | os.PathLike[str], force: bool = False) -> None:
        """Stores the fit, for `load`."""
        _core.write_text(os.fsencode(path), self._json, FIT, force)
