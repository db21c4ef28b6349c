"""Who gets into the studio, and which files it serves and writes."""

import json
import sys
import time
import wave
from http.client import HTTPConnection
from io import BytesIO
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import psutil
import pytest
from studio_driving import content, marks, running

from pca_explainer import studio as package
from pca_explainer.lesson.model import Lesson
from pca_explainer.publish.exports.kinds import KINDS
from pca_explainer.studio import forms, outputs, titles
from pca_explainer.tables.declared import OPTIONS
from pca_scenes import catalogue

LESSON = b'# Mine\r\nchapters = ["idea"]\r\nTitle = "Old"  # keep me\r\n'


@pytest.fixture(scope="module")
def studio(tmp_path_factory):
    folder = tmp_path_factory.mktemp("guarded") / "lessons"
    folder.mkdir()
    (folder / "lesson.toml").write_bytes(LESSON)
    (folder / "private.csv").write_text(marks()[0])
    with running(folder, "lesson.toml", "--no-open", "--port", 0) as started:
        started.lesson = f"lessons/{json.loads(ask(started, 'start')[1])['opening']['lesson']}"
        yield started


def ask(studio, path, body=None, **headers):
    """The status and the content. A path with no leading slash comes after the key."""
    connection = HTTPConnection("127.0.0.1", studio.port)
    whole = path if path.startswith("/") else urlsplit(studio.address).path + path
    sent = {name.replace("_", "-"): value for name, value in headers.items()}
    connection.request("GET" if body is None else "POST", whole, body, sent)
    with connection.getresponse() as response:
        return response.status, response.read()


def change(studio, place, value, was=None, **headers):
    body = json.dumps([{"place": place, "value": value, "was": was}])
    return ask(studio, f"{studio.lesson}/changes", body, **headers)


def upload(studio, place, name, body, **headers):
    query = urlencode({"name": name, "change": json.dumps({"place": place})})
    return ask(studio, f"{studio.lesson}/files?{query}", body, **headers)


def files_around(studio):
    return {path for path in studio.folder.parent.rglob("*") if path.is_file()}


@pytest.mark.skipif(sys.platform == "win32", reason="There, the launcher starts a second process.")
def test_it_listens_on_this_computer_alone(studio):
    sockets = psutil.Process(studio.process.pid).net_connections()
    assert [s.laddr for s in sockets if s.status == "LISTEN"] == [("127.0.0.1", studio.port)]


def test_it_wants_the_key_its_own_host_and_its_own_origin(studio):
    key, own = urlsplit(studio.address).path, f"http://127.0.0.1:{studio.port}"
    assert len(key) > 30 and ask(studio, "", Origin=own)[0] == 200
    for path in ("/", "/start", "/web/main.js", f"{key[:-2]}/", f"{key[:-1]}x/", "/%C3%A9/"):
        status, page = ask(studio, path)
        assert status == 403 and key.strip("/").encode() not in page
    before = (studio.folder / "lesson.toml").read_bytes()
    for headers in (
        {"Host": f"school.example:{studio.port}"},
        {"Origin": "http://school.example"},
        {"Origin": f"http://127.0.0.1:{studio.port + 1}"},
        {"Origin": "null"},
    ):
        assert change(studio, ["credit"], "x", **headers)[0] == 403
    assert (studio.folder / "lesson.toml").read_bytes() == before


def test_it_serves_and_names_only_the_lessons_own_files(studio):
    rendered = studio.folder / "media" / "lesson"
    rendered.mkdir(parents=True)
    (rendered / "notes.txt").write_text("not rendered")
    for path in (
        "private.csv",
        "web/..%2Fserver.py",
        f"{studio.lesson}/rendered/../../private.csv",
        f"{studio.lesson}/rendered/notes.txt",
        f"{studio.lesson}/own/private.csv",
        "lessons/private.csv/",
    ):
        assert ask(studio, path)[0] == 404, path
    for place in (["data", "file"], ["logo"], ["words", "idea", "beats", "sweep", "audio"]):
        for path in ("private.csv", "lesson-files/../private.csv"):
            status, told = change(studio, place, path)
            assert status == 422 and b"file that you choose or record" in told


@pytest.mark.parametrize("name", ["../../out.csv", "C:\\x\\con.csv", ".hidden", "a" * 400])
def test_an_upload_stays_in_its_lessons_folder_and_replaces_nothing(studio, name):
    before = files_around(studio)
    for table in (b"a,b\n1,2\n", b"a,b\n3,4\n"):
        assert ask(studio, f"lessons?{urlencode({'name': name})}", table)[0] == 200
    new = files_around(studio) - before
    lessons = [path for path in new if path.name == "lesson.toml"]
    tables = {path.parent / content(path)["data"]["file"] for path in lessons}
    assert len(lessons) == 2 and new == {*lessons, *tables}
    assert all(path.parent.parent == studio.folder for path in lessons)


def test_a_table_that_is_chosen_again_keeps_its_name_and_the_earlier_copy(studio):
    first, second = marks()[0], marks()[0].replace("art", "drawing")
    lesson = json.loads(ask(studio, "lessons?name=twice.csv", first)[1])["lesson"]
    before = set(studio.folder.rglob("*"))
    assert json.loads(ask(studio, "lessons?name=twice.csv", first)[1])["lesson"] == lesson
    assert set(studio.folder.rglob("*")) == before
    was = {"place": ["data", "file"], "was": "lesson-files/twice.csv"}
    query = urlencode({"name": "twice.csv", "change": json.dumps(was)})
    now = json.loads(ask(studio, f"lessons/{lesson}/files?{query}", second)[1])["content"]["data"]
    files = [studio.folder / "twice" / name for name in (was["was"], now["file"])]
    assert [(file.name, file.read_text()) for file in files] == [
        ("twice.csv", first),
        ("twice.csv", second),
    ]


def test_what_is_too_large_or_silent_is_refused_and_not_kept(studio):
    before = files_around(studio)
    status, told = ask(studio, "lessons?name=big.csv", b"", Content_Length="2000000000")
    assert status == 422 and b"the limit is 1,000 MB" in told
    assert upload(studio, ["logo"], "a.png", b"", Content_Length="60000000")[0] == 422
    with wave.open(silence := BytesIO(), "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(bytes(16000))
    place = ["words", "idea", "beats", "sweep", "audio"]
    assert b"The recording is silent" in upload(studio, place, "a.wav", silence.getvalue())[1]
    assert ask(studio, "lessons?name=a.toml", b"title = oops")[0] == 422
    assert files_around(studio) == before


def test_a_change_keeps_comments_and_line_ends_and_may_be_sent_twice(studio):
    assert change(studio, ["title"], "New", was="Older")[0] == 409
    for place, value in ((["theme"], "pink"), (["title", "x", 3], 1), (["slides", 0], "text")):
        assert change(studio, place, value)[0] == 422
    for _ in range(2):
        assert change(studio, ["title"], "New", was="Old")[0] == 200
    assert (studio.folder / "lesson.toml").read_bytes() == LESSON.replace(b"Old", b"New")


@pytest.mark.skipif(sys.platform == "win32", reason="The stand-in for a browser is a shell script.")
def test_a_data_file_opens_its_lesson_by_an_address_that_works_once(tmp_path):
    (tmp_path / "marks.csv").write_text(marks()[0])
    (tmp_path / "lesson.toml").write_bytes(LESSON)
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" > {opened}.part && mv {opened}.part {opened}\n')
    browser.chmod(0o755)
    with running(tmp_path, "marks.csv", "--port", 0, env={"BROWSER": str(browser)}) as studio:
        while not opened.exists() and studio.process.poll() is None:
            time.sleep(0.02)
        invitation = urlsplit(opened.read_text().strip()).path
        assert [ask(studio, invitation)[0] for _ in range(2)] == [307, 403]
    assert content(tmp_path / "marks" / "lesson.toml")["data"] == {"file": "../marks.csv"}
    assert (tmp_path / "lesson.toml").read_bytes() == LESSON


def test_every_option_chapter_and_export_is_offered():
    offered = {field["key"] for form in forms.forms().values() for field in form}
    assert offered >= OPTIONS.keys() - {*titles.SET_IN_THE_GRID}
    assert offered >= Lesson.model_fields.keys() - {*titles.NOT_IN_A_FORM.split()}
    assert outputs.EXPORTS.keys() == KINDS.keys()
    posters = Path(package.__file__).with_name("web").glob("poster-*.webp")
    assert {path.stem.removeprefix("poster-") for path in posters} == {*catalogue.ALL}
