"""lesson.pptx: a cover, then a slide for each beat and two for each question.

A beat's slide has three layers: its title, the movie, and a still of the finished picture. The
movie's poster is its first frame, so nothing flashes on entry; the still is what the editor,
a printout and a viewer with no video show.
"""

import os
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from io import BytesIO
from itertools import product
from pathlib import Path
from typing import NamedTuple

from PIL import Image
from pptx import Presentation
from pptx.dml.color import RGBColor
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.presentation import Presentation as Deck
from pptx.shapes.base import BaseShape
from pptx.slide import Slide
from pptx.util import Emu, Inches

from pca_explainer.publish.exports.clip import Clip
from pca_explainer.publish.exports.pptx_question import QuestionLayout
from pca_explainer.publish.folder import rendered_file
from pca_explainer.publish.manifest import Manifest, is_light
from pca_explainer.publish.markup import xml_safe
from pca_explainer.publish.pages.words import PageWords
from pca_explainer.publish.timeline import needless_waits, questions_after, resting_frame
from pca_stage.script.record import Beat, ChapterRecord

HEIGHT = Inches(7.5)
# Above the cover's title.
LOGO_TOP, LOGO_WIDTH, LOGO_HEIGHT = Inches(0.8), Inches(4), Inches(1.3)
COVER_LAYOUT, TITLE_ONLY_LAYOUT = 0, 5
LONGEST_PROPERTY = 255
# A movie takes a moment to start, and the still must not cut its end short.
STILL_WAITS_MS = 300
TIMING = Path(__file__).with_name("pptx-timing.xml").read_text(encoding="utf-8")


class Media(NamedTuple):
    """Of one beat."""

    poster: BytesIO
    movie: BytesIO
    frames: int
    still: BytesIO


def write_pptx(manifest: Manifest, folder: Path, out: Path) -> None:
    with ThreadPoolExecutor(os.cpu_count()) as threads:  # FFmpeg frees the GIL
        all_media = list(threads.map(partial(_media, manifest, folder), manifest.chapters))
    deck = _empty_deck(manifest)
    _add_cover(deck, manifest, folder)
    layout, words = QuestionLayout(manifest, _width(manifest), HEIGHT), PageWords(manifest)
    for chapter, chapter_media in zip(manifest.chapters, all_media, strict=True):
        for beat, media in zip(chapter.beats, chapter_media, strict=True):
            slide = _add_slide(deck, beat)
            size = (Emu(0), Emu(0), _width(manifest), HEIGHT)
            movie = slide.shapes.add_movie(media.movie, *size, media.poster, "video/mp4")
            still = slide.shapes.add_picture(media.still, *size)
            _describe(movie, words.text("pptx_movie"), f"{chapter.title}: {beat.headline}")
            _describe(still, words.text("pptx_still"), chapter.described(beat))
            milliseconds = 1000 * media.frames // manifest.fps
            _play_on_entry(slide, movie.shape_id, still.shape_id, milliseconds)
            for question, revealed in product(questions_after(chapter, beat), (False, True)):
                slide = deck.slides.add_slide(deck.slide_layouts[TITLE_ONLY_LAYOUT])
                still = slide.shapes.add_picture(media.still, *layout.picture)
                _describe(still, words.text("pptx_still"), chapter.described(beat))
                layout.fill(slide, question, revealed)
    _mark_language(deck, manifest.language)
    _list_notes_master(deck)
    deck.save(str(out / "lesson.pptx"))


def _media(manifest: Manifest, folder: Path, chapter: ChapterRecord) -> list[Media]:
    def of(beat: Beat) -> Media:
        last = resting_frame(manifest, beat)
        movie, frames = clip.cut(beat.start, last, needless_waits(manifest, beat))
        return Media(_jpeg(clip.picture(beat.start)), movie, frames, _jpeg(clip.picture(last)))

    with Clip(manifest, folder, chapter) as clip:
        return list(map(of, chapter.beats))


def _width(manifest: Manifest) -> Emu:
    return Emu(HEIGHT * manifest.width // manifest.height)


def _empty_deck(manifest: Manifest) -> Deck:
    """The default 4:3 template, widened and recoloured so that a teacher's new slides match."""
    deck = Presentation()
    master = deck.slide_master
    assert deck.slide_width
    stretch = _width(manifest) / deck.slide_width
    deck.slide_width, deck.slide_height = _width(manifest), HEIGHT
    del deck.element.sldSz.attrib["type"]
    for template in (master, *deck.slide_layouts):
        for box in template.element.xpath(".//p:sp//a:xfrm"):
            box.x, box.cx = round(box.x * stretch), round(box.cx * stretch)

    master.background.fill.solid()
    master.background.fill.fore_color.rgb = RGBColor.from_string(manifest.colours["background"][1:])
    if not is_light(manifest.colours):
        (roles,) = master.element.xpath("p:clrMap")
        roles.attrib.update({"bg1": "dk1", "tx1": "lt1", "bg2": "dk2", "tx2": "lt2"})

    properties = deck.core_properties
    properties.title = xml_safe(manifest.title)[:LONGEST_PROPERTY]
    properties.language = xml_safe(manifest.language)
    properties.author = properties.last_modified_by = properties.comments = ""
    return deck


def _add_cover(deck: Deck, manifest: Manifest, folder: Path) -> None:
    cover = deck.slides.add_slide(deck.slide_layouts[COVER_LAYOUT])
    for placeholder, text in zip(
        cover.placeholders, (manifest.title, manifest.credit), strict=True
    ):
        placeholder.text = xml_safe(text)
    cover.shapes.title.text_frame.paragraphs[0].font.bold = True
    if not manifest.credit:
        cover.shapes.element.remove(cover.placeholders[1].element)
    if manifest.logo:
        png = BytesIO(rendered_file(folder, manifest.logo).read_bytes())
        with Image.open(png) as image:
            scale = min(LOGO_WIDTH / image.width, LOGO_HEIGHT / image.height)
        width, height = (Emu(round(side * scale)) for side in image.size)
        left = Emu((_width(manifest) - width) // 2)
        logo = cover.shapes.add_picture(png, left, LOGO_TOP, width, height)
        name = PageWords(manifest).text("logo")
        _describe(logo, name, name)


def _add_slide(deck: Deck, beat: Beat) -> Slide:
    slide = deck.slides.add_slide(deck.slide_layouts[TITLE_ONLY_LAYOUT])
    slide.shapes.title.text = xml_safe(beat.headline)
    slide.notes_slide.notes_text_frame.text = xml_safe(beat.words)
    return slide


def _describe(picture: BaseShape, name: str, alt_text: str) -> None:
    (properties,) = picture.element.xpath("p:nvPicPr/p:cNvPr")
    properties.attrib.update({"name": name, "descr": xml_safe(alt_text)})


def _play_on_entry(slide: Slide, movie: int, still: int, milliseconds: int) -> None:
    """Replaces the timing that python-pptx writes, which waits for a click."""
    (waiting,) = slide.element.xpath("p:timing")
    timing = TIMING.format(
        movie=movie, still=still, length=milliseconds, still_at=milliseconds + STILL_WAITS_MS
    )
    slide.element.replace(waiting, parse_xml(timing))


def _mark_language(deck: Deck, language: str) -> None:
    """For the spelling check and for screen readers."""
    for slide in deck.slides:
        for page in (slide, slide.notes_slide) if slide.has_notes_slide else (slide,):
            for run in page.element.xpath(".//a:r"):
                run.get_or_add_rPr().set("lang", language)


def _list_notes_master(deck: Deck) -> None:
    """python-pptx leaves this list out, and Keynote rejects a deck with notes that lacks it."""
    relation = deck.part.relate_to(deck.notes_master.part, RELATIONSHIP_TYPE.NOTES_MASTER)
    listing = parse_xml(
        f"<p:notesMasterIdLst {nsdecls('p', 'r')}>"
        f'<p:notesMasterId r:id="{relation}"/></p:notesMasterIdLst>'
    )
    deck.element.sldMasterIdLst.addnext(listing)


def _jpeg(picture: Image.Image) -> BytesIO:
    file = BytesIO()
    picture.save(file, "JPEG", quality=92, subsampling="4:4:4")
    file.seek(0)
    return file
