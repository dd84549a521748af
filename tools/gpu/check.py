"""Checks the compiled kernels in a folder, without a GPU. `make gpu-check` calls it."""

import graphlib
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

# A card sets aside this much for each thread that it can run at once: 2.2 GB on an H100.
MAX_STACK_BYTES = 8192
# With more, a multiprocessor could not hold 12 warps. Tracing waits on memory, and needs 16.
MAX_REGISTERS, MAX_TRACING_REGISTERS = 168, 128
TRACING = re.compile("intersect_rays|occlude_shadow_rays")

# All that a kernel for floats may do in doubles. Each is only called for what its name says.
IN_DOUBLES = re.compile(
    "intersect_widened|narrowed_exact_interaction|towards_shape|pdf_of_shape"
    "|add_caustics|fog_clarity|bumped|mean_scale_of"
)
DOUBLE_ARITHMETIC = re.compile(r"^\s*(?:@\S+ )?(?!ld\.|st\.|mov\.|selp\.)\w[\w.]*\.f64", re.M)

# What Clang makes of a copy of 128 bytes or more. It can cost more than all the rest of a stage.
BYTE_LOOP = re.compile(r"st\.[a-z.]*b8 [^;]*;\s*add\.s64[^;]*, 1;\s*setp")


@dataclass(frozen=True)
class Usage:
    kernel: str
    registers: int
    stack_bytes: int


def functions_of(ptx: str) -> dict[str, str]:
    return dict(re.findall(r"-- Begin function (\S+)(.*?)-- End function", ptx, re.S))


def callees(body: str) -> set[str]:
    return set(re.findall(r"\bcall(?:\.uni)?\s+(?:\(\w+\),\s*)?([%\w$]+)", body))


def faults_of_calls(functions: dict[str, str]) -> Iterator[str]:
    """The driver can only size a stack if it knows every call."""
    calls = {name: callees(body) for name, body in functions.items()}
    for unknown in sorted(set[str]().union(*calls.values()) - functions.keys()):
        yield f"{unknown} is called, but is a pointer, or a function that a GPU does not have"
    try:
        graphlib.TopologicalSorter(calls).prepare()
    except graphlib.CycleError as cycle:
        yield f"these recurse: {cycle.args[1]}"


def faults_of_precision(functions: dict[str, str]) -> Iterator[str]:
    waiting = [name for name in functions if name.endswith("_in_floats")]
    if not waiting:
        yield "there is no kernel for floats"
    seen = set(waiting)
    while waiting:
        name = waiting.pop()
        if count := len(DOUBLE_ARITHMETIC.findall(functions[name])):
            yield f"{name} is on the path of meshes, and has {count} operations on doubles"
        for callee in callees(functions[name]) & functions.keys() - seen:
            seen.add(callee)
            if not IN_DOUBLES.search(callee):
                waiting.append(callee)


def usages_of(report: str) -> list[Usage]:
    pattern = r"entry function '(\w+)'.*?(\d+) bytes stack frame.*?Used (\d+) registers([^\n]*)"
    return [
        Usage(
            kernel,
            int(registers),
            max([int(frame), *map(int, re.findall(r"(\d+) bytes cum", rest))]),
        )
        for kernel, frame, registers, rest in re.findall(pattern, report, re.S)
    ]


def faults_of_report(path: Path, kernels: set[str]) -> Iterator[str]:
    report = path.read_text()
    yield from (line for line in report.splitlines() if "warning" in line)
    usages = usages_of(report)
    if {usage.kernel for usage in usages} != kernels:
        yield f"{path.name} does not tell of every kernel"
    print(f"{path.name.split('.')[0]:<34}registers  local bytes")
    for usage in usages:
        print(f"  {usage.kernel:<32}{usage.registers:>9}{usage.stack_bytes:>13}")
        if usage.registers > (
            MAX_TRACING_REGISTERS if TRACING.match(usage.kernel) else MAX_REGISTERS
        ):
            yield f"{usage.kernel} needs too many registers"
        if usage.stack_bytes > MAX_STACK_BYTES:
            yield f"{usage.kernel} needs too much local memory"


def main() -> None:
    folder = Path(sys.argv[1])
    ptx = (folder / "kernels.ptx").read_text()
    functions = functions_of(ptx)
    faults = [*faults_of_calls(functions), *faults_of_precision(functions)]
    faults += [
        f"{name} copies byte by byte" for name in functions if BYTE_LOOP.search(functions[name])
    ]
    for architecture in sys.argv[2:]:
        report = folder / f"sm_{architecture}.cubin.txt"
        faults += faults_of_report(report, set(re.findall(r"\.entry (\w+)", ptx)))
    if faults:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()
