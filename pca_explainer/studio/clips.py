"""A clip that the teacher asks for on a beat, made as `pca-explainer clip` makes it."""

from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field

from pca_explainer.choices import ClipKind
from pca_explainer.job.pool import WorkerPool
from pca_explainer.lesson.passage import Passage
from pca_explainer.lesson.plan import make_plan
from pca_explainer.studio.desk import Desk, reading_of

Name = Annotated[str, Field(pattern=r"^[a-z0-9_-]{0,60}$")]


class ClipWish(BaseModel):
    chapter: Name
    first: Name
    last: Name
    ending: Name
    bare: bool
    theme: str
    quality: str

    def file_for(self, desk: Desk) -> Path:
        """Beside the rendered folder, which holds only what a render lists."""
        beats = dict.fromkeys([self.first, self.last])
        name = "-".join(filter(None, [self.chapter, *beats, "bare" * self.bare, self.theme]))
        return desk.output.with_name(f"{desk.output.name}-clips") / f"{name}.{self.ending}"

    def make(self, desk: Desk, pool: WorkerPool) -> list[Path]:
        from pca_explainer.job.clip import write_clip

        passage = Passage.named(f"{self.chapter}.{self.first}", f"{self.chapter}.{self.last}")
        lesson = desk.lesson().overridden(
            chapters=[passage.chapter], theme=self.theme, quality=self.quality
        )
        path = self.file_for(desk)
        kind = ClipKind.of(path, self.bare)
        pool.first = kind.worker
        with pool:
            return write_clip(
                make_plan(lesson, reading_of(lesson)), passage, kind, path, pool, True
            )
