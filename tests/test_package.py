"""The direction of imports, and the package as it is installed from a wheel."""

import ast
import shutil
import subprocess
import sys
import sysconfig
from functools import cache
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

ROOT = Path(__file__).parents[1]
LAYERS = {  # top to bottom, with their folders
    "pca_explainer": "pca_explainer",
    "pca_scenes": "scenes",
    "pca_stage": "pca_stage",
    "pca_data": "data",
    "pca_math": "pca_math",
}


@cache
def imports(path):
    nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
    partial = [node for node in nodes if isinstance(node, ast.ImportFrom)]
    assert not any(node.level for node in partial), path
    whole = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    return whole + [node.module for node in partial]


def packages(path):
    return {name.partition(".")[0] for name in imports(path)}


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_run_one_way(layer):
    forbidden = set(list(LAYERS)[: list(LAYERS).index(layer)])
    sources = list((ROOT / LAYERS[layer]).rglob("*.py"))
    assert len(sources) > 3
    assert {path.name for path in sources if packages(path) & forbidden} == set()


def test_the_programs_parts_import_only_those_below():
    order = ["translating", "cli", "studio", "job", "lesson", "voice", "publish", "tables"]
    order += ["languages"]
    for rank, part in enumerate(order):
        above = tuple(f"pca_explainer.{other}" for other in order[:rank])
        sources = (ROOT / "pca_explainer" / part).rglob("*.py")
        assert [name for path in sources for name in imports(path) if name.startswith(above)] == []


def test_no_chapter_imports_another():
    for path in (ROOT / "scenes").glob("*/*.py"):
        chapters = {name.split(".")[1] for name in imports(path) if name.startswith("pca_scenes.")}
        assert chapters <= {path.parent.name}, path


def test_facts_and_questions_need_no_manim():
    paths = [*ROOT.glob("scenes/*/facts.py"), *ROOT.glob("scenes/*/questions.py")]
    modules = ", ".join(f"pca_scenes.{path.parent.name}.{path.stem}" for path in paths)
    check = f"import sys, {modules}; sys.exit('manim' in sys.modules)"
    subprocess.run([sys.executable, "-P", "-c", check], check=True)


def test_the_maths_needs_only_numpy_and_scipy():
    allowed = {"numpy", "scipy", "pca_math", *sys.stdlib_module_names}
    beyond = {path.name: packages(path) - allowed for path in (ROOT / "pca_math").glob("*.py")}
    assert {name: more for name, more in beyond.items() if more} == {"compare.py": {"sklearn"}}


def test_nothing_is_for_posix_only():
    sources = (path for folder in LAYERS.values() for path in (ROOT / folder).rglob("*.py"))
    assert not set().union(*map(packages, sources)) & {"fcntl", "resource", "pwd", "termios"}


def test_a_wheel_renders_beside_a_users_own_scenes_and_data(tmp_path):
    source, site, home = tmp_path / "source", tmp_path / "site", tmp_path / "home"
    shutil.copytree(
        ROOT, source, ignore=shutil.ignore_patterns(".*", "media", "*.egg-info", "build")
    )
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run(
        [*pip, "wheel", "--no-deps", "--no-build-isolation", "-w", tmp_path, source], check=True
    )
    subprocess.run(
        [*pip, "install", "--no-deps", "--no-compile", "--target", site, *tmp_path.glob("*.whl")],
        check=True,
    )
    # A new environment that sees our libraries, but not the editable install beside them.
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "env"], check=True)
    (packages_folder,) = (tmp_path / "env").glob("lib/*/site-packages")
    (packages_folder / "paths.pth").write_text(f"{site}\n{sysconfig.get_path('purelib')}\n")
    (home / "data").mkdir(parents=True)
    for name in ("scenes.py", "data/__init__.py", "random.py"):
        (home / name).write_text("raise SystemExit('a file of the user was imported')")
    command = [tmp_path / "env" / "bin" / "python", site / "bin" / "pca-explainer"]
    for arguments in (
        "render embeddings --language fr -q draft --fps 5 --voice none --jobs 1",
        "export notebook",
    ):
        subprocess.run([*command, *arguments.split()], cwd=home, check=True)
    studio = [*command, "studio", "--no-open", "--port", "0"]
    with subprocess.Popen(studio, cwd=home, stdout=subprocess.PIPE, text=True) as server:
        try:
            address, direct = server.stdout.readline().strip(), build_opener(ProxyHandler({}))
            web = (ROOT / "pca_explainer" / "studio" / "web").iterdir()
            for name in ("start", "web/inter-bold.woff", *(f"web/{path.name}" for path in web)):
                assert direct.open(address + name).read()
        finally:
            server.terminate()
    assert (home / "media" / "lesson" / "lesson.mp4").stat().st_size > 100_000
    assert {path.name for path in home.iterdir()} == {"scenes.py", "data", "random.py", "media"}
