"""A shot is one beat, or a chapter's closing fade, filmed: the unit of work and of the cache."""

from dataclasses import dataclass
from itertools import accumulate, pairwise

from pydantic import BaseModel, TypeAdapter

from pca_stage.film.encoder import Packet
from pca_stage.script.record import Beat


class About(BaseModel):
    beat: Beat | None
    """On its own clock. None for the fade."""
    system_fonts: str | None
    """Their fingerprint, if any were searched."""
    undrawable: list[str]


class _Index(BaseModel):
    about: About
    frame_sizes: list[int]
    key_frames: list[int]
    sound_sizes: list[int]


@dataclass(frozen=True)
class Shot:
    about: About
    frames: list[Packet]
    sound: list[bytes]
    still: bytes
    """A PNG, if it may stand for its chapter; else empty."""

    def as_entry(self) -> dict[str, bytes]:
        index = _Index(
            about=self.about,
            frame_sizes=[len(frame.data) for frame in self.frames],
            key_frames=[number for number, frame in enumerate(self.frames) if frame.key],
            sound_sizes=list(map(len, self.sound)),
        )
        return {
            "index": index.model_dump_json().encode(),
            "frames": b"".join(frame.data for frame in self.frames),
            "sound": b"".join(self.sound),
            "still": self.still,
        }

    @classmethod
    def from_entry(cls, entry: dict[str, bytes]) -> "Shot":
        index = _Index.model_validate_json(entry["index"])
        pieces = enumerate(_split(entry["frames"], index.frame_sizes))
        frames = [Packet(data, number in index.key_frames) for number, data in pieces]
        return cls(index.about, frames, _split(entry["sound"], index.sound_sizes), entry["still"])


@dataclass(frozen=True)
class Excerpt:
    """A clip's file, where that is not made of shots."""

    about: About
    content: bytes
    beats: list[Beat]
    """On the clip's clock, if it is narrated."""

    def as_entry(self) -> dict[str, bytes]:
        return {"index": _OF_EXCERPT.dump_json((self.about, self.beats)), "content": self.content}

    @classmethod
    def from_entry(cls, entry: dict[str, bytes]) -> "Excerpt":
        about, beats = _OF_EXCERPT.validate_json(entry["index"])
        return cls(about, entry["content"], beats)


_OF_EXCERPT = TypeAdapter(tuple[About, list[Beat]])


def is_drawn_with_todays_fonts(about: About) -> bool:
    return not about.system_fonts or about.system_fonts == system_fonts()


def _split(whole: bytes, sizes: list[int]) -> list[bytes]:
    return [whole[start:end] for start, end in pairwise(accumulate(sizes, initial=0))]


def system_fonts() -> str:
    from pca_stage.text.fonts import fingerprint

    return fingerprint(None, system=True)
