"""Captions and the transcript."""

import html
import re
from collections.abc import Iterable
from pathlib import Path

from pca_data.credits import LICENCE
from pca_explainer.publish.credits import credits_of
from pca_explainer.publish.manifest import Manifest
from pca_explainer.publish.markup import markdown
from pca_explainer.publish.pages.words import PageWords
from pca_explainer.publish.timeline import Timeline, chapter_captions, clock
from pca_stage.script.captions import Cue
from pca_stage.script.record import ChapterRecord


def write_captions(manifest: Manifest, folder: Path) -> None:
    whole = Timeline(manifest).captions()
    texts = {
        "transcript.md": _transcript(manifest),
        "lesson.vtt": _vtt(whole),
        "lesson.srt": _srt(whole),
        **{f"clips/{each.id}.vtt": chapter_vtt(each) for each in manifest.chapters},
    }
    for name, text in texts.items():
        (folder / name).write_text(text, encoding="utf-8")


def chapter_vtt(chapter: ChapterRecord) -> str:
    return _vtt(chapter_captions(chapter))


def _vtt(captions: Iterable[Cue]) -> str:
    # WebVTT reads a cue's text as markup.
    blocks = (f"{_span(c, '.')}\n{html.escape(c.text, quote=False)}\n" for c in captions)
    return "\n".join(["WEBVTT\n", *blocks])


def _srt(captions: Iterable[Cue]) -> str:
    # SubRip has no escapes. A word joiner, which is invisible, keeps a tag from being read as one.
    def plain(text: str) -> str:
        return re.sub(r"<(?=[/\w])|\{(?=\\)|--(?=>)", "\\g<0>\u2060", text)

    numbered = enumerate(captions, start=1)
    return "\n".join(f"{n}\n{_span(cue, ',')}\n{plain(cue.text)}\n" for n, cue in numbered)


def _span(cue: Cue, point: str) -> str:
    def stamp(time: float) -> str:
        seconds, thousandths = divmod(round(time * 1000), 1000)
        return (
            f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}{point}{thousandths:03}"
        )

    return f"{stamp(cue.start)} --> {stamp(cue.end)}"


def _transcript(manifest: Manifest) -> str:
    blocks = [f"# {markdown(manifest.title)}", markdown(manifest.credit)]
    for chapter in manifest.chapters:
        blocks.append(f"## {markdown(chapter.title)}")
        for beat in chapter.beats:
            time = clock((chapter.start + beat.start) // manifest.fps)
            on_slide = "\n".join(f"- {markdown(line)}" for line in beat.lines)
            blocks += [f"### {time} {markdown(beat.headline)}", on_slide, markdown(beat.words)]
    if credits := credits_of(manifest.chapters):
        lead = PageWords(manifest).text("credits", licence=LICENCE.work)
        works = "\n".join(f"- {each.work}, <{each.address}>" for each in credits)
        blocks += ["---", f"{markdown(lead)} <{LICENCE.address}>", works]
    return "\n\n".join(block for block in blocks if block) + "\n"
