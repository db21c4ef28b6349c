"""Lessons and manifests, cut down or made awkward for the tests of what is published."""

from itertools import islice

import av
import numpy as np
from PIL import Image

from pca_scenes import catalogue
from pca_stage.script.record import Choice, Question
from pca_stage.script.words import Script

MARKUP = '#read("x") <b>& $y$ {z} --> </script>'


def all_beats_but(chapter, kept):
    """Other wordings of a kept beat's claim stay too, since a skip cuts the whole claim."""
    claims = {
        n: beat.claim or n for n, beat in Script.load(catalogue.script(chapter)).beats.items()
    }
    return [name for name in claims if claims[name] not in map(claims.get, kept)]


def brief_lesson(path, *edits, **kept):
    """A lesson file that plays only the `kept` beats of each chapter. `edits` are more lines."""
    skips = [f"{c}.beats.{beat}.skip = true" for c in kept for beat in all_beats_but(c, kept[c])]
    path.write_text("\n".join([f"chapters = {list(kept)}", "[words]", *skips, *edits]))
    return path


def with_markup(manifest):
    """The manifest with markup wherever a user's words can stand."""
    manifest.title = manifest.credit = MARKUP
    for chapter in manifest.chapters:
        chapter.title = chapter.summary = MARKUP
        for beat in chapter.beats:
            beat.headline = MARKUP
            for sentence in beat.sentences:
                sentence.text = MARKUP
        for question in chapter.questions:
            question.ask = MARKUP
            for choice in question.choices:
                choice.text = choice.why = MARKUP
        if chapter.cloud:
            chapter.cloud.axes = chapter.cloud.component_names = (MARKUP, MARKUP)
        if chapter.map:
            chapter.map.title = chapter.map.group_names[0] = chapter.map.names[0] = MARKUP
    return manifest


def without_questions(manifest):
    for chapter in manifest.chapters:
        chapter.questions = []
    return manifest


def with_questions(manifest):
    """Two after the third beat, and one with no reasons after the very last. B, C, A are right."""

    def question(number, beat, answer, explained=True):
        choices = [
            Choice(text=f"choice {number}{letter}", why=f"reason {number}{letter}" * explained)
            for letter in "abc"
        ]
        ask = f"Question {number}?"
        return Question(id=f"q{number}", after=beat.id, ask=ask, choices=choices, answer=answer)

    first, last = without_questions(manifest).chapters[0], manifest.chapters[-1]
    first.questions += [question(1, first.beats[2], 1), question(2, first.beats[2], 2)]
    last.questions += [question(3, last.beats[-1], 0, explained=False)]
    return manifest


def bare(manifest):
    """Three beats, the very last one, and no figures: a page that is quick to open."""
    first, last = manifest.chapters
    del first.beats[3:], last.beats[:-1]
    first.cloud = first.map = last.cloud = last.map = last.view = None
    return without_questions(manifest)


def finished_pictures(folder, chapter):
    """Each beat's very last frame, decoded from the start so that no seek is trusted."""
    last = {beat.end - 1 for beat in chapter.beats}
    with av.open(folder / "clips" / f"{chapter.id}.mp4") as clip:
        frames = islice(clip.decode(video=0), chapter.frames)
        return [frame.to_image() for number, frame in enumerate(frames) if number in last]


def is_same_picture(picture, other):
    """Hardly a pixel differs by more than compression and scaling explain."""
    first, second = (
        np.asarray(image.convert("L").resize((427, 240)), dtype=int) for image in (picture, other)
    )
    return (np.abs(first - second) > 40).mean() < 1e-4


def with_logo(manifest, folder):
    manifest.logo = "logo.png"
    Image.new("RGB", (300, 100), "crimson").save(folder / manifest.logo)
    return manifest
