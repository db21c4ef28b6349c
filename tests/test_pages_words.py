"""A teacher's own words and logo on the pages, and their words in the transcript."""

import re
from html import unescape

from browsing import open_course, open_slides, open_speaker, press
from lessons import MARKUP, with_logo, with_questions
from markdown_it import MarkdownIt
from playwright.sync_api import expect

from pca_explainer.publish.captions import write_captions
from pca_explainer.publish.pages.words import PAGES
from pca_explainer.publish.pages.write import WEB
from pca_stage.script.words import Script

pytest_plugins = ["browsing"]

ENGLISH = Script.load(PAGES).labels
# Every text and label in the page, but for the lesson's own and the names of keys.
OWN_WORDS = """() => {
    const lessons = "script, style, kbd, bdi, option, textarea, h1, #passages, #ask, #time";
    const texts = [...document.body.querySelectorAll("*")].flatMap((each) => [
        ...["aria-label", "aria-valuetext", "alt"].map((name) => each.getAttribute(name) ?? ""),
        ...[...each.childNodes].map((node) => (each.closest(lessons) ? "" : node.nodeValue ?? "")),
    ]);
    return texts.join(" ");
}"""


def test_every_word_of_the_pages_can_be_replaced(page, manifest, republish):
    with_questions(manifest).page_words = dict.fromkeys(ENGLISH, "→")
    manifest.title, manifest.credit, manifest.narrated = "1", "2", True
    for chapter in manifest.chapters:
        chapter.title = chapter.summary = "3"
    address = republish(manifest).as_uri()

    open_course(page, address)
    page.fill("#search", "the")
    page.click("#figure-line button")
    page.locator(".results button").first.click()
    page.get_by_role("radio").first.check()
    page.click("#check")
    left = [page.evaluate(OWN_WORDS)]
    open_slides(page, address)
    press(page, "n")
    left.append(page.evaluate(OWN_WORDS))
    left.append(open_speaker(page).evaluate(OWN_WORDS))
    assert re.findall("[A-Za-z]+", " ".join(left)) == []


def test_the_scripts_name_no_phrase_that_is_missing():
    scripts = " ".join(path.read_text(encoding="utf-8") for path in WEB.glob("*.js"))
    named = re.findall(r'(?:\bwords\(|\btext\(|notify\(|report\(\[|say\([^,]+, )"(\w+)"', scripts)
    assert len(named) > 10 and set(named) <= set(ENGLISH)


def test_replacements_stay_text_in_the_lessons_language(page, manifest, republish):
    manifest.language = "de"
    del with_questions(manifest).chapters[0].questions[:]
    escaped = MARKUP.replace("{z}", "{{z}}")
    manifest.page_words = {
        "reveal": escaped,
        "best_line": f"{escaped} {{share}}",
        "answered": "{answered} {answered:Antwort|Antworten}, {count} {count:Frage|Fragen}",
        "search": escaped,
    }
    open_course(page, republish(manifest).as_uri())
    expect(page.get_by_text("0 Antworten, 1 Frage", exact=True)).to_be_visible()
    expect(page.locator("#figure-line button [lang=de]")).to_have_text(MARKUP)
    expect(page.get_by_role("searchbox", name=MARKUP)).to_have_attribute("lang", "de")
    page.click("#figure-line button")
    expect(page.locator("#figure-line button [lang=en]")).to_have_text("Try again")
    expect(page.locator("#figure-line .best [lang=de]")).to_have_text(f"{MARKUP} 92,7 %")
    expect(page.locator("#figure-line .whole")).to_have_text("4,000")


def test_a_logo_shows_on_the_page_the_cover_and_the_closing_slide(page, manifest, republish):
    folder = republish(manifest)
    republish(with_logo(manifest, folder))
    for place in ("index.html", "slides.html", "slides.html#End"):
        page.goto(f"{folder.as_uri()}/{place}")
        expect(page.get_by_role("img", name="Logo")).to_have_js_property("naturalWidth", 300)


def test_the_page_and_the_transcript_hold_a_slides_text_and_credit_the_data(
    page, manifest, republish
):
    manifest.chapters[0].beats[0].lines = ["Due on Friday", "1. Read it"]
    folder = republish(manifest)
    write_captions(manifest, folder)
    transcript = (folder / "transcript.md").read_text(encoding="utf-8")
    assert "\n- Due on Friday\n- 1\\. Read it\n" in transcript
    page.goto(f"{folder.as_uri()}/index.html")
    expect(page.locator(".passage").first).to_contain_text("Due on Friday")
    for text in (transcript, page.inner_html("footer")):
        assert "R. A. Fisher" in text and "creativecommons.org/licenses/by/4.0" in text
    manifest.chapters[1].own_data = True
    assert "Fisher" not in (republish(manifest) / "index.html").read_text(encoding="utf-8")


def test_the_transcript_reads_as_it_is_and_renders_as_text(manifest, tmp_path):
    plain = "body_mass_g is 5% of R&D, x < 2 > y (#3), a@b.org"
    tricky = [MARKUP, "_a_ *b* `c` [d](e) ~~f~~ &amp; \\", "1. one", "- two", "> C #", "{% x %}"]
    beats = manifest.chapters[0].beats
    for beat, words in zip(beats, [plain, *tricky], strict=False):
        del beat.sentences[1:]
        beat.headline = beat.sentences[0].text = words
    (tmp_path / "clips").mkdir()
    write_captions(manifest, tmp_path)
    transcript = (tmp_path / "transcript.md").read_text(encoding="utf-8")
    assert f"\n{plain}\n" in transcript and "{%" not in transcript
    html = MarkdownIt().enable("strikethrough").render(transcript)
    for shown in (r"<p>([^<]*)</p>", r"<h3>[\d:]+ ([^<]*)</h3>"):
        assert {plain, *tricky} <= set(map(unescape, re.findall(shown, html)))
