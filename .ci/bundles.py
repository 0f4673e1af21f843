"""Usage: bundles.py (nvcc | tidy) FOLDER < FILE_NAMES

Most of a compiler's time on a small file goes on its headers, so this joins like files into bundles in
FOLDER. Each line that it prints is a bundle and then its files, or else one file twice.
"""

import hashlib
import re
import sys
from collections import defaultdict
from collections.abc import Hashable
from pathlib import Path

FILES_IN_A_BUNDLE = 16
INCLUDE = re.compile(r'^#include ([<"].+?[>"])(.*)\n', re.M)
MAIN = re.compile(r"^(int main\([^\n]*\) \{\n.*?)^\}", re.S | re.M)
LAST_RETURN = re.compile(r"^  return\b[^;]*;[^\n]*\n\Z", re.M)
# Each of these is a program, or all but its test. They get a namespace each.
PROGRAMS = re.compile(r"(exercises|solutions|tests/(common|exercises|sim)|lessons/[^/]+/broken)/")
# The build joins these as they are.
UNITY = re.compile(r"common/(sim/(?!driver/sim_|core/built_ins)\w+/)?\w+\.cpp")
# Names that a lesson or a library declares may collide with another's.
OWN_NAMES = re.compile(r"lessons/|\.cu\b|\.cpp|thrust/|cub/|cublas")


def headers_of(file: Path) -> dict[str, str]:
    """Each header, named so that it is found from any folder, and the rest of its line."""
    headers = {}
    for name, rest in INCLUDE.findall(file.read_text()):
        beside = file.parent / name.strip('"')
        headers[f'"{beside.resolve()}"' if beside.is_file() else name] = rest
    return headers


def can_be_bundled(file: Path) -> bool:
    """Its headers can move to the top, and nothing in it affects the files after it."""
    text = file.read_text()
    includes = list(INCLUDE.finditer(text))
    preamble = text[:includes[-1].end()] if includes else ""
    return (len(includes) == len(headers_of(file))
            and not re.search(r"^(?!#include|//|$)", preamble, re.M)
            and not re.search(r"^// expect: compile-error|^#pragma (?!unroll)", text, re.M))


def kind_of(file: Path, tool: str) -> Hashable:
    """Files of one kind may share a bundle."""
    if not (PROGRAMS.match(str(file)) or UNITY.fullmatch(str(file))) or not can_be_bundled(file):
        return file
    headers = set(headers_of(file))
    # nvcc must still miss a forgotten header. For a starter its solution shows that, and Catch2 has them all.
    if tool == "tidy" or file.parts[0] == "exercises" or '"tests/sim/faults.hpp"' in headers:
        headers = set(filter(OWN_NAMES.search, headers))
    return file.parts[0], file.parent.name, *file.suffixes, frozenset(headers)


def with_return(main: re.Match[str]) -> str:
    """In a namespace, main is an ordinary function."""
    return main[0] if LAST_RETURN.search(main[1]) else main[1] + "  return 0;\n}"


def join(files: list[Path]) -> str:
    headers = {name: rest for file in files for name, rest in headers_of(file).items()}
    lines = [f"#include {name}{rest}" for name, rest in headers.items()]
    for number, file in enumerate(files):
        code = INCLUDE.sub("", file.read_text())
        if PROGRAMS.match(str(file)):
            code = f"namespace file_{number} {{\n{MAIN.sub(with_return, code)}}}"
        lines += [code, *(f"#undef {name}" for name in re.findall(r"^#define (\w+)", code, re.M))]
    return "\n".join([*lines, "int main() {}\n"])


def main(tool: str, folder: str) -> None:
    kinds: dict[Hashable, list[Path]] = defaultdict(list)
    for file in map(Path, sys.stdin.read().split()):
        kinds[kind_of(file, tool)].append(file)
    Path(folder).mkdir(parents=True, exist_ok=True)
    for files in kinds.values():
        for start in range(0, len(files), FILES_IN_A_BUNDLE):
            members = files[start:start + FILES_IN_A_BUNDLE]
            bundle = members[0]
            if len(members) > 1:
                bundle = Path(folder, hashlib.sha1(bytes(bundle)).hexdigest() + bundle.suffix)
                bundle.write_text(join(members))
            print(bundle, *members)


if __name__ == "__main__":
    main(*sys.argv[1:])
