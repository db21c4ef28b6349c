"""A take: one chapter, filmed. The order for it, its key in the cache, and the result."""

from dataclasses import dataclass, replace
from pathlib import Path

from pydantic import BaseModel

from pca_explainer.job.cache import key_of
from pca_explainer.job.voices import Voice
from pca_explainer.manifest import digest
from pca_explainer.plan import Part
from pca_stage.record import ChapterRecord
from pca_stage.setting import VideoFormat

VIDEO, AUDIO, POSTER, FACTS = "video.mp4", "audio.mp4", "poster.png", "facts.json"
AAC_FRAME = 1024
"""Samples in each packet of sound."""


@dataclass(frozen=True)
class Order:
    part: Part
    video: VideoFormat
    voice: Voice | None
    cache_folder: Path
    folder: Path
    """Where the take's files go."""
    key: str | None
    """None for a user's own chapter, which may depend on files that we cannot see."""


class Facts(BaseModel):
    record: ChapterRecord
    frames: int
    """With the fade that follows the last beat."""
    system_fonts: str | None
    """Their fingerprint, if any were searched."""
    undrawable: list[str]


def key_for(part: Part, video: VideoFormat, voice: Voice | None) -> str | None:
    if not part.built_in:
        return None
    setting = part.setting
    files = [digest(path) for path in part.recordings]
    if isinstance(setting.font, Path):
        from pca_stage.fonts import fingerprint

        files += [digest(setting.font), fingerprint(setting.font, system=False)]
    data = setting.data.digest if setting.data else None
    return key_of("take", replace(setting, data=None), data, files, video, voice and voice.digest)


def system_fonts() -> str:
    from pca_stage.fonts import fingerprint

    return fingerprint(None, system=True)
