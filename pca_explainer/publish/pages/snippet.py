"""The HTML that puts one clip in a course system or a Markdown page."""

from base64 import b64encode
from urllib.parse import quote

from pca_data.credits import LICENCE
from pca_explainer.publish.captions import chapter_vtt
from pca_explainer.publish.credits import credits_of
from pca_explainer.publish.manifest import Manifest
from pca_explainer.publish.markup import literal
from pca_explainer.publish.pages.words import PageWords
from pca_stage.script.record import ChapterRecord

ADDRESS, CAPTIONS = "{address}", "{captions}"
"""What the page fills in. No user's text has braces left to be taken for either."""


def snippet_parts(manifest: Manifest, chapter: ChapterRecord, words: PageWords) -> dict[str, str]:
    """With the two addresses that the captions can have."""
    return {
        "html": snippet(manifest, chapter, words),
        "captionFile": f"{ADDRESS}clips/{quote(chapter.id)}.vtt",
        "captionData": f"data:text/vtt;base64,{b64encode(chapter_vtt(chapter).encode()).decode()}",
    }


def snippet(manifest: Manifest, chapter: ChapterRecord, words: PageWords) -> str:
    """Needs no script, style or charset. A blank or indented line would end Markdown's block."""
    clip = f"{ADDRESS}clips/{quote(chapter.id)}"
    title, language = literal(chapter.title), literal(manifest.language)
    label, heading = (literal(words.text(name)) for name in ("captions", "snippet_transcript"))
    shown = "" if manifest.burnt_captions else " default"
    texts = [text for beat in chapter.beats for text in (*beat.lines, beat.words)]
    credit = words.text("credits", licence=LICENCE.work)
    lines = [
        "<div>",
        # The class keeps off Moodle's media filter, which reads this width as 100 pixels.
        f'<video class="nomediaplugin" controls playsinline width="100%" title="{title}"'
        f' poster="{clip}.png">',
        f'<source src="{clip}.mp4" type="video/mp4">',
        f'<track src="{CAPTIONS}" kind="captions" srclang="{language}" label="{label}"{shown}>',
        "</video>",
        "<details>",
        f'<summary>{heading} <span lang="{language}">{title}</span></summary>',
        *(f'<p lang="{language}">{literal(text)}</p>' for text in texts if text),
        *(f"<p>{literal(credit)} {literal(', '.join(each))}</p>" for each in credits_of([chapter])),
        "</details>",
        "</div>",
    ]
    return "\n".join(lines).encode("ascii", "xmlcharrefreplace").decode()
