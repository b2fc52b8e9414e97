"""What the functions return: the fields of the JSON as attributes, and rows as columns."""

from __future__ import annotations

import html
import math
import os
from collections.abc import Hashable, Iterator, Mapping
from functools import cached_property
from typing import Any, ClassVar, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _core, _request
from ._arguments import Argument, Kind, Path
from ._request import Columns, Outcome, cells_of, view

RUN, FIT, PAGE = 2, 3, 4  # as in nullnet_output
Answer = TypeVar("Answer", bound="Record")


class Fields:
    """A field that is Ellipsis stands for rows, which are made when they are asked for."""

    _fields: dict[str, Any]

    def _rows(self) -> list[dict[str, Any]]:
        raise NotImplementedError

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in self._fields:
            raise AttributeError(f"{type(self).__name__} has no field '{name}'")
        if self._fields[name] is ...:
            self._fields[name] = self._rows()
        return self._fields[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._fields]

    def to_dict(self) -> dict[str, Any]:
        return {name: self.__getattr__(name) for name in self._fields}


def data_frame(*arguments: Any, **options: Any) -> Any:
    import pandas

    return pandas.DataFrame(*arguments, **options)


class Record(Fields):
    """The answer of `hom`, `compare` or `degrees`."""

    _PICKLED: ClassVar[tuple[str, ...]] = ("text", "fields", "tables")

    def __init__(self, outcome: Outcome) -> None:
        self._outcome = outcome

    @cached_property
    def _fields(self) -> dict[str, Any]:  # type: ignore[override]
        return dict(self._outcome.fields)

    def _rows(self) -> list[dict[str, Any]]:
        return self._outcome.records()

    def _unless_failed(self: Answer) -> Answer:
        if failure := self._outcome.failure:
            error = type(failure)(f"{failure}; the exception's `result` has what was computed")
            error.result = self  # type: ignore[attr-defined]
            raise error
        return self

    def __repr__(self) -> str:
        return self._outcome.text.rstrip()

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_outcome": self._outcome.detached(*self._PICKLED)}

    @property
    def columns(self) -> Columns:
        """The CSV's columns, as arrays. With one null, numbers are the library's own memory."""
        return dict(self._outcome.columns)

    def to_pandas(self) -> Any:
        """Its list of rows if it has one, and otherwise its single values."""
        for key in ("per_node", "profile", "degree_function"):
            if self._fields.get(key):
                return data_frame(self.__getattr__(key))
        return data_frame(
            [{k: v for k, v in self._fields.items() if not isinstance(v, dict | list)}]
        )


class Illustrated(Record):
    """An answer that has a page of figures. A notebook shows them below its table."""

    _PICKLED = (*Record._PICKLED, "page")

    @property
    def figures(self) -> dict[str, str]:
        """Each figure's SVG, by name."""
        return self._outcome.page[1]

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(self._outcome.text)}</pre>{''.join(self.figures.values())}"

    def to_pandas(self) -> Any:
        return data_frame(self.columns)

    def report(self, path: Path, force: bool = False) -> None:
        """Writes the self-contained HTML page."""
        _core.write_text(os.fsencode(path), self._outcome.page[0], PAGE, force)


class Sweep(Illustrated):
    """Its `points` are one metric each, at one value of the parameter."""


class Saveable(Illustrated):
    def save(self, path: Path, force: bool = False) -> None:
        """Stores the run, for `load`; and that of one network, for `merge` or `resume` too."""
        if self._outcome.held is None:
            raise ValueError("the tests of several files cannot be saved once they were pickled")
        _core.save_run(self._outcome.held, os.fsencode(path), force)


class Results(Saveable):
    """The tests of several files, which are its `networks`."""


class Measurements(Record):
    """The measurements of several files, which are its `networks`."""

    def to_pandas(self) -> Any:
        return data_frame(self.columns)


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
        return data_frame({name: self.columns[name] for name in ("metric", "value")})


class Row(Fields):
    """One metric against one null. A number that is undefined is None, and `reason` says why."""

    def __init__(self, outcome: Outcome, null: int, place: int) -> None:
        columns = outcome.tables[null].items()
        self._fields = {name: cells_of(own[place : place + 1])[0] for name, own in columns}
        count, *addresses = _core.null_values(outcome.held, null, place)
        values, log_weights = (
            view(outcome.held, address, count, 8, "f8") if address else None
            for address in addresses
        )
        self.values: NDArray[np.float64] | None = values
        """The metric in each sample, with NaN where it is undefined; None if too many to keep."""
        self.log_weights = log_weights

    def __repr__(self) -> str:
        numbers = {key: self._fields[key] for key in ("observed", "mean", "sd", "z", "p")}
        shown = ", ".join(
            f"{key} {value:.4g}" for key, value in numbers.items() if value is not None
        )
        return f"<{self.metric} against {self.null}: {shown}; {self.verdict}>"


class Result(Saveable, Mapping[str | tuple[str, str], Row]):
    """A test's rows, by metric; or with several nulls, by (null, metric)."""

    @cached_property
    def _nulls(self) -> list[str]:
        return [table["null"][0] for table in self._outcome.tables]

    @cached_property
    def _places(self) -> dict[str, int]:
        return {name: place for place, name in enumerate(self._outcome.tables[0]["metric"])}

    def __getitem__(self, key: str | tuple[str, str]) -> Row:
        if isinstance(key, str) and len(self._nulls) > 1:
            raise KeyError(f"name the null too, as in result[{self._nulls[0]!r}, {key!r}]")
        null, metric = (self._nulls[0], key) if isinstance(key, str) else key
        if null not in self._nulls:
            raise KeyError(key)
        return Row(self._outcome, self._nulls.index(null), self._places[metric])

    def __iter__(self) -> Iterator[str | tuple[str, str]]:
        several = len(self._nulls) > 1
        return ((null, name) if several else name for null in self._nulls for name in self._places)

    def __len__(self) -> int:
        return len(self._nulls) * len(self._places)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Result) and self.results == other.results

    def __reduce__(self) -> tuple[Any, ...]:
        return open_run, (_core.format_run(self._outcome.held),)

    def _argument(self, name: str) -> Argument:
        return Argument(Kind.RESULT, name.encode(), self._outcome.held)


def open_run(text: str) -> Result:
    return Result(_request.run("report", [Argument(Kind.SAVED_RUN, None, text)], {}))


class Fit(Illustrated):
    """A fitted model. What is by node is a dictionary of the caller's own nodes."""

    _PICKLED = (*Illustrated._PICKLED, "json")

    def __init__(self, outcome: Outcome, node_named: Mapping[str, Hashable] | None = None) -> None:
        super().__init__(outcome)
        self._node_named = node_named

    @cached_property
    def _fields(self) -> dict[str, Any]:  # type: ignore[override]
        fields, node_named = dict(self._outcome.fields), self._node_named
        for key in ("matrix", "rates", "spectrum", "sizes"):
            fields[key] = None if fields[key] is None else np.array(fields[key])
        if node_named is None:
            return fields

        def rekeyed(values: dict[str, Any] | None) -> dict[Hashable, Any] | None:
            return None if values is None else {node_named[k]: v for k, v in values.items()}

        for key in ("labels", "confidence", "theta", "in_theta", "embedding"):
            fields[key] = rekeyed(fields[key])
        fields["nodes"] = [node_named[name] for name in fields["nodes"]]
        if fields["communities"]:
            fields["communities"] = list(map(rekeyed, fields["communities"]))
        return fields

    def _argument(self) -> Argument:
        if self._outcome.held is None:
            return Argument(Kind.SAVED_FIT, b"fit", self._outcome.json)
        return Argument(Kind.FIT, b"fit", self._outcome.held)

    def to_pandas(self) -> Any:
        """A row for each node, or for each member of each community."""
        columns: dict[str, Any] = self.columns
        if self._node_named is not None:
            columns["node"] = [self._node_named[name] for name in columns["node"]]
        whole = {"block": "Int64"} if "block" in columns else {"community": "int64"}
        return data_frame(columns).astype(whole)

    def save(self, path: Path, force: bool = False) -> None:
        """Stores the fit, for `load`."""
        _core.write_text(os.fsencode(path), self._outcome.json, FIT, force)
