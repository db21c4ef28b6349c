"""Whose data a lesson shows."""

from collections.abc import Iterable

from pca_data.credits import CREDITS, Credit
from pca_scenes.catalogue import COURSE
from pca_stage.script.record import ChapterRecord


def credits_of(chapters: Iterable[ChapterRecord]) -> list[Credit]:
    places = [COURSE[each.id] for each in chapters if each.id in COURSE and not each.own_data]
    return list(dict.fromkeys(CREDITS[name] for place in places for name in place.credits))
