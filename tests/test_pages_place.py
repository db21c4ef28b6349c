"""A student's place in the course page's video, and the buttons and keys that change it."""

import io

import numpy as np
import pytest
from browsing import (
    move_to,
    place_in_address,
    play_from,
    press,
    serving,
    set_speed,
    video_state,
    wait_at,
)
from PIL import Image
from playwright.sync_api import expect

from pca_explainer.publish.manifest import Manifest

pytest_plugins = ["browsing"]

SHOWING = "textTracks[0].mode === 'showing'"


@pytest.fixture
def manifest(rendered):
    manifest = Manifest.load(rendered)
    for chapter in manifest.chapters:
        chapter.cloud, chapter.map, chapter.questions = None, None, []
    return manifest


@pytest.fixture
def address(manifest, republish):
    return f"{republish(manifest).as_uri()}/index.html"


def visit(page, address):
    page.goto("about:blank")
    page.goto(address)
    page.wait_for_function("player.readyState")


def test_a_later_visit_finds_the_place_the_speed_and_the_captions(page, address, manifest):
    visit(page, address)
    page.get_by_role("button", name="Faster").click()
    page.get_by_role("button", name="Captions").click()
    move_to(page, 42)
    page.wait_for_function("history.state.time === 42")
    visit(page, address)
    wait_at(page, 42)
    assert [video_state(page, name) for name in ("paused", "playbackRate", SHOWING)] == [1, 1.25, 0]
    expect(page.locator("#speed")).to_have_text("1.25×")

    page.evaluate("player.textTracks[0].mode = 'showing'")  # as the player's own menu does
    expect(page.locator("#captions")).to_have_attribute("aria-pressed", "true")
    visit(page, f"{address}#rotation")
    wait_at(page, 0)
    assert video_state(page, SHOWING)

    play_from(page, manifest.frames / manifest.fps - 0.2)
    page.wait_for_function("player.ended && history.state.time === player.currentTime")
    visit(page, address)
    assert video_state(page, "currentTime") == 0


def test_a_link_holds_a_moment(page, manifest, republish):
    with serving(republish(manifest)) as served:
        visit(page, f"{served}/index.html#t=1:05")
        wait_at(page, 65)
        move_to(page, 20.6)
        page.wait_for_function("location.hash === ''")
        page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        page.click("#copy-link")
        expect(page.locator("#link-copied")).to_have_text("Copied.")
        link = page.evaluate("navigator.clipboard.readText()")
        assert link == f"{served}/index.html#t=20"

        move_to(page, 90)
        page.wait_for_function("history.state.time === 90")
        visit(page, link)
        wait_at(page, 20)
        assert video_state(page, "paused") and place_in_address(page) == "#t=20"
        page.evaluate("delete Navigator.prototype.clipboard")  # as on plain http
        page.click("#copy-link")
        expect(page.locator("#link")).to_be_focused()
        expect(page.locator("#link")).to_have_value(link)


def test_keys_work_the_player_but_not_while_typing_or_switched_off(page, address, manifest):
    sentences = [each for beat in manifest.chapters[0].beats for each in beat.sentences]
    visit(page, address)
    move_to(page, sentences[4].start + 1.2)
    press(page, "j")
    wait_at(page, sentences[4].start)
    page.get_by_role("button", name="Back a sentence").click()
    wait_at(page, sentences[3].start)
    press(page, "c", ">", ">", "<", "k")
    assert [video_state(page, name) for name in ("paused", "playbackRate", SHOWING)] == [0, 1.25, 0]
    press(page, "k")

    page.focus("#search")
    press(page, "c", "k", "Space")
    page.get_by_text("Keyboard shortcuts").click()
    page.uncheck("#letter-keys")
    press(page, "c", "k")
    assert video_state(page, "paused") and not video_state(page, SHOWING)


@pytest.mark.parametrize("clicked", ["button", "p span"])
def test_after_a_click_in_the_transcript_space_pauses(page, address, clicked):
    visit(page, address)
    set_speed(page, 0)
    page.locator(".passage").nth(2).locator(clicked).first.click()
    page.wait_for_function("!player.paused && !player.seeking")
    move_to(page, 50)
    press(page, "Space")
    page.wait_for_function("player.paused")
    assert video_state(page, "currentTime") == pytest.approx(50)


def test_the_players_bar_lies_below_captions_that_are_in_the_picture(page, manifest, republish):
    """The picture is the same with the bar as without it."""
    manifest.burnt_captions = True
    visit(page, f"{republish(manifest).as_uri()}/index.html#t=30")
    wait_at(page, 30)
    box = page.locator("#player").bounding_box()
    picture = box | {"height": box["width"] * manifest.height / manifest.width - 2}

    def seen():
        return np.asarray(Image.open(io.BytesIO(page.screenshot(clip=picture))), int)

    with_bar = seen()
    page.evaluate("player.controls = false")
    strip = slice(int(0.88 * len(with_bar)), None)
    assert (with_bar - seen())[strip].max() < 20 and page.is_hidden("#captions")
