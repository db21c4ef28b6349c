"""lesson.toml: what `init` writes, what a teacher may change, and what is refused."""

import re
import shutil
import sys
import wave
from pathlib import Path

import av
import numpy as np
import pytest
from conftest import DRAFT
from PIL import Image
from staging import Played, correlated, planned_chapters

from pca_explainer.lesson import file as lesson_file
from pca_explainer.lesson.plan import make_plan
from pca_explainer.lesson.scripts import built_in_script
from pca_explainer.publish.manifest import Manifest
from pca_math.errors import InputError
from pca_scenes import catalogue
from pca_stage.script.language import sentences
from pca_stage.text import fonts

STORED = Path(__file__).with_name("stored")


def saved(tmp_path, text, encoding="utf-8"):
    (tmp_path / "lesson.toml").write_text(text, encoding=encoding)
    return lesson_file.read(tmp_path / "lesson.toml")


def skipping(chapter, *kept):
    return "".join(
        f"{beat}.skip = true\n" for beat in built_in_script(chapter).beats if beat not in kept
    )


def test_init_writes_words_that_change_nothing_until_edited(cli, tmp_path):
    assert cli("init", "--all", "--tilt", 60, "--theme", "light", cwd=tmp_path).returncode == 0
    text = (tmp_path / "lesson.toml").read_text("utf-8")
    assert "# groups_separate.say = " in text and "# groups_overlap.say = " in text
    expected = [
        part.setting
        for part in planned_chapters(list(saved(tmp_path, text).chapters), tilt=60, theme="light")
    ]
    assert len(expected) == len(catalogue.ALL)
    settings, words = text.split("# The words.")
    uncommented = settings + "#" + re.sub(r"(?m)^# (?=[\w.]+ = )", "", words)
    for version in (text, uncommented):
        assert [part.setting for part in make_plan(saved(tmp_path, version)).chapters] == expected
    again = cli("init", cwd=tmp_path)
    assert again.returncode == 2 and (tmp_path / "lesson.toml").read_text("utf-8") == uncommented


def test_init_lists_only_what_plays(cli, tmp_path):
    assert cli("init", "rotation", cwd=tmp_path).returncode == 0
    text = (tmp_path / "lesson.toml").read_text("utf-8")
    (planned,) = make_plan(saved(tmp_path, text)).chapters
    assert re.findall(r"(?m)^# (\w+)\.headline = ", text) == planned.facts.played
    assert len(planned.facts.played) < len(planned.script.beats) and "words.pages" not in text


def test_a_lesson_or_a_table_needs_no_flag(cli, tmp_path):
    np.savetxt(tmp_path / "m.csv", correlated(30, 3), delimiter=",", header="a,b,c", comments="")
    saved(tmp_path, 'credit = "Mine"')
    assert cli("init", "rotation", "m.csv", "lesson.toml", "-o", "b.toml", cwd=tmp_path).stdout
    lesson = lesson_file.read(tmp_path / "b.toml")
    assert (lesson.credit, lesson.data.file) == ("Mine", tmp_path / "m.csv")
    absent = cli("render", "absent.csv", cwd=tmp_path).stderr
    assert "The lesson.toml here is not used" in absent and "Check the path" in absent


def test_a_storyboard_makes_no_folder_named_like_a_picture(cli, tmp_path):
    result = cli("storyboard", "-o", "x.svg", cwd=tmp_path)
    assert result.returncode == 2 and "x.png" in result.stderr and not any(tmp_path.iterdir())


def test_a_line_break_between_three_quotes_ends_no_sentence(tmp_path):
    text = 'chapters = ["idea"]\nwords.idea.beats.sweep.say = """One line\n\nand the next. Then."""'
    (idea,) = make_plan(saved(tmp_path, text)).chapters
    assert idea.facts.sentences("sweep") == ["One line and the next.", "Then."]


def test_init_keeps_the_data_and_earlier_edits(cli, tmp_path):
    np.savetxt(
        tmp_path / "my data.csv", correlated(30, 4), delimiter=",", header="a,b,c,d", comments=""
    )
    saved(tmp_path, '[names]\n"a" = "A\'s \\"size\\""\n[words.limits.beats]\ncurve.say = "Mine."')
    options = ("--data", "my data.csv", "--ignore", "d", "--no-scale", "--lesson", "lesson.toml")
    assert cli("init", *options, "-o", "course/one.toml", cwd=tmp_path).returncode == 0
    lesson = lesson_file.read(tmp_path / "course" / "one.toml")
    data = make_plan(lesson).reading.dataset
    assert (data.features, data.standardise) == (("a", "b", "c"), False)
    assert lesson.names == {"a": 'A\'s "size"'}
    assert lesson.words["limits"].beats["curve"].say == "Mine."


def test_a_teacher_rewords_reorders_and_translates(tmp_path):
    lesson = saved(
        tmp_path,
        """
        Chapters = ["Projection", "idea"]
        credit = "Dr <b>#X"
        [names]
        Setosa = "Borsten-Iris"
        [words.common.labels]
        in_view = "Sichtbare Varianz"
        [words.projection]
        title = "Projektion"
        beats.flowers.say = "Am Ende sind es {held}. {{held}} bleibt."
        beats.sculpture.say = ""
        beats.readout.pause = 20
        """,
        encoding="utf-8-sig",
    )
    first, second = make_plan(lesson).chapters
    played = Played(first)
    assert (first.id, second.id) == ("projection", "idea")
    assert played.beats["flowers"].words == "Am Ende sind es 97.77%. {held} bleibt."
    assert played.beats["sculpture"].sentences == []
    assert played.beats["readout"].end - played.beats["readout"].motion_end > 20 * 30
    shown = {*played.shown["readout"], *played.shown["reveal"]}
    assert {"PROJEKTION", "Sichtbare Varianz", "Borsten-Iris", "Dr <b>#X"} <= shown


def test_abbreviations_end_no_sentence():
    parts = [
        "Dr. Lee has U.S. data, see Fig. 2.",
        "Call it C.",
        "{x} too.",
    ]
    assert sentences(" ".join(parts)) == parts


def test_faint_colours_are_noted(tmp_path):
    plan = make_plan(saved(tmp_path, 'colours.background = "#ffffff"'))
    assert "Hard to see on the background: ink" in plan.notes[0]


def test_an_answer_of_true_is_a_text_and_no_place(tmp_path):
    text = '[[questions]]\nafter = "idea"\nask = "?"\nchoices = ["False", "True"]\nanswer = true'
    (idea,) = make_plan(saved(tmp_path, text).overridden(chapters=["idea"])).chapters
    assert idea.questions["own-1"].answer == 1


@pytest.mark.skipif(sys.platform == "win32", reason="There, any ~name has a home.")
def test_a_file_name_may_start_with_a_tilde(tmp_path):
    assert saved(tmp_path, 'logo = "~crest.png"').logo == tmp_path / "~crest.png"


def test_flags_override_the_file(tmp_path):
    lesson = saved(tmp_path, 'theme = "Light"\n[cloud]\ntilt = 20\nshare = 0.8').overridden(tilt=50)
    assert (lesson.theme, lesson.cloud.tilt, lesson.cloud.share) == ("light", 50, 0.8)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('\ntheem = "dark"', r"line 2: theem: .*'theme'"),
        ("[cloud]\ntilt = 20\ntlit = 3", r"line 3: cloud.tlit: .*'tilt'"),
        ("[cloud]\n\ntilt = 90", r"line 3: cloud.tilt: .*from 10 to 80"),
        ('[cloud]\ntheme = "dark"', "belongs at the top"),
        ('chapters = [\n"idea",\n"rotaton"]', r"line 1: chapters: .*'rotation'"),
        ('chapters = ["mine.py"]', "no chapter 'mine.py'"),
        ('[words.ideas]\ntitle = "x"', r"line 1: words.ideas: .*'idea'"),
        ('[words.idea.beats]\n# swep\nswep.say = "x"', r"line 3: words.idea.beats.swep: .*'sweep'"),
        ('[words.idea.beats]\nsweep.sey = "x"', r"line 2: .*'say'"),
        ('[words.idea.labels]\nkep = "x"', r"line 2: .*'kept'"),
        ('[words.idea.beats]\npc1.say = "{shar}"', r"line 2: .*\{shar\}.*'share'"),
        ('[words.idea.beats]\npc1.say = "{share.__class__}"', "plain name"),
        ("[words.idea.beats]\npc1.pause = -1", "line 2: .*greater than or equal to 0"),
        ("[words.intro]\ntitle = 3", "line 2: words.intro.title: "),
        ('\n[[slides]]\nheadline = "x"', "line 2: slides.0: it needs the key 'after'"),
        ("[data]\ncolumns = 1.5", "line 2: data.columns: "),
        ('[axes]\nflip = "pc2"', "line 2: axes.flip: .*square brackets"),
        ('[colours]\npc1 = "gold"', r"line 2: .*#1673b1"),
        ('[colours]\npoint = "#112233"', "'points'"),
        ("title = “Mine”", "line 1.*straight quotes"),
        ("[words.idea.beats]\nsweep.skip = True", "line 2.*Write true, in small letters"),
        ('[words.idea.beats]\nsweep.say = "One.\nTwo."', "line 2.*three quotes"),
        ('title = "a"\ntitle = "b"', "only once"),
        ('[words.idea]\nsweep.say = "x"', r"line 2: .*belongs under \[words.idea.beats\]"),
        ("[words.idea.labels]\nsweep.skip = true", r"belongs under \[words.idea.beats\]"),
        ("[words.limits.beats]\nask_drop.skip = true", r"under \[words.rotation.beats\]"),
        ('[words.idea.beats]\ntheme = "light"', "line 2: .*belongs at the top"),
        ('[[slides]]\nafter = "idea"\ncredit = "x"', "line 3: .*belongs at the top"),
        ("[cloud]\ntranspose = true", r"belongs under \[data\]"),
        ('```toml\ntitle = "a"\n```', "Remove the lines of ```"),
        ('title =\xa0"a"', "no-break space"),
        ("format = 99", "newer pca-explainer"),
    ],
)
def test_mistakes_are_placed_and_mended(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        saved(tmp_path, text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('font = "No Such Sans"', "No font named"),
        ('font = "absent.ttf"', "absent.ttf"),
        ('names.setossa = "x"', "no such name. Did you mean 'setosa'"),
        ('[words.idea.beats]\ncloud.audio = "absent.wav"', "no file .*absent.wav"),
        ("data.show_names = true", "--show-names describes a table"),
    ],
)
def test_missing_things_are_named(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        make_plan(saved(tmp_path, text))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('language = "de"', "speaks English"),
        ('voice = "none"\n[words.idea.beats]\ncloud.audio = "lesson.toml"', "no sound"),
    ],
)
def test_a_voice_or_recording_that_cannot_serve_is_named(cli, tmp_path, text, message):
    saved(tmp_path, text)
    result = cli(
        "render", "idea", "--lesson", "lesson.toml", "-q", "draft", "--jobs", 1, cwd=tmp_path
    )
    assert result.returncode == 2 and re.search(message, result.stderr)


def test_a_recording_colours_a_font_and_burnt_captions(cli, tmp_path):
    def record(seconds):
        with wave.open(str(tmp_path / "mine.wav"), "wb") as file:
            file.setparams((2, 2, 44100, 0, "NONE", ""))
            tone = 900 * np.sin(np.arange(44100 * seconds) * 0.06)
            file.writeframes(np.repeat(tone, 2).astype("<i2").tobytes())

    def render():
        options = (*DRAFT, "--burn-captions", "--jobs", 1, "-o", out)
        result = cli("render", "--lesson", tmp_path / "lesson.toml", *options)
        assert result.returncode == 0, result.stderr
        return Manifest.load(out).chapters[0].beats[0]

    out = tmp_path / "out"
    shutil.copy(fonts.FOLDER / "Inter-Bold.otf", tmp_path / "mine.otf")
    saved(
        tmp_path,
        'chapters = ["rotation"]\nfps = 5\nfont = "mine.otf"\ncolours.background = "#204060"\n'
        '[words.rotation.beats]\ncloud.audio = "mine.wav"\n'
        + skipping("rotation", "cloud", "pair", "axes"),
    )
    record(9)
    beat = render()
    start = beat.sentences[0].start
    assert 9 < beat.end / 5 - start < 10 and beat.sentences[-1].end == pytest.approx(
        start + 9, abs=0.05
    )
    with av.open(out / "lesson.mp4") as video:
        sound = np.concatenate([frame.to_ndarray()[0] for frame in video.decode(audio=0)])
    assert sound[5 * 32_000 : 12 * 32_000].std() == pytest.approx(0.1, rel=0.1)
    assert np.abs(sound[13 * 32_000 :]).max() < 0.01
    with av.open(out / "lesson.mp4") as video:
        strips = [frame.to_ndarray(format="rgb24")[424:] for frame in video.decode(video=0)]
    assert strips[25].max() > 200 and np.abs(strips[25] - strips[55].astype(int)).max() > 100
    assert np.abs(strips[beat.end - 1].astype(int) - (0x20, 0x40, 0x60)).max() < 8
    record(4)
    assert render().end < beat.end - 5


def test_the_manuals_examples_play(tmp_path):
    manual = (Path(__file__).parents[1] / "docs" / "lesson-file.md").read_text(encoding="utf-8")
    examples = re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)
    assert len(examples) == 4
    for name in ("crest.png", "photo.jpg"):
        Image.new("RGB", (60, 40)).save(tmp_path / name)
    (tmp_path / "drop.wav").touch()
    played = []
    for example in examples:
        plan = make_plan(saved(tmp_path, example).overridden(chapters=["rotation"]))
        played.append(Played(plan.chapters[0]))
        assert played[-1].faults == []
    cut, added, asked, translated = played
    assert "arrows" not in cut.beats and "Try it yourself" in added.shown["slide-1"]
    own = next(question for question in asked.record.questions if question.id == "own-1")
    assert (own.after, own.choices[own.answer].text) == ("turn", "The covariance")
    assert [s.text[-5:] for s in translated.beats["turn"].sentences] == ["4,00."]


def test_files_stored_by_the_first_release_still_open():
    """Never edit these two files: add new ones beside them when a format changes."""
    lesson = lesson_file.read(STORED / "format-1" / "lesson.toml")
    assert lesson.words["rotation"].beats["turn"].say.startswith("The whole cloud turns")
    assert len(make_plan(lesson).chapters) == 12
    manifest = Manifest.load(STORED / "format-1")
    assert [chapter.id for chapter in manifest.chapters] == ["rotation", "projection"]
    assert len(manifest.chapters[1].map.points) == 150


def test_files_stored_in_format_2_still_open():
    lesson = lesson_file.read(STORED / "format-2" / "lesson.toml")
    assert lesson.words["rotation"].beats["arrows"].skip and lesson.slides and lesson.questions
    assert len(make_plan(lesson).chapters) == 17
    manifest = Manifest.load(STORED / "format-2")
    assert manifest.names == {"setosa": "bristle-pointed"}
    assert all(chapter.questions for chapter in manifest.chapters)
