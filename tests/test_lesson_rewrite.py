"""Changing one value of a lesson.toml, however it was typed."""

import random
from pathlib import Path

import pytest

from pca_explainer.lesson.file import content_of
from pca_explainer.lesson.rewrite import rewritten

STYLES = {
    "empty": "",
    "headers": (
        '# one\nTitle = "a # b"  # two\n\n[Data]  # three\nignore = [\n  "x", # four\n]\n'
        '[words.idea.beats.sweep]\nsay = """a\n[b]"""  # five\n[[slides]] # six\nafter = "idea"'
    ),
    "dotted": 'data.scale = true # one\nwords.idea.beats.sweep.say = "x"\nnames."A=b" = "c"\n',
    "inline": (
        'words = {idea = {beats = {Sweep = {say = "x"}}}} # one\ndata = {scale = true}\n'
        'slides = [{after = "idea"}] # two\n'
    ),
    "mixed": '[words]\nidea.title = "t"\n[words.rotation]\nbeats.turn.skip = true # one\n',
    "template": '[words.idea]\n# one\n[words.idea.beats]\n# sweep.say = "x"\n# pc1.say = "y"\n',
}
PLACES = [
    ("title",),
    ("chapters",),
    ("data", "scale"),
    ("data", "ignore"),
    ("names", "A=b"),
    ("names", "a=b"),
    ("words", "idea", "title"),
    ("words", "idea", "labels", "kept"),
    *(
        ("words", chapter, "beats", beat, key)
        for chapter, beat in (("idea", "sweep"), ("idea", "pc1"), ("rotation", "turn"))
        for key in ("say", "skip")
    ),
]
VALUES = [None, None, True, 3, ["a", 'b"'], 'é # "q" \\ \n\t\x7f {x}']


def flat(content, place=()):
    if isinstance(content, dict):
        return {p: v for key in content for p, v in flat(content[key], (*place, key)).items()}
    return {place: content}


@pytest.mark.parametrize("style", STYLES)
def test_only_the_value_changes_and_every_comment_stays(style):
    comments = [f"# {n}" for n in ("one", "two", "three", "four", "five", "six")]
    for seed in range(25):
        draw, text = random.Random(seed), STYLES[style]
        expected = flat(content_of(text, Path()))
        for _ in range(12):
            slides, item = expected.get(("slides",), []), {"after": "a", "text": draw.random()}
            place, value = draw.choice(PLACES), draw.choice(VALUES)
            if draw.random() < 0.25:
                at = draw.randint(0, len(slides))
                place, value, rest = ("slides", at), item, [item, *slides[at:]]
                if at < len(slides) and draw.random() < 0.6:
                    value, rest = None, slides[at + 1 :]
                expected["slides",] = slides[:at] + rest
            else:
                expected[place] = value
            text = rewritten(text, place, value)
            expected = {p: v for p, v in expected.items() if v not in (None, [])}
            assert {p: v for p, v in flat(content_of(text, Path())).items() if v != []} == expected
        assert [text.count(c) for c in comments] == [STYLES[style].count(c) for c in comments]


def test_a_new_key_follows_its_example_and_leaves_the_others_usable():
    text = rewritten(STYLES["template"], ("words", "idea", "beats", "sweep", "say"), "mine")
    assert text.endswith('# sweep.say = "x"\nsweep.say = "mine"\n# pc1.say = "y"\n')
