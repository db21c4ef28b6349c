"""Remakes the README's animation and the gallery from a render of every chapter.

./run render --all --voice none && .venv/bin/python media/make_pictures.py
"""

import sys
from pathlib import Path

from PIL import Image

from pca_explainer import clip
from pca_explainer.publish.manifest import Manifest
from pca_scenes.catalogue import CORE

MEDIA = Path(__file__).parent
STUDIO = MEDIA.parent / "pca_explainer" / "studio" / "web"

folder = Path(sys.argv[1]) if sys.argv[1:] else MEDIA / "lesson"
manifest = Manifest.load(folder)
page = [
    "# Gallery",
    "These are the chapters, in the order that they are taught. A star marks those of the core\n"
    "lesson. The studio shows their titles, and commands use the ids in brackets.",
]
for chapter in manifest.chapters:
    page += [
        f"## {chapter.title} (`{chapter.id}`){' ★' * (chapter.id in CORE)}",
        chapter.summary,
        f"![{chapter.title}](../media/gallery/{chapter.id}.png)",
    ]
    with Image.open(folder / "clips" / f"{chapter.id}.png") as poster:
        small = poster.resize((960, 540), Image.Resampling.LANCZOS)
    thumbnail = small.resize((640, 360), Image.Resampling.LANCZOS)
    thumbnail.save(STUDIO / f"poster-{chapter.id}.webp", quality=80)
    small = small.quantize(255, Image.Quantize.FASTOCTREE)
    small.save(MEDIA / "gallery" / f"{chapter.id}.png", optimize=True)
(MEDIA.parent / "docs" / "gallery.md").write_text("\n\n".join(page) + "\n", encoding="utf-8")

clip("rotation.turn", "rotation.drop", output=MEDIA / "rotation.gif", short=True, voice="none")
