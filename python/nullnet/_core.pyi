from collections.abc import Callable
from typing import Any, TypeAlias

# Kind, nodes, first mode, edges, weights, and for each node, the one whose attributes it has and
# its number in the whole network.
Arrays: TypeAlias = tuple[int, int, int, bytes | None, bytes | None, bytes | None, bytes | None]
# Names, attributes, whether those came in a table, and the loops and repeats follow.
Description: TypeAlias = tuple[Arrays, list[str], dict[str, list[Any]], bool, bytes | None]
# Whether it is a multigraph, and its log weight, follow.
Sample: TypeAlias = tuple[Arrays, bool, float | None]
# What was planted, the names of its two columns, and the verdict on the run length follow.
Generated: TypeAlias = tuple[Sample, bytes, str | None, str | None, str]
# Rows, whether the first column is their labels, and the columns. Each is its name, type, size and
# stride, the addresses of its cells and its mask, and any texts.
PackedTable: TypeAlias = tuple[int, bool, list[tuple[Any, ...]]]

def version() -> str: ...
def random_seed() -> int: ...
def release_threads() -> None: ...
def tables() -> tuple[dict[str, str], dict[str, str]]: ...
def options(command: str | None, /) -> dict[str, str | None]: ...
def write_text(path: bytes, text: str | None, kind: int, force: bool, /) -> None: ...
def read_graph(arguments: list[bytes], attributes: PackedTable | None, /) -> object: ...
def read_table(
    arguments: list[bytes], attributes: PackedTable | None, table: PackedTable, /
) -> tuple[object, tuple[bool, bool, bool, tuple[int, ...]]]: ...
def build_graph(
    arguments: list[bytes],
    attribute_table: PackedTable | None,
    kind: int,
    nodes: int,
    first_mode: int,
    edges: bytes,
    weights: bytes | None,
    names: bytes | None,
    attributes: list[tuple[str, bytes]],
    is_matrix: bool,
    has_mode_attribute: bool,
    has_attribute_table: bool,
    /,
) -> object: ...
def describe_graph(graph: object, whole: bool, /) -> Description: ...
def run_command(
    arguments: list[bytes],
    operands: list[object],
    inputs: list[bytes],
    metrics: list[tuple[str, Callable[[Arrays], float]]],
    progress: Callable[[str, int, int, float], object] | None,
    command_line: str,
    /,
) -> tuple[Any, ...]: ...
def null_values(result: object, row: int, /) -> tuple[bytes, bytes | None]: ...
def save_run(result: object, path: bytes, force: bool, /) -> None: ...
def format_run(result: object, /) -> str: ...
def open_samples(arguments: list[bytes], graph: object, /) -> object: ...
def next_sample(samples: object, /) -> Sample | None: ...
