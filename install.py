"""Installs the project into the virtual environment that runs this, unless that is done already.

    python install.py [dev]

./run and run.cmd call it before every command. It needs only the standard library.
"""

import compileall
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

ROOT, VENV = Path(__file__).resolve().parent, Path(sys.prefix)
LOG = VENV / "install.log"
LINES_ON_FAILURE = 40


def main(developing: bool) -> None:
    # A stamp says what it was done for, and where: an editable install points to this folder.
    files = [(ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")]
    wanted = b"\n".join([bytes(ROOT), *files])
    stamps = [VENV / "for-running", *[VENV / "for-developing"] * developing]
    if all(stamp.exists() and stamp.read_bytes() == wanted for stamp in stamps):
        return
    print(f"Setting up {VENV}. This takes a few minutes, once.", file=sys.stderr)
    project = ".[dev]" if developing else "."
    if not pip("install", "--compile", "--constraint", "constraints.txt", "--editable", project):
        sys.exit("\n".join([*logged()[-LINES_ON_FAILURE:], f"Setting up failed. See {LOG}"]))
    # pip compiles only what it copies, and some machines tell Python to keep no bytecode itself.
    for package in ROOT.glob("*/__init__.py"):
        compileall.compile_dir(package.parent, quiet=2)
    for stamp in stamps:
        stamp.write_bytes(wanted)
    print("Ready.", file=sys.stderr)


def pip(*arguments: str) -> bool:
    """Whether it succeeded. Its output goes to the log, and a terminal shows the latest line."""
    command, began = [sys.executable, "-X", "utf8", "-u", "-m", "pip", *arguments], time.monotonic()
    with (
        LOG.open("wb") as log,
        subprocess.Popen(command, cwd=ROOT, stdout=log, stderr=log) as process,
    ):
        while process.returncode is None:
            minutes, seconds = divmod(int(time.monotonic() - began), 60)
            steps = [line for line in logged() if line[:1].isalpha()]  # details are indented
            show(f"{minutes}:{seconds:02}  {steps[-1] if steps else ''}")
            with suppress(subprocess.TimeoutExpired):
                process.wait(1)
    show("")
    return process.returncode == 0


def logged() -> list[str]:
    return LOG.read_text(encoding="utf-8", errors="replace").splitlines()


def show(line: str) -> None:
    if sys.stderr.isatty():
        width = shutil.get_terminal_size().columns - 1
        print(line[:width].ljust(width), end="\r", file=sys.stderr, flush=True)


if __name__ == "__main__":
    try:
        main(developing=sys.argv[1:] == ["dev"])
    except KeyboardInterrupt:
        sys.exit("\nStopped. The next run carries on from here.")
