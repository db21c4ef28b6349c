"""The Python API, and the examples in its manual."""

import base64
import re
import subprocess
import sys
from pathlib import Path

import av
import manim
import numpy as np
import pandas as pd
import pytest
from PIL import Image
from staging import correlated

from pca_explainer import InputError, render
from pca_explainer.publish.manifest import Manifest

QUICK = {"quality": "draft", "voice": "none", "fps": 5, "jobs": 1}
MANUAL = Path(__file__).parents[1] / "docs" / "python.md"


def test_an_array_a_frame_and_a_file_give_the_same_lesson(tmp_path):
    before = dict(manim.config)
    values = correlated(30, 3).round(3)
    table = pd.DataFrame(values, columns=[*"pqr"]).assign(kind=["a", "b"] * 15)
    table.to_csv(file := tmp_path / "Your data.csv", index=False)
    quick = QUICK | {"chapters": ["components"], "short": True}
    results = [
        render(
            values, labels=table.kind, features=[*"pqr"], scale=True, output=tmp_path / "a", **quick
        ),
        render(table.assign(extra=1.5 * table.p), ignore="extra", output=tmp_path / "b", **quick),
        render(file, output=tmp_path / "c", **quick),
    ]
    first, second, third = (result.manifest.chapters[0].map.points for result in results)
    assert first == second == third and len(first) == 30
    result = results[0]
    paths = [result.video, result.captions, result.transcript, result.page, result.slides]
    assert all(path.is_file() for path in [*paths, result.clips["components"]])
    embedded = re.search(r'src="data:video/mp4;base64,([^"]+)"', result._repr_html_())
    assert base64.b64decode(embedded[1]) == result.video.read_bytes()
    assert str(dict(manim.config)) == str(before)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"them": "light"}, "'theme'"),
        ({"tilt": 3}, "from 10 to 80"),
        ({"labels": ["a"]}, "data in memory"),
        ({"data": correlated(9, 3), "labels": ["a"]}, "9"),
        ({"chapters": ["absent.py"]}, "no chapter file"),
    ],
)
def test_wrong_arguments_are_explained(tmp_path, arguments, message):
    with pytest.raises(InputError, match=message):
        render(output=tmp_path, **arguments)


def test_the_manuals_own_chapter_renders_from_an_unguarded_script(tmp_path):
    blocks = re.findall(r"```\w+\n# (\w+\.\w+)\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
    assert [name for name, _ in blocks] == ["spin.py", "spin.toml", "make_lesson.py"]
    for name, code in blocks:
        quicker = code.replace('voice="none"', 'voice="none", fps=5, jobs=1, short=True')
        (tmp_path / name).write_text(quicker, "utf-8")
    subprocess.run([sys.executable, "make_lesson.py"], cwd=tmp_path, check=True)
    spin, rotation = Manifest.load(tmp_path / "my-lesson").chapters
    assert (spin.id, rotation.id) == ("spin", "rotation")
    assert "4.00" in spin.beats[-1].words

    alone = render(chapters=[tmp_path / "spin.py"], output=tmp_path / "alone", **QUICK)
    with av.open(alone.video) as video:
        *earlier, last = video.decode(video=0)
    assert len(earlier) + 1 == alone.manifest.frames
    with Image.open(alone.clips["spin"].with_suffix(".png")) as poster:  # its last picture
        assert np.abs(last.to_ndarray(format="rgb24") - np.array(poster, float)).mean() < 2.5
        assert np.std(poster) > 10
