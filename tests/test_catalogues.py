"""How a catalogue is kept and used, on a small German one that the tests make."""

import subprocess
import sys

import pytest
from staging import correlated, frame, planned_chapters

from pca_explainer import languages
from pca_explainer.job.chapter_work import common_key
from pca_explainer.languages.translation import JOINS, NAMES, NO_RULES, _read
from pca_explainer.lesson.file import read
from pca_explainer.lesson.model import Lesson
from pca_explainer.lesson.plan import make_plan
from pca_explainer.lesson.scripts import built_in_script
from pca_explainer.lesson.template import write_lesson
from pca_explainer.tables.options import TableOptions
from pca_explainer.tables.read import read_memory
from pca_explainer.translating import catalogues
from pca_explainer.translating.english import english_entries
from pca_stage.script.language import sentences, use_language
from pca_stage.script.words import fill

ROTATION = built_in_script("rotation")
TURN, STUBS, ASK = (ROTATION.beats[name].say for name in ("turn", "stubs", "ask_what"))


@pytest.fixture(scope="module")
def english():
    return english_entries({})


@pytest.fixture
def german(english, tmp_path, monkeypatch):
    """Saves these translations, by context and English, as de.po."""
    monkeypatch.setattr(languages, "FOLDER", tmp_path)

    def save(translations):
        catalogue = catalogues.Catalog("de", fuzzy=False)
        for (context, text), translated in translations.items():
            assert english.get(text, context)
            catalogue.add(text, translated, context=context)
        catalogues.write(tmp_path / "de.po", catalogue)
        _read.cache_clear()
        return tmp_path / "de.po"

    return save


def rotation(**options):
    return planned_chapters(["rotation"], language="de", **options)[0]


def test_one_file_adds_a_language_and_a_teachers_words_still_win(german):
    german({("rotation", TURN): "{pc1} liegt flach: {total}.", ("rotation", ASK): "Was nun?"})
    assert languages.offered() == ["en", "de"]
    words = {"rotation": {"beats": {"ask_what": {"say": "Meine Worte."}}}}
    plan = make_plan(Lesson().overridden(chapters=["rotation"], language="de-AT", words=words))
    facts = plan.chapters[0].facts
    assert facts.sentences("turn") == ["PC1 liegt flach: 4,00."]
    assert facts.sentences("ask_what") == ["Meine Worte."]
    assert facts.sentences("drop")[0].startswith("Give up")


def test_a_changed_sentence_is_stale_and_is_not_used(german, english):
    path = german({("rotation", TURN): "{pc1} liegt flach: {total}."})
    path.write_text(path.read_text("utf-8").replace("Now turn", "Turn"), "utf-8")
    assert any("no longer says 'Turn the" in f for f in catalogues.faults(path, english))

    small = catalogues.Catalog()
    small[TURN] = english.get(TURN, "rotation")
    catalogues.update(path, small)
    stale = "rotation.beats.turn.say is stale: its English has changed."
    assert [*catalogues.faults(path, small)] == [stale]
    assert "liegt flach" in path.read_text("utf-8")
    assert rotation().facts.sentences("turn")[0].startswith("Now turn")


@pytest.mark.parametrize(
    ("entry", "text", "fault"),
    [
        (("rotation", TURN), "", "turn.say is missing"),
        (("rotation", TURN), "{pc1} liegt flach.", "turn.say has the placeholders ['pc1']"),
        (("rotation", TURN), "{pc1}: {summe}.", "and needs ['pc1', 'total']"),
        (("rotation", STUBS), "Das Residuum.", "stubs.say needs the same {step}"),
        (("rotation", ASK), "Nun denn.", "ask_what.say must end in a question"),
        ((JOINS, NO_RULES), "(von => vom", "has a rule that cannot be used"),
    ],
)
def test_a_wrong_entry_is_found(german, english, entry, text, fault):
    assert any(fault in found for found in catalogues.faults(german({entry: text}), english))


def test_only_our_own_names_are_translated(german):
    german({(NAMES, "alcohol"): "Alkohol", (NAMES, "ash"): "Asche", (NAMES, "other"): "andere"})
    (wine,) = planned_chapters(["findings"], language="de", names={"ash": "Glührückstand"})
    assert wine.facts.data.features[:3] == ("Alkohol", "malic acid", "Glührückstand")
    kinds = ["oak"] * 14 + ["elm"] * 14 + ["fir", "yew"]
    table = frame(correlated(30, 3), ["alcohol", "ash", "sugar"], kind=kinds)
    (own,) = planned_chapters(["findings"], read_memory(table, TableOptions()), language="de")
    assert own.facts.data.features == ("alcohol", "ash", "sugar")
    assert sorted(own.facts.data.group_names) == ["andere", "elm", "oak"]
    assert len(own.facts.colours.outlined) == 2


@pytest.mark.parametrize(
    "entry", [(NAMES, "ash"), (JOINS, NO_RULES), ("common.labels.total", "Total")]
)
def test_a_changed_translation_is_filmed_again(german, entry):
    keys = set()
    for text in ("eins => zwei", "drei => vier"):
        german({entry: text})
        keys.add(common_key(rotation()))
    assert len(keys) == 2


def test_a_new_lesson_file_shows_the_translation_and_follows_its_language(german, tmp_path):
    title = ("common.labels.lesson", "Principal component analysis")
    german({("rotation", ASK): "Was nun?", title: "Hauptkomponentenanalyse"})
    path = tmp_path / "lesson.toml"
    write_lesson(path, make_plan(Lesson(chapters=("rotation",), language="de")), False)
    assert '# ask_what.say = "Was nun?"' in path.read_text("utf-8")
    assert make_plan(read(path).overridden(language="en")).title == title[1]
    assert make_plan(Lesson(title=title[1], language="de")).title == "Hauptkomponentenanalyse"


@pytest.mark.parametrize(
    ("language", "forms", "chosen"),
    [
        ("en", "a|b", {"0": "b", "1": "a", "2": "b", "1,001": "b"}),
        ("es", "a|b", {"0": "b", "1": "a", "1.000.000": "b"}),
        ("fr", "a|b", {"0": "a", "1": "a", "2": "b", "1\u202f001": "b", "…": "b"}),
        ("pl", "a|b|c", {"1": "a", "3": "b", "5": "c", "22": "b"}),
    ],
)
def test_a_count_chooses_its_form(language, forms, chosen):
    use_language(language)
    assert {n: fill(f"{{n:{forms}}}", {"n": n}) for n in chosen} == chosen
    use_language("en")


def test_a_choice_of_forms_and_a_no_break_space_leave_sentences_whole():
    parts = ["Il en reste {n} {n:autre|autres}.", "{x} compte-t-elle\xa0?", "Oui\xa0: {x}."]
    assert sentences(" ".join(parts), "fr") == parts
    assert fill(parts[2], {"x": "3\xa0%"}) == "Oui\xa0: 3\xa0%."


def test_an_english_lesson_reads_no_catalogue():
    code = (
        "import sys; from pca_explainer.lesson.plan import Lesson, make_plan;"
        "make_plan(Lesson()); sys.exit('babel.messages' in sys.modules)"
    )
    subprocess.run([sys.executable, "-P", "-c", code], check=True)
