"""The whole job: film what the cache lacks, join it, and publish the folder."""

import tempfile
from pathlib import Path

from pca_explainer import console
from pca_explainer.files import digest
from pca_explainer.job.chapter_work import ChapterWork, Filmed
from pca_explainer.job.filming import Workshop
from pca_explainer.job.join import join
from pca_explainer.job.pool import WorkerPool
from pca_explainer.lesson.plan import ALL_SKIPPED, Plan
from pca_explainer.lesson.quiz import settle_questions
from pca_explainer.publish import shown_names
from pca_explainer.publish.captions import write_captions
from pca_explainer.publish.folder import Folder, rendered_files
from pca_explainer.publish.manifest import DataSource, Manifest
from pca_explainer.publish.pages.write import write_pages
from pca_explainer.voice.voices import Voice
from pca_math.errors import InputError

LOGO = "logo.png"


def render_lesson(plan: Plan, output: Path, pool: WorkerPool, use_cache: bool) -> Manifest:
    folder = Folder(output)
    folder.claim(rendered_files(planned.id for planned in plan.chapters) + [LOGO] * bool(plan.logo))
    with tempfile.TemporaryDirectory(prefix="pca-explainer-") as scratch:
        workshop = Workshop(plan.lesson, Path(scratch), use_cache)
        voice, kept = workshop.voice, workshop.kept
        chapters = [ChapterWork(planned, plan.video, voice, kept) for planned in plan.chapters]
        workshop.film(chapters, plan.video, pool)
    filmed = [chapter.assembled() for chapter in chapters if chapter.shots]
    if not filmed:
        raise InputError(ALL_SKIPPED)
    settle_questions(plan.chapters, [record for record, _ in filmed])
    manifest = _manifest(plan, voice, filmed)
    _publish(folder, manifest, plan, filmed)
    return manifest


def _manifest(plan: Plan, voice: Voice | None, filmed: list[Filmed]) -> Manifest:
    lesson, start = plan.lesson, 0
    for record, shots in filmed:
        record.start = start
        start += sum(len(shot.frames) for shot in shots)
    last = filmed[-1].record
    source, names = None, plan.chapters[0].setting.names
    if plan.reading:
        name = lesson.data.file.name if lesson.data.file else None
        source = DataSource(
            file_name=name,
            options=plan.reading.recipe,
            renamed=shown_names.by_position(plan.reading.dataset, names, [r for r, _ in filmed]),
            flip=[int(axis.removeprefix("pc")) - 1 for axis in lesson.axes.flip],
        )
    return Manifest(
        title=plan.title,
        language=lesson.language,
        credit=lesson.credit,
        theme=lesson.theme,
        colours=lesson.palette,
        width=plan.video.width,
        height=plan.video.height,
        fps=plan.video.fps,
        frames=last.start + last.frames,
        voice=voice.name if voice else None,
        narrated=bool(voice) or any(planned.recordings for planned in plan.chapters),
        burnt_captions=lesson.burn_captions,
        cloud=lesson.cloud,
        data=source,
        chapters=[record for record, _ in filmed],
        logo=LOGO if plan.logo else None,
        page_words=plan.labels_of("pages"),
        handout_words=plan.labels_of("handout"),
        font=plan.font_family,
        names=shown_names.of_built_in_data(names),
    )


def _publish(folder: Folder, manifest: Manifest, plan: Plan, filmed: list[Filmed]) -> None:
    with folder.staging() as staging:
        clips = staging / "clips"
        for record, shots in filmed:
            join(shots[:-1], clips / f"{record.id}.mp4", plan.video, record.title)
            (clips / f"{record.id}.png").write_bytes(next(s.still for s in shots if s.still))
        *whole, _ = (shot for _, shots in filmed for shot in shots)  # all but the last fade
        join(whole, staging / "lesson.mp4", plan.video, manifest.title, manifest.chapters)
        if plan.logo:
            (staging / LOGO).write_bytes(plan.logo)
        write_captions(manifest, staging)
        write_pages(manifest, staging)

        before = folder.manifest()
        if before and before.model_copy(update={"files": {}}) == manifest:
            same_video = before.files.get("lesson.mp4") == digest(staging / "lesson.mp4")
            manifest.files = before.files if same_video else {}  # its exports still hold
        if removed := folder.publish(manifest):
            console.note(f"Removed from the earlier render: {', '.join(removed)}", routine=True)
