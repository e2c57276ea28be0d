#!/usr/bin/env python3
"""Rewrites the expected output of the test scripts by running them on CPython 3.13.

A script whose first lines hold `# anthill only: reason` keeps its .out file.
"""

import argparse
import re
import subprocess
import sys
from pathlib import Path

TESTS = Path(__file__).resolve().parent
HEADER_LINES = 5


def is_anthill_only(script: Path) -> bool:
    header = script.read_bytes().splitlines()[:HEADER_LINES]
    return any(re.match(rb"# anthill[ -]only\b", line, re.IGNORECASE) for line in header)


def regenerate(script: Path) -> bool:
    command = [sys.executable, "-B", "-E", "-X", "utf8", script.name]
    done = subprocess.run(command, cwd=script.parent, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    if done.returncode:
        print(f"{script} failed on CPython:\n{done.stderr.decode(errors='replace')}", file=sys.stderr)
        return False
    script.with_suffix(".out").write_bytes(done.stdout)
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scripts", nargs="*", type=Path, help="the default is all of them")
    scripts: list[Path] = parser.parse_args().scripts or sorted(TESTS.glob("*/*.py"))
    if sys.version_info[:2] != (3, 13):
        parser.error("the reference is CPython 3.13, so run this with python3.13")
    for script in scripts:
        if not script.is_file() or script.suffix != ".py":
            parser.error(f"{script} is not a Python script")
    results = [regenerate(script) for script in scripts if not is_anthill_only(script)]
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())
