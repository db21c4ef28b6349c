"""What ./run and run.cmd do before each command, with a stand-in for pip."""

import shutil
import subprocess
import sys
import venv
from pathlib import Path

PIP = """
import pathlib, sys
with open("calls", "a") as calls:
    print(*sys.argv[1:], file=calls)
print("Collecting everything")
sys.exit("No route to the index" if pathlib.Path("offline").exists() else 0)
"""


def test_setting_up_is_quiet_unless_it_fails_and_is_done_once(tmp_path):
    for name in ("install.py", "pyproject.toml", "constraints.txt"):
        shutil.copy(Path(__file__).parents[1] / name, tmp_path)
    (tmp_path / "pip.py").write_text(PIP)
    venv.create(tmp_path / ".venv")
    python = tmp_path / ".venv" / ("Scripts" if sys.platform == "win32" else "bin") / "python"

    def set_up(*more):
        command = [python, "-I", tmp_path / "install.py", *more]
        return subprocess.run(command, capture_output=True, text=True)

    (tmp_path / "offline").touch()
    failed = set_up()
    assert failed.returncode and "No route to the index" in failed.stderr
    (tmp_path / "offline").unlink()
    done = set_up()
    assert not done.returncode and "Collecting" not in done.stdout + done.stderr
    assert not set_up().stderr and set_up("dev").stderr and not set_up("dev").stderr
    (tmp_path / "constraints.txt").write_text("av==19.0.0")
    assert set_up().stderr
    calls = (tmp_path / "calls").read_text().splitlines()
    assert [call.split()[-1] for call in calls] == [".", ".", ".[dev]", "."]
    assert all("--constraint constraints.txt" in call for call in calls)
