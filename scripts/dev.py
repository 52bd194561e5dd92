"""Set up `.venv` if need be, then do one job in it. It needs only Python 3.11 or later.

python3 scripts/dev.py demo     an explained attack and its odds
python3 scripts/dev.py test     the tests; further arguments go to pytest
python3 scripts/dev.py lint     ruff, mypy and the import rules
python3 scripts/dev.py bench    the benchmark, or the parts of it that are named
"""

import os
import subprocess
import sys
import venv
from hashlib import sha256
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
FIGHT = "celesia katana --bab 6 --str 3 --dex 2 --defense 20 --armor 4"
JOBS = {
    "demo": [f"pommel attack {FIGHT} --dice 19,12,3,4", f"pommel odds {FIGHT} --turn --hp 40"],
    "test": ["pytest -q -n auto"],
    "lint": ["ruff check .", "ruff format --check .", "mypy", "lint-imports"],
    "bench": ["python -m benchmarks"],
}


def run(program, *arguments):
    if status := subprocess.call([PROGRAMS / program, *arguments], cwd=ROOT):
        sys.exit(status)


def set_up(extras):
    """Install again only when pyproject.toml has changed."""
    stamp = VENV / f"installed{extras}"
    wanted = sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting up .venv, once...", file=sys.stderr)
    if not any(PROGRAMS.glob("pip*")):
        venv.create(VENV, with_pip=True)
    run("python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", f".{extras}")
    stamp.write_text(wanted)


def main(job="", *arguments):
    if job not in JOBS or sys.version_info < (3, 11):
        sys.exit(__doc__)
    set_up("" if job == "demo" else "[dev]")
    for number, command in enumerate(JOBS[job]):
        print(end="\n" * (job == "demo" and number > 0), flush=True)
        run(*command.split(), *arguments)


if __name__ == "__main__":
    main(*sys.argv[1:])
