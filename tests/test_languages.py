"""The lesson in each language that has a catalogue."""

import re

import pytest
from staging import SMALL, correlated, frame, planned_chapters, play, shapes

from pca_explainer.languages import catalogue_of, offered
from pca_explainer.lesson.model import Lesson
from pca_explainer.lesson.plan import make_plan
from pca_explainer.tables.options import TableOptions
from pca_explainer.tables.read import read_memory
from pca_explainer.translating.catalogues import faults
from pca_explainer.translating.english import english_entries
from pca_explainer.voice.pronounce import pronounce
from pca_explainer.voice.voices import spoken_rules
from pca_scenes import catalogue
from pca_stage.film.check import layout_faults, shortened_texts
from pca_stage.formats import as_written, fixed
from pca_stage.script.language import use_language
from pca_stage.text.lettering import Text

TRANSLATED = offered()[1:]
ENGLISH = re.compile(r"\b(the|and|of|with|each|other|that|this|PC\d)\b", re.IGNORECASE)


def test_every_catalogue_is_complete_and_current():
    english = english_entries({})
    found = {tag: [*faults(catalogue_of(tag), english)] for tag in TRANSLATED}
    advice = "Run python -m pca_explainer.translating, and translate what it adds."
    assert found == {tag: [] for tag in TRANSLATED}, advice


@pytest.mark.parametrize("language", TRANSLATED)
@pytest.mark.parametrize("chapter", catalogue.ALL)
def test_every_chapter_fits_and_has_no_english(chapter, language):
    wrong, seen = set(), set()

    def look(stage, beat):
        found = layout_faults(stage.mobjects) + shortened_texts(stage.mobjects)
        wrong.update(f"{beat.id}: {fault.what}" for fault in found)
        seen.update(text.content for text in shapes(stage, kind=Text) if not text.is_formula)
        seen.add(beat.words)
        said = pronounce(beat.words, english=False, own=spoken_rules(language))
        assert not re.search(r"[%°=×−λσΣᵀ²√₁₂]|\d[,.]\d", said), said

    (planned,) = planned_chapters([chapter], language=language)
    play(planned, SMALL, look)
    assert wrong == set()
    record = planned.record(planned.facts)
    seen |= {*record.descriptions.values(), *(question.ask for question in record.questions)}
    assert [text for text in seen if ENGLISH.search(text)] == []


@pytest.mark.parametrize(
    ("language", "template", "filled"),
    [
        ("es", "de {pc1}, a {pc2}", "del eje mayor, al eje menor"),
        ("es", "{y} y {x}; {x} y {y}", "hierro e ingresos; ingresos y hierro"),
        ("fr", "de {pc1}, à {pc2}", "du grand axe, au petit axe"),
        ("fr", "de {x}, de {y}", "d'ingresos, de hierro"),
    ],
)
def test_a_word_joins_the_value_after_it(language, template, filled):
    values = correlated(40, 3, factors=1, noise=0.1)
    values[:, 2] = correlated(40, 1, seed=1)[:, 0]
    table = read_memory(frame(values, ["ingresos", "hierro", "peso"]), TableOptions())
    facts = planned_chapters(["rotation"], table, language=language)[0].facts
    assert facts.fill(template, facts.values).replace("’", "'") == filled


@pytest.mark.parametrize(
    ("language", "written", "said"),
    [
        ("es", "1\u202f797,125", "1797 coma 125"),
        ("es-ES", "1.797,125", "1797 coma 125"),
        ("es-MX", "1,797.125", "1797 coma 125"),
        ("fr", "1\u202f797,125", "1797 virgule 125"),
        ("fr-CA", "1\xa0797,125", "1797 virgule 125"),
    ],
)
def test_a_number_is_written_for_its_region_and_said_as_the_same_number(language, written, said):
    use_language(language)
    found = fixed(1797.125, 3), as_written(written)
    use_language("en")
    assert found == (written, 1797.125)
    assert pronounce(written, english=False, own=spoken_rules(language)) == said


def test_a_stored_spanish_lesson_keeps_its_words_and_gets_the_rest():
    words = {"rotation": {"title": "Mi giro", "beats": {"turn": {"say": "Queda {total}."}}}}
    plan = make_plan(Lesson().overridden(chapters=["rotation"], language="es", words=words))
    facts = plan.chapters[0].facts
    assert (facts.record().title, facts.sentences("turn")) == ("Mi giro", ["Queda 4,00."])
    assert facts.sentences("ask_what")[0].startswith("¿")
    assert "componentes principales" in plan.title and plan.notes == []
