"""Arrays, data frames and lists as typed columns. What they mean is for the library to say."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from ._core import PackedTable

SPACES = " \t\n\v\f\r"
NUMBERS = (int, float, np.integer, np.floating, np.bool_)


def joined(texts: Iterable[str]) -> bytes:
    return "\0".join([*texts, ""]).encode()


def is_missing(value: Any) -> bool:
    try:
        return value is None or bool(value != value)
    except TypeError:  # pandas's NA
        return True
    except ValueError:  # an array
        return False


def text_of(value: Any) -> str:
    """1 and 1.0 are one thing to Python."""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def objects(values: Sequence[Any]) -> NDArray[Any]:
    return np.fromiter(values, object, len(values))


@dataclass
class Column:
    label: Hashable
    cells: NDArray[Any]
    missing: NDArray[np.bool_] | None = None

    @classmethod
    def of(cls, label: Hashable, values: Any) -> Column:
        """From a list, an array, or a pandas Series or Index."""
        if hasattr(values, "isna") and not hasattr(values, "levels"):
            if isinstance(values.dtype, np.dtype) and values.dtype.kind in "biuf":
                return cls(label, values.to_numpy())
            missing = np.asarray(values.isna())
            if (plain := getattr(values.dtype, "numpy_dtype", None)) and plain.kind in "biuf":
                return cls(label, values.to_numpy(plain, na_value=plain.type(0)), missing)
            return cls(label, values.to_numpy(object), missing)
        masked = np.ma.getmask(values)
        if isinstance(values, np.ndarray) and values.dtype.kind in "biuf":
            return cls(label, np.asarray(values), None if masked is np.ma.nomask else masked)
        if isinstance(values, np.ndarray) and values.dtype.kind == "S":
            values = values.astype(str)
        listed = values.tolist() if hasattr(values, "tolist") else list(values)
        types = set(map(type, listed))
        if all(issubclass(kind, NUMBERS) for kind in types):
            typed = np.array(listed)
            if typed.dtype.kind in "biu" or any(
                issubclass(kind, float | np.floating) for kind in types
            ):
                return cls(label, typed)
        if types == {str}:
            return cls(label, objects(listed))
        return cls(label, objects(listed), np.fromiter(map(is_missing, listed), bool, len(listed)))

    def texts(self) -> bytes:
        listed = self.cells.tolist()
        try:
            return joined(listed)
        except TypeError:
            return joined(map(text_of, listed))

    def packed(self, is_named: bool) -> tuple[Any, ...]:
        """The arrays that it points into are kept in this object."""
        name = ("" if self.label is None else str(self.label)) if is_named else None
        if self.missing is not None:
            self.missing = np.ascontiguousarray(self.missing, bool)
        mask = 0 if self.missing is None else self.missing.ctypes.data
        kind, size = self.cells.dtype.kind, self.cells.dtype.itemsize
        if kind == "O":
            return name, b"t", 0, 0, 0, mask, self.texts()
        if not self.cells.dtype.isnative or (kind == "f" and size not in (4, 8)):
            self.cells = self.cells.astype(float if kind == "f" else f"{kind}{size}")
        address = self.cells.__array_interface__["data"][0]
        return (
            name,
            kind.replace("b", "u").encode(),
            self.cells.itemsize,
            self.cells.strides[0],
            address,
            mask,
            None,
        )


class Originals:
    """The caller's own objects in some columns, by the text that the library has for them."""

    def __init__(self, *columns: Column) -> None:
        self.columns = columns

    @cached_property
    def known(self) -> dict[str, Any]:
        values: Iterable[Any] = [
            value
            for own in self.columns
            if own.cells.dtype == object
            for value in own.cells.tolist()
        ]
        with suppress(TypeError):  # from one that cannot be hashed
            values = dict.fromkeys(values)
        return {normalize("NFC", text_of(value).strip(SPACES)): value for value in values}

    def of(self, texts: Sequence[Any]) -> list[Any]:
        kinds = {own.cells.dtype.kind for own in self.columns}
        if not kinds & set("bO"):
            with suppress(TypeError, ValueError):
                return [*map(int, texts)]
        if kinds == {"O"} and not any(isinstance(value, NUMBERS) for value in self.known.values()):
            return [*map(self.known.get, texts, texts)]
        whole = bool if kinds == {"b"} else int
        return [
            self.known[text] if text in self.known else number_in(text, whole) for text in texts
        ]


def number_in(text: Any, whole: type) -> Any:
    with suppress(TypeError, ValueError):
        return whole(int(text))
    with suppress(TypeError, ValueError):
        return float(text)
    return text


class Layout(NamedTuple):
    """How the library read a table."""

    is_matrix: bool
    is_labelled: bool
    has_prefixes: bool
    columns: tuple[int, ...]


@dataclass
class Table:
    columns: list[Column]
    is_named: bool = False
    has_row_labels: bool = False
    places: dict[Hashable, int] = field(default_factory=dict)
    """A data frame's columns by label, numbered as the library does."""

    @property
    def packed(self) -> PackedTable:
        lengths = {len(column.cells) for column in self.columns}
        if len(lengths) > 1:
            raise ValueError("the columns of a table must be equally long")
        packed = [column.packed(self.is_named) for column in self.columns]
        return max(lengths, default=0), self.has_row_labels, packed

    def originals(self, layout: Layout) -> Originals:
        if not layout.is_matrix:
            return Originals(*(self.columns[place] for place in layout.columns[:2]))
        labels = [column.label for column in self.columns]
        return Originals(*self.columns[: layout.is_labelled], Column(None, objects(labels)))


def is_default(index: Any) -> bool:
    return (
        index.name is None
        and index.dtype.kind in "iu"
        and bool((index == np.arange(len(index))).all())
    )


def of_frame(frame: Any) -> Table:
    if frame.index.nlevels > 1:
        frame = frame.reset_index(allow_duplicates=True)
    is_named = not is_default(frame.columns)
    index = [] if is_default(frame.index) else [Column.of(frame.index.name, frame.index)]
    if (
        frame.shape[1] > 8
        and frame.dtypes.nunique() == 1
        and frame.dtypes.iloc[0] in (float, int, bool)
    ):
        columns = [*map(Column, frame.columns, frame.to_numpy().T)]
    else:
        columns = [Column.of(label, values) for label, values in frame.items()]
    places = {label: place for place, label in enumerate(frame.columns, 1)}
    return Table(index + columns, is_named, bool(index), places)


def of_array(array: NDArray[Any]) -> Table:
    if array.dtype.names and array.ndim == 1:
        return Table([Column.of(name, array[name]) for name in array.dtype.names], True)
    if array.ndim != 2:
        raise ValueError("an array must have two dimensions: a matrix, or a row for each edge")
    if array.dtype.kind == "c":
        raise ValueError("an array of complex numbers is no network")
    plain = array if np.ma.isMaskedArray(array) else np.asarray(array)
    return Table([Column.of(place, cells) for place, cells in enumerate(plain.T)])


def of_rows(rows: Sequence[Any]) -> Table:
    if rows and (
        getattr(rows[0], "ndim", 1) > 1
        or (isinstance(rows[0], list) and rows[0] and isinstance(rows[0][0], list))
    ):
        raise ValueError("this is a list of matrices; pass one at a time")
    kinds = set(map(type, rows))
    if not all(issubclass(kind, tuple | list | np.ndarray | set | frozenset) for kind in kinds):
        raise TypeError("a list must hold rows: the edges, or those of a matrix")
    if len(set(map(len, rows))) > 1:
        raise ValueError("the rows of a list must be equally long")
    cells = zip(*rows, strict=True) if rows else ((), ())
    return Table([Column.of(place, own) for place, own in enumerate(cells)])


def of_attributes(given: Any, name_of: Mapping[Any, str]) -> Table:
    """Values go by node if they have keys or an index, and otherwise in the order of the nodes."""

    def keys(label: str, nodes: Any) -> Column:
        return Column.of(label, [name_of.get(node, node) for node in nodes] if name_of else nodes)

    if hasattr(given, "columns"):
        is_row_numbers = given.index.name is None and given.index.dtype.kind in "iu"
        index = keys("" if is_row_numbers else "node", given.index)
        return Table([index, *(Column.of(*item) for item in given.items())], True, True)
    values = next(iter(given.values()), None) if isinstance(given, Mapping) else None
    if isinstance(values, str) or not isinstance(values, Iterable):
        given = {getattr(given, "name", None) or "attribute": given}
    if all(hasattr(values, "items") for values in given.values()):
        by_node = {label: dict(values.items()) for label, values in given.items()}
        nodes = [*dict.fromkeys(node for values in by_node.values() for node in values)]
        columns = [Column.of(label, [*map(own.get, nodes)]) for label, own in by_node.items()]
        return Table([keys("node", nodes), *columns], True, True)
    columns = [Column.of(*item) for item in given.items()]
    if name_of and len(columns[0].cells) == len(name_of):
        return Table([keys("index", name_of), *columns], True, True)
    return Table(columns, True)


def is_series(given: Any) -> bool:
    return hasattr(given, "index") and hasattr(given, "dtype")


def labels_nodes(items: list[Any]) -> bool:
    """A mask, or the small numbers of a partition, which could pass for nodes."""
    if not items or not all(isinstance(own, int | np.integer | np.bool_) for own in items):
        return False
    return isinstance(items[0], bool | np.bool_) or 0 <= 2 * max(items) < len(items) - 2


def of_sets(given: Any, name_of: Mapping[Any, str]) -> Table:
    """A list holds the nodes of one set; or sets, which are numbered; or pairs of set and node."""
    if hasattr(given, "columns"):
        return of_frame(given)
    if is_series(given) and given.dtype.kind == "b":
        given = given.index[given]
    if is_series(given) and any(isinstance(own, list | set | np.ndarray) for own in given):
        given = given.to_dict()
    if not isinstance(given, Mapping):
        items = given.tolist() if hasattr(given, "tolist") else list(given)
        if labels_nodes(items):
            raise TypeError(
                "a set lists its members, and this has a label for each node; pass the nodes that "
                "have it, or a mapping from each label to its nodes"
            )
        if items and all(isinstance(own, tuple) and own not in name_of for own in items):
            rows = items if {*map(len, items)} == {2} else None
            return of_members(rows, name_of) if rows else of_sets(dict(enumerate(items)), name_of)
        is_several = items and all(isinstance(own, list | set | frozenset) for own in items)
        given = dict(enumerate(items)) if is_several else {"set": items}
    for name, members in given.items():
        if isinstance(members, str) or not isinstance(members, Iterable):
            raise TypeError(f"the set {name!r} must be a collection of nodes, not {members!r}")
    rows = [(name, node) for name, members in given.items() for node in [*members] or [None]]
    return of_members(rows, name_of)


def of_members(rows: Sequence[tuple[Any, Any]], name_of: Mapping[Any, str]) -> Table:
    sets = Column.of("set", [str(name) for name, _ in rows])
    return Table([sets, Column.of("node", [name_of.get(node, node) for _, node in rows])], True)
