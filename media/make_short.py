"""Remakes the README's video, media/short.mp4, and its captions.

.venv/bin/python media/make_short.py
"""

import shutil
import tempfile
from pathlib import Path

from pca_explainer import render

MEDIA = Path(__file__).parent

with tempfile.TemporaryDirectory() as folder:
    lesson = render(output=folder, short=True, quality="web", voice="kokoro:af_heart")
    for made in (lesson.video, lesson.captions):
        kept = MEDIA / f"short{made.suffix}"
        shutil.copyfile(made, kept)
        print(f"{kept}: {kept.stat().st_size / 1e6:.2f} MB")
