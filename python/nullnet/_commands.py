"""Running the library's commands, with keywords for their options."""

from __future__ import annotations

import os
import sys
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from . import _core

Progress = bool | Callable[[str, int, int, float], object] | None
READ_OPTIONS = {name.replace("-", "_") for name in _core.options(None)}
SECONDS_BEFORE_PROGRESS = 0.5


class Operand(NamedTuple):
    text: str | os.PathLike[str]
    held: object = None  # a graph, a saved document or a function
    files: Sequence[str | os.PathLike[str]] = ()  # that what is held was read from


class Output(NamedTuple):
    table: str
    json: str
    losses: str | None
    run: object
    generated: Any
    page: tuple[str, dict[str, str]] | None
    failure: str | None  # to store it


def spell(value: Any) -> str:
    """A list as 1,2 and a matrix as 1,2/3,4."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, str) or not isinstance(value, Iterable):
        return str(value)
    items = list(value)
    nested = any(isinstance(item, Iterable) and not isinstance(item, str) for item in items[:1])
    return "/".join(map(spell, items)) if nested else ",".join(map(str, items))


def arguments(command: str, operands: Sequence[Operand], options: Mapping[str, Any]) -> list[bytes]:
    known, words = _core.options(command), [command]
    for keyword, value in options.items():
        name = keyword.replace("_", "-")
        if name not in known or name in ("json", "csv"):
            names = ", ".join(sorted(known.keys() - {"json", "csv"})).replace("-", "_")
            raise TypeError(f"there is no option '{keyword}'; choose from: {names}")
        if value is None:
            continue
        if known[name] is None:
            words += [f"--{name}"] if value else []
        elif isinstance(value, bool):
            words.append(f"--{name}={'yes' if value else 'no'}")
        elif name == "pattern" and not isinstance(value, str | os.PathLike):
            words += [f"--{name}={spell(pattern)}" for pattern in value]
        else:
            words.append(f"--{name}={spell(value)}")
    return [*map(os.fsencode, [*words, "--", *(operand.text for operand in operands)])]


class ProgressLine:
    """One line on standard error, rewritten in place."""

    def __init__(self) -> None:
        self.width = 0

    def __call__(self, stage: str, done: int, total: int, seconds: float) -> None:
        if self.width or seconds > SECONDS_BEFORE_PROGRESS:
            left = (
                f"{done}/{total}, {seconds * (total - done) / done:.0f} s left"
                if done * total
                else ""
            )
            self.show(f"{stage}... {left}")

    def show(self, line: str) -> None:
        print("\r" + line.ljust(self.width), end="" if line else "\r", file=sys.stderr, flush=True)
        self.width = len(line)


def is_watched() -> bool:
    return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())


def run(
    command: str,
    operands: Sequence[Operand],
    options: Mapping[str, Any],
    functions: Sequence[tuple[str, Callable[[Any], float]]] = (),
    call: str = "",
) -> Output:
    """`call` is how reports say to repeat it."""
    options, line = dict(options), ProgressLine()
    progress: Progress = options.pop("progress", None)
    if progress is None:
        progress = is_watched() and not options.get("quiet")
    shown = progress if callable(progress) else line if progress else None
    held = [operand.held for operand in operands]
    files = [file for own in operands for file in (own.files if own.held else [own.text])]
    try:
        words = arguments(command, operands, options)
        output = Output(
            *_core.run_command(
                words, held, [*map(os.fsencode, files)], list(functions), shown, call
            )
        )
    finally:
        if line.width:
            line.show("")
    if output.losses:
        warnings.warn(output.losses.strip(), stacklevel=3)
    return output
