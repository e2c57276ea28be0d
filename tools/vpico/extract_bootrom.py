"""Writes the RP2040's B1 boot ROM, from an installed rp2040py, as a binary file."""

import runpy
import struct
import sys
from pathlib import Path

packages, output = map(Path, sys.argv[1:])
words = runpy.run_path(str(packages / "rp2040py/device/bootrom.py"))["BOOTROM_B1"]
output.write_bytes(struct.pack(f"<{len(words)}I", *words))
