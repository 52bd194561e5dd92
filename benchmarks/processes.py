"""The rows that time a whole process, from a wheel installed in a clean environment."""

import os
import subprocess
import venv
from pathlib import Path

from benchmarks.timing import Row, race

FIGHT = ["celesia", "katana", "--bab", "6", "--str", "3", "--dex", "2", "--defense", "20", "--armor", "4"]


def installed(folder):
    """The programs of a new environment with pommel and d20 in it."""
    venv.create(folder, with_pip=True)
    programs = Path(folder, "Scripts" if os.name == "nt" else "bin")
    root = Path(__file__).parent.parent
    subprocess.run([programs / "python", "-m", "pip", "install", "-qq", root, "d20"], check=True)
    return programs


def rows(programs):
    def process(program, *arguments):
        return lambda: subprocess.run([programs / program, *arguments], check=True, stdout=subprocess.DEVNULL)

    d20, numpy = process("python", "-c", "import d20; d20.roll('1d20')"), process("python", "-c", "import numpy")
    yield Row(
        "pommel attack, whole process", "import d20 and roll", 1, *race(process("pommel", "attack", *FIGHT), d20, 25)[0]
    )
    yield Row("pommel odds, whole process", "import numpy", 0.5, *race(process("pommel", "odds", *FIGHT), numpy, 25)[0])
