"""The cache, and the output folder under interruption, failure and company."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest
from lessons import brief_lesson

from pca_explainer import cache
from pca_explainer.files import digest
from pca_explainer.job.chapter_work import ChapterWork
from pca_explainer.lesson.model import Lesson
from pca_explainer.lesson.plan import make_plan
from pca_explainer.publish.folder import Folder
from pca_explainer.publish.manifest import Manifest
from pca_math.errors import InputError

WINDOWS = sys.platform == "win32"


def contents(folder):
    return {p.relative_to(folder).as_posix(): digest(p) for p in folder.rglob("*") if p.is_file()}


def is_consistent(folder):
    found = contents(folder)
    del found["lesson.json"]
    return found == Manifest.load(folder).files


def wait_for(condition):
    deadline = time.monotonic() + 600  # only so that a hang ends
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return result


@pytest.fixture(scope="module")
def brief(tmp_path_factory):
    return brief_lesson(
        tmp_path_factory.mktemp("brief") / "lesson.toml",
        limits=["ask_differ", "same_answer", "curve"],
        whitening=["cloud"],
        rotation=["cloud"],
    )


@pytest.fixture
def quick(brief):
    return "--lesson", brief, "-q", "draft", "--voice", "none", "--fps", 5, "--jobs", 1


@pytest.fixture
def used(rendered, tmp_path):
    name = "Zoë's “best” lesson; 100%" if WINDOWS else 'Zoë\'s "best" lesson: 100%'
    return Path(shutil.copytree(rendered, tmp_path / name))


@pytest.fixture
def entries(tmp_path, monkeypatch):
    monkeypatch.setenv("PCA_EXPLAINER_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache" / "entries"


def start(*arguments, first="", command="render"):
    """The command line, in a process that runs the code `first` before it."""
    program = f"{first}\nfrom pca_explainer.cli.commands import main\nmain()"
    return psutil.Popen(
        [sys.executable, "-P", "-c", program, command, *map(str, arguments)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        errors="replace",
    )


CTRL_C_ON_CUE = """
import os, signal, threading
signal.signal(signal.SIGINT, signal.default_int_handler)
cue = os.dup(0)
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
threading.Thread(
    target=lambda: os.read(cue, 1) and signal.raise_signal(signal.SIGINT), daemon=True
).start()
"""
"""As on Windows, the signal reaches another thread, and does not end the main thread's wait."""


NEVER_ENDS = """
import os, pathlib, threading
pathlib.Path(__file__).with_name(f"{os.getpid()}.pid").touch()
threading.Event().wait()
"""


def own_chapter(folder, code):
    (folder / "mine.toml").write_text('title = "Mine"\n[beats.one]\nheadline = "A"\nsay = "B."')
    (folder / "mine.py").write_text(code)
    return folder / "mine.py"


def with_room_for(size):
    pytest.importorskip("resource", reason="Windows cannot limit the size of a process's files")
    return f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({size}, {size}))"


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize("fault", ["ctrl-c", "killed", "dead worker"])
def test_an_interrupted_render_loses_nothing(cli, quick, used, entries, tmp_path, fault):
    before, stuck = contents(used), own_chapter(tmp_path, NEVER_ENDS)
    job = start("whitening", stuck, *quick, "-o", used, first=CTRL_C_ON_CUE)
    (marker,) = wait_for(lambda: list(tmp_path.glob("*.pid")))
    worker = psutil.Process(int(marker.stem))
    {
        "ctrl-c": lambda: print(file=job.stdin, flush=True),
        "killed": job.kill,
        "dead worker": worker.kill,
    }[fault]()
    _, errors = job.communicate()
    assert (job.returncode == 1 or fault == "killed") and "Traceback" not in errors
    assert ("worker process died" in errors) == (fault == "dead worker")
    wait_for(lambda: not is_alive(worker))
    assert contents(used) == before
    again = cli("render", "whitening", *quick, "-o", used).stderr
    assert "Reused" in again and "Filming" not in again and is_consistent(used)


@pytest.mark.parametrize("when", ["filming", "joining"])
def test_a_failed_write_loses_nothing(cli, quick, used, entries, tmp_path, when):
    before, room = contents(used), 20_000
    if when == "joining":
        cli("render", "limits", "whitening", *quick, "-o", tmp_path / "other")
        room = (tmp_path / "other" / "lesson.mp4").stat().st_size - 5000
    job = start("limits", "whitening", *quick, "-o", used, first=with_room_for(room))
    _, errors = job.communicate()
    assert job.returncode == 1 and "File too large" in errors and "Traceback" not in errors
    assert ("Filming" in errors) == (when == "filming")
    assert contents(used) == before


def test_a_failed_write_keeps_the_old_storyboard(cli, brief, tmp_path):
    limit, arguments = with_room_for(20_000), ("limits", "--lesson", brief, "-o", tmp_path)
    assert cli("storyboard", *arguments).returncode == 0
    before = contents(tmp_path)
    _, errors = start(*arguments, first=limit, command="storyboard").communicate()
    assert "File too large" in errors and contents(tmp_path) == before


def test_a_dead_workers_last_words_and_status_are_given(cli, tmp_path):
    dying = own_chapter(tmp_path, "import os\nprint('no data here')\nos._exit(3)")
    result = cli("storyboard", dying, "-o", tmp_path)
    assert result.returncode == 1 and "memory" not in result.stderr
    assert 'status was 3. It last printed "no data here"' in result.stderr


def test_a_program_that_outlives_its_worker_is_not_waited_for(cli, tmp_path):
    lingering = own_chapter(
        tmp_path,
        "import os, subprocess, sys\n"
        "sleeper = [sys.executable, '-c', 'import time; time.sleep(120)']\n"
        "print('started', subprocess.Popen(sleeper).pid)\n"
        "os._exit(3)",
    )
    result = cli("storyboard", lingering, "-o", tmp_path)
    psutil.Process(int(result.stderr.split("started ")[1].split()[0])).kill()  # it is still there
    assert "status was 3" in result.stderr


def test_a_cache_that_cannot_be_written_is_done_without(cli, quick, tmp_path):
    (tmp_path / "file").touch()  # permissions would not stop root
    unwritable = {"PCA_EXPLAINER_CACHE": tmp_path / "file"}
    result = cli("render", "whitening", *quick, "-o", tmp_path / "out", env=unwritable)
    assert "without the cache" in result.stderr and is_consistent(tmp_path / "out")


@contextmanager
def held_open(path):
    """Elsewhere than on Windows, a stand-in for its refusal to move an open file."""
    replace = Path.replace

    def refusing(source, target):
        if path in (source, target):
            raise PermissionError
        return replace(source, target)

    with path.open("rb"), pytest.MonkeyPatch.context() as patch:
        if not WINDOWS:
            patch.setattr(Path, "replace", refusing)
        yield


@pytest.mark.parametrize("held", ["transcript.md", "clips/projection.mp4"])
def test_a_file_held_open_is_named_and_the_folder_stays_usable(used, held):
    def publish():
        with folder.staging() as staging:
            for name in ("lesson.srt", "transcript.md"):
                (staging / name).write_text("new")
            manifest = Manifest.load(used)
            del manifest.files["clips/projection.mp4"]
            folder.publish(manifest)

    folder, before = Folder(used), contents(used)
    with held_open(used / held):
        with pytest.raises(InputError, match=f"{Path(held).name} is open in another program"):
            publish()
        folder.whole_render()
        assert contents(used) == before
    publish()
    assert is_consistent(used) and contents(used) != before


@pytest.mark.parametrize("interruption", [KeyboardInterrupt, SystemExit])
@pytest.mark.parametrize("move", [2, 5], ids=["old files out", "new files in"])
def test_a_move_that_is_cut_short_is_finished(used, monkeypatch, interruption, move):
    """SystemExit stands for a kill: nothing of ours runs after it until the next command."""
    folder, moves, replace = Folder(used), [], Path.replace

    def failing(source, target):
        moves.append(source)
        if len(moves) == move:
            raise interruption
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", failing)
    with pytest.raises(interruption), folder.staging() as staging:
        for name in ("lesson.srt", "lesson.vtt", "transcript.md"):
            (staging / name).write_text("new")
        folder.publish(Manifest.load(used))
    assert is_consistent(used) == (interruption is KeyboardInterrupt)
    folder.whole_render()
    assert is_consistent(used) and (used / "transcript.md").read_text() == "new"


def test_two_renders_at_once_leave_one_whole_lesson(cli, quick, used, entries):
    jobs = [start("limits", other, *quick, "-o", used) for other in ("whitening", "rotation")]
    assert [job.communicate() and job.returncode for job in jobs] == [0, 0]
    assert is_consistent(used)
    again = cli("render", "limits", "whitening", "rotation", *quick, "-o", used).stderr
    assert "Reused" in again and "Filming" not in again


def test_fewer_chapters_leave_no_stale_clips_and_keep_the_teachers_files(cli, quick, used):
    (used / "clips" / "my own.mp4").write_text("mine")
    (used / "clips" / "projection.vtt").write_text("my corrected captions")
    assert cli("render", "rotation", *quick, "-o", used).returncode == 0
    clips = {"rotation.mp4", "rotation.vtt", "rotation.png", "my own.mp4", "projection.vtt"}
    assert {path.name for path in (used / "clips").iterdir()} == clips


@pytest.mark.parametrize("name", ["index.html", "lesson.json", "clips"])
def test_a_folder_with_the_teachers_own_file_is_refused(cli, quick, tmp_path, entries, name):
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / name).write_text("mine")
    result = cli("render", *quick, "-o", tmp_path / "site")
    assert result.returncode == 2 and name in result.stderr
    assert [path.read_text() for path in (tmp_path / "site").iterdir()] == ["mine"]
    assert not entries.exists()


def test_an_edited_file_of_ours_is_not_overwritten(cli, quick, used):
    (used / "transcript.md").write_text("my notes")
    (used / "lesson.pptx").write_text("my deck")
    assert "transcript.md has changed" in cli("render", *quick, "-o", used).stderr
    assert "lesson.pptx" in cli("export", "pptx", used).stderr
    assert (used / "lesson.pptx").read_text() == "my deck"


def test_an_unwritable_folder_is_refused(cli, quick, tmp_path):
    (tmp_path / "file").touch()  # permissions would not stop root
    result = cli("render", *quick, "-o", tmp_path / "file" / "lesson")
    assert result.returncode == 2 and "Cannot write" in result.stderr


def test_a_render_that_lacks_a_file_is_named(cli, used):
    (used / "clips" / "rotation.mp4").unlink()
    for command in (["present"], ["export", "gif"]):
        result = cli(*command, used)
        assert result.returncode == 2 and "lacks clips/rotation.mp4" in result.stderr


def test_a_damaged_entry_is_rebuilt(cli, quick, tmp_path, entries):
    cli("render", "limits", *quick, "-o", tmp_path / "first")
    cut_short, garbled = sorted(entries.iterdir(), key=lambda entry: entry.stat().st_size)[-2:]
    cut_short.write_bytes(cut_short.read_bytes()[:5000])
    whole = garbled.read_bytes()
    garbled.write_bytes(whole[:-9000] + b"x" * 9 + whole[-8991:])
    beats = len(Manifest.load(tmp_path / "first").chapters[0].beats)
    said = cli("render", "limits", *quick, "-o", tmp_path / "again").stderr
    assert f"Reused {beats - 2} beat" in said
    assert contents(tmp_path / "again") == contents(tmp_path / "first")


def test_everything_that_shapes_a_beat_is_in_its_key(tmp_path, monkeypatch):
    def key(**options):
        plan = make_plan(Lesson().overridden(chapters=["rotation"], **options))
        work = ChapterWork(plan.chapters[0], plan.video, None, None)
        work.prepare()
        return work._shot_key(work.played.index("turn"))

    def edit(beat, **changes):
        return {"words": {"rotation": {"beats": {beat: changes}}}}

    rows = [f"{i % 7}.5,{i % 7 + i * i % 5}.25,{i % 5}.1" for i in range(3000)]
    table = tmp_path / "table.csv"
    table.write_text("\n".join(["a,b,c", *rows]))
    changes = [
        {},
        {"theme": "light"},
        {"colours": {"pc1": "#123456"}},
        {"fps": 24},
        {"quality": "4k"},
        {"seed": 1},
        {"credit": "me"},
        {"burn_captions": True},
        {"names": {"setosa": "x"}},
        {"language": "de"},
        edit("turn", pause=1),
        edit("ask_turn", headline="The one before"),
        edit("ask_turn", skip=True),
        {"slides": [{"after": "rotation.ask_turn"}]},
        {"words": {"common": {"labels": {"pc1": "HK1"}}}},
        {"file": table},
        {"file": table, "scale": False},
    ]
    keys = [key(**change) for change in changes]
    assert key(title="Another", **edit("ask_turn", say="Other words.")) == keys[0]
    table.write_text("\n".join(["a,b,c", *rows[:1500], "9.5,9.5,9.5", *rows[1501:]]))
    keys.append(key(file=table))
    monkeypatch.setattr(cache.metadata, "version", lambda name: "999")
    monkeypatch.setattr(cache, "_code_digest", cache._code_digest.__wrapped__)
    keys.append(key())
    assert len(set(keys)) == len(keys)


def test_the_cache_keeps_the_most_recently_used_within_its_bound(tmp_path):
    store, keys = cache.Cache(tmp_path), [cache.key_of(n) for n in range(4)]
    for age, key in enumerate(keys):
        store.put(key, {"data": bytes(10_000)})
        os.utime(tmp_path / f"{key}.zip", (age, age))
    (tmp_path / "notes.zip").write_bytes(bytes(50_000))
    store.get(keys[0])
    store.prune(bound=25_000)
    assert [store.get(key) is not None for key in keys] == [True, False, False, True]
    assert (tmp_path / "notes.zip").exists()
