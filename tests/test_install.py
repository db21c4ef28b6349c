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
    (folder := tmp_path / "Downloads").mkdir()
    for name in ("install.py", "pyproject.toml", "constraints.txt"):
        shutil.copy(Path(__file__).parents[1] / name, folder)
    (folder / "pip.py").write_text(PIP)
    (folder / "package").mkdir()
    (folder / "package" / "__init__.py").touch()
    venv.create(folder / ".venv")
    python = Path(".venv") / ("Scripts" if sys.platform == "win32" else "bin") / "python"

    def set_up(*more):
        command = [folder / python, "-I", folder / "install.py", *more]
        return subprocess.run(command, capture_output=True, text=True)

    (folder / "offline").touch()
    failed = set_up()
    assert failed.returncode and "No route to the index" in failed.stderr
    (folder / "offline").unlink()
    done = set_up()
    assert not done.returncode and "Collecting" not in done.stdout + done.stderr
    assert list(folder.glob("package/__pycache__/*.pyc"))
    assert not set_up().stderr and set_up("dev").stderr and not set_up("dev").stderr
    (folder / "constraints.txt").write_text("av==19.0.0")
    assert set_up().stderr
    folder = folder.rename(tmp_path / "Documents")
    assert set_up().stderr
    calls = (folder / "calls").read_text().splitlines()
    assert [call.split()[-1] for call in calls] == [".", ".", ".[dev]", ".", "."]
    assert all("--constraint constraints.txt" in call for call in calls)
