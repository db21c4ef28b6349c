"""The course page's search, in Chromium."""

import pytest
from lessons import bare
from playwright.sync_api import expect

from pca_explainer.publish.manifest import Manifest

pytest_plugins = ["browsing"]


@pytest.fixture
def manifest(rendered):
    """Three passages and one more, with no words yet."""
    manifest = bare(Manifest.load(rendered))
    for chapter, title in zip(manifest.chapters, ("First", "Second"), strict=True):
        chapter.title, chapter.summary = title, ""
        for beat in chapter.beats:
            del beat.sentences[1:]
            beat.headline, beat.sentences[0].text = "…", "…"
    return manifest


def test_search_finds_what_a_keyboard_types(page, manifest, republish):
    hits = {
        "N-1": ["N − 1"],
        "n - 1?": ["N − 1"],
        "lambda": ["λ"],
        "centering": ["centring", "Centred"],
        "king - man": ["king − man"],
        "Kaiser’s": ["Kaiser's"],
        "d'Alembert": ["d’Alembert"],
        "colors standardization": ["standardised", "colours"],
        "10-15": ["10⁻¹⁵"],
        "adelie": ["Adélie"],
        "dropping": ["drops"],
        "varied": ["vary"],
        "axis matrices": ["axes", "matrix"],
        "vectors": ["vector"],
        "plane": ["planes"],
        "主成分": ["主成分"],
    }
    manifest.chapters[0].beats[0].sentences[0].text = (
        "N − 1; λ; centring; Centred; king − man; Kaiser's; d’Alembert; standardised colours;"
        " 10⁻¹⁵; Adélie; drops; vary, variance; axes, matrix; eigenvector;"
        " planes, plants; 第一主成分"
    )
    manifest.chapters[1].start += 600 * manifest.fps
    manifest.frames += 600 * manifest.fps
    page.goto(f"{republish(manifest).as_uri()}/index.html")
    for query, marked in hits.items():
        page.fill("#search", query)
        assert page.locator("mark:visible").all_text_contents() == marked, query
    page.locator("mark").hover()
    background = "rgb({}, {}, {})".format(*bytes.fromhex(manifest.colours["background"][1:]))
    expect(page.locator("mark")).to_have_css("color", background)

    page.fill("#search", "")
    time = page.locator(".passage .number").last
    assert time.evaluate("(time) => /^1\\d:/.test(time.textContent) && time.scrollWidth") == (
        time.evaluate("(time) => time.clientWidth")
    )


def test_a_passage_matches_if_it_has_every_word(page, manifest, republish):
    first, second = manifest.chapters
    first.beats[0].sentences[0].text = "But why divide by N − 1, and not by N?"
    first.beats[1].headline, first.beats[1].sentences[0].text = "Kaiser's rule", "Why not two?"
    first.beats[2].lines = ["Homework is due on Friday"]
    second.summary = "Five points worked through by hand."
    page.goto(f"{republish(manifest).as_uri()}/index.html")
    results = page.locator(".passage:visible, .gist:visible")
    for query, found in {
        "why n-1": ["divide"],
        "why": ["divide", "two"],
        "rules kaiser two": ["two"],
        "what is the Kaiser rule?": ["two"],
        "kaiser divide": [],
        "(.*": [],
        "friday homework": ["due"],
        "first": ["divide", "two", "due"],
        "first why": ["divide", "two"],
        "by hand": ["Five points"],
    }.items():
        page.fill("#search", query)
        expect(results).to_contain_text(found) if found else expect(results).to_have_count(0)
        expect(page.locator("#matches")).to_contain_text(f"{len(found) or 'No'} match")
    results.click()
    page.wait_for_function(f"player.currentTime >= {second.start / manifest.fps}")
    page.fill("#search", "")
    expect(results).to_have_count(4)
    expect(page.locator("mark")).to_have_count(0)
