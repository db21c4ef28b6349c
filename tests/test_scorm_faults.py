"""The SCORM package in a course system that loses commits as Moodle's run-time does."""

import json
import re

import pytest
from browsing import answer, serving
from lessons import bare, with_questions
from playwright.sync_api import expect

from pca_explainer.publish.manifest import Manifest
from pca_explainer.publish.pages.write import course_page
from pca_explainer.publish.timeline import Timeline

pytest_plugins = ["browsing"]

# It counts a value as sent whatever becomes of the request, and sends only what has changed since.
# `server` is "up", "busy" (it says so) or "gone" (it does not). Scores are compared as numbers.
# Once `leaving`, the requests are beacons, which here arrive in the worst order.
LMS = """<!doctype html><script>
    Object.assign(window, { stored: STORED, server: "up", leaving: false, finished: false });
    const [values, marked, beacons] = [{ ...stored }, { ...stored }, []];
    function send() {
        const changed = Object.entries(values).filter(([name, value]) => marked[name] !== value);
        Object.assign(marked, values);
        if (server !== "up") return String(server === "gone" || leaving);
        if (leaving) beacons.unshift(Object.fromEntries(changed));
        else Object.assign(stored, Object.fromEntries(changed));
        return "true";
    }
    window.API = {
        LMSInitialize: () => "true",
        LMSGetValue: (name) => values[name] ?? "",
        LMSSetValue(name, value) {
            values[name] = name.includes(".score.") ? Number(value) : value;
            return "true";
        },
        LMSCommit: send,
        LMSFinish() {
            send();
            Object.assign(stored, ...beacons);
            finished = true;
        },
    };
</script><iframe name="lesson" src="index.html" width="620" height="380"></iframe>"""
LAST_ANSWER = {
    "id": "projection_q3",
    "type": "choice",
    "student_response": "a",
    "result": "correct",
}
RESULT = {
    "cmi.core.lesson_status": "completed",
    "cmi.core.score.raw": 67,
    **{f"cmi.interactions.2.{name}": value for name, value in LAST_ANSWER.items()},
}


@pytest.fixture
def manifest(rendered):
    return with_questions(bare(Manifest.load(rendered)))


@pytest.fixture
def launch(page, manifest, republish):
    """By default, with all watched and one question left."""
    folder = republish(manifest)
    (folder / "index.html").write_text(course_page(manifest, packaged=True), encoding="utf-8")
    first, second, _ = (question["key"] for question in Timeline(manifest).questions())
    nearly_done = {"cmi.suspend_data": f"{first}=1&{second}=0&seen=1111"}

    def open_package(stored=nearly_done):
        name = f"lms{len(list(folder.iterdir()))}.html"  # no cache has seen it
        (folder / name).write_text(LMS.replace("STORED", json.dumps(stored)), encoding="utf-8")
        with page.expect_response(lambda response: response.request.method == "HEAD"):
            page.goto(f"{address}/{name}")
        return page.frame("lesson")

    with serving(folder) as address:
        yield open_package
    page.context.set_offline(False)


def answer_the_last(page, lesson, trouble):
    lesson.locator(".results button").last.click()
    page.evaluate(f"server = '{'gone' if trouble == 'offline' else trouble}'")
    page.context.set_offline(trouble == "offline")
    answer(lesson, "A")


def leave(page):
    page.evaluate("leaving = true; document.querySelector('iframe').remove()")
    page.wait_for_function("finished")
    return page.evaluate("stored")


def result_in(stored):
    """A grade has two places."""
    found = {name: stored.get(name) for name in RESULT}
    return found | {"cmi.core.score.raw": round(found["cmi.core.score.raw"], 2)}


@pytest.mark.parametrize("trouble", ["up", "busy", "offline"])
def test_the_exit_brings_a_last_answer_that_was_lost(page, launch, trouble):
    lesson = launch()
    answer_the_last(page, lesson, trouble)
    said = "result was sent" if trouble == "up" else "may not have reached"
    expect(lesson.locator("#reported")).to_contain_text(said)
    assert trouble == "up" or lesson.locator("#reported").bounding_box()["y"] < 380
    assert (result_in(page.evaluate("stored")) == RESULT) == (trouble == "up")
    page.evaluate("server = 'up'")
    assert result_in(leave(page)) == RESULT


@pytest.mark.parametrize("trouble", ["busy", "offline", "gone"])
def test_a_later_commit_brings_it_even_if_nothing_showed_the_loss(page, launch, trouble):
    lesson = launch()
    answer_the_last(page, lesson, trouble)
    expect(lesson.locator("#reported")).to_contain_text(re.compile("was sent|may not have"))
    page.evaluate("server = 'up'")
    page.context.set_offline(False)
    lesson.dispatch_event("#player", "pause")
    expect(lesson.locator("#reported")).to_contain_text("result was sent")
    stored = page.evaluate("stored")
    assert {name: stored.get(name) for name in RESULT} == RESULT


def test_the_next_visit_sends_what_never_arrived_but_a_new_attempt_starts_afresh(page, launch):
    answer_the_last(page, launch(), "busy")
    stored = leave(page)
    assert stored["cmi.core.lesson_status"] == "incomplete"
    launch(stored)
    assert result_in(page.evaluate("stored")) == RESULT
    expect(launch({}).locator("#tally")).to_have_text("0 of 3 answered")
