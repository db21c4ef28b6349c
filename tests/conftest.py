import os
import subprocess
import sys

import pytest
from filelock import FileLock

DRAFT = ("-q", "draft", "--voice", "none")
# The tests already run side by side, and idle BLAS threads spin.
os.environ |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
UTF8 = {"PYTHONIOENCODING": "utf-8"}  # what a pipe carries on Windows is otherwise its code page


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """No test reads or fills the cache of whoever runs it."""
    os.environ["PCA_EXPLAINER_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def cli():
    def run(*args, cwd=None, env=None):
        return subprocess.run(
            [sys.executable, "-P", "-m", "pca_explainer", *map(str, args)],
            cwd=cwd,
            env=os.environ | UTF8 | {name: str(value) for name, value in (env or {}).items()},
            capture_output=True,
            encoding="utf-8",
        )

    return run


@pytest.fixture(scope="session")
def rendered(cli, tmp_path_factory):
    """A silent draft of two chapters. Copy it before changing it."""
    run = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:  # the workers share it
        run = run.parent
    folder = run / "rendered"
    with FileLock(run / "rendered.lock"):
        if not (folder / "lesson.json").exists():
            result = cli("render", "rotation", "projection", *DRAFT, "-o", folder)
            assert result.returncode == 0, result.stderr
    return folder
