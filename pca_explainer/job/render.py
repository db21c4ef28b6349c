"""The whole job: film what the cache lacks, join it, and publish the folder."""

import shutil
import tempfile
from pathlib import Path

from pca_explainer import console
from pca_explainer.folder import Folder, rendered_files
from pca_explainer.job import cache, take
from pca_explainer.job.dispatch import dispatch
from pca_explainer.job.join import Reel, join
from pca_explainer.job.voices import Voice, find_voice
from pca_explainer.job.workers import Crew
from pca_explainer.manifest import CloudRecipe, DataSource, Manifest, digest
from pca_explainer.plan import Plan
from pca_explainer.publish.captions import write_captions
from pca_explainer.publish.pages import write_pages


def render_lesson(plan: Plan, output: Path, crew: Crew, use_cache: bool) -> Manifest:
    folder = Folder(output)
    folder.claim(rendered_files(part.id for part in plan.parts))
    voice = find_voice(plan.lesson.voice, plan.lesson.language)
    with tempfile.TemporaryDirectory(prefix="pca-explainer-") as scratch:
        store = cache.Cache((cache.home() if use_cache else Path(scratch)) / "entries")
        orders = [
            take.Order(
                part,
                plan.video,
                voice,
                store.folder,
                Path(scratch) / str(number),
                take.key_for(part, plan.video, voice) if use_cache else None,
            )
            for number, part in enumerate(plan.parts)
        ]
        missing = [order for order in orders if not _restored(order, store)]
        if len(missing) < len(orders):
            console.note(f"Reusing {len(orders) - len(missing)} of {len(orders)} chapters.")
        steps = ["speak", "film"] if voice else ["film"]
        dispatch("Rendering", steps, missing, [order.part.weight for order in missing], crew)
        store.prune()
        facts = [_facts(order.folder.joinpath(take.FACTS).read_bytes()) for order in orders]
        for text in sorted({text for fact in facts for text in fact.undrawable})[:1]:
            console.note(f"No installed font can draw all of '{text}'. Install one, such as Noto.")
        manifest = _manifest(plan, voice, facts)
        _publish(folder, manifest, [order.folder for order in orders])
    return manifest


def _facts(content: bytes) -> take.Facts:
    return take.Facts.model_validate_json(content)


def _restored(order: take.Order, store: cache.Cache) -> bool:
    order.folder.mkdir()
    entry = store.get(order.key) if order.key else None
    if entry is None:
        return False
    fonts = _facts(entry[take.FACTS]).system_fonts
    if fonts and fonts != take.system_fonts():
        return False
    for name, content in entry.items():
        (order.folder / name).write_bytes(content)
    return True


def _manifest(plan: Plan, voice: Voice | None, facts: list[take.Facts]) -> Manifest:
    lesson, start = plan.lesson, 0
    for fact in facts:
        fact.record.start = start
        start += fact.frames
    last = facts[-1].record
    source = None
    if plan.reading:
        name = lesson.data.file.name if lesson.data.file else None
        source = DataSource(file_name=name, options=plan.reading.recipe)
    return Manifest(
        title=plan.title,
        language=lesson.language,
        credit=lesson.credit,
        theme=lesson.theme,
        colours=lesson.palette,
        **plan.video._asdict(),
        frames=last.start + last.frames,
        voice=voice.model.stem if voice else None,
        narrated=bool(voice) or any(part.recordings for part in plan.parts),
        burnt_captions=lesson.burn_captions,
        cloud=CloudRecipe(**lesson.cloud.model_dump()),
        data=source,
        chapters=[fact.record for fact in facts],
    )


def _publish(folder: Folder, manifest: Manifest, takes: list[Path]) -> None:
    ends = [chapter.start for chapter in manifest.chapters[1:]] + [manifest.frames]
    with folder.staging() as staging:
        reels = []
        for chapter, source, end in zip(manifest.chapters, takes, ends, strict=True):
            clip = Reel(source, chapter.frames, chapter.title)
            join([clip], staging / "clips" / f"{chapter.id}.mp4", manifest.fps, chapter.title)
            shutil.copyfile(source / take.POSTER, staging / "clips" / f"{chapter.id}.png")
            reels.append(clip._replace(frames=end - chapter.start))
        join(reels, staging / "lesson.mp4", manifest.fps, manifest.title)
        write_captions(manifest, staging)
        write_pages(manifest, staging)

        before = folder.manifest()
        if before and before.model_copy(update={"files": {}}) == manifest:
            same_video = before.files.get("lesson.mp4") == digest(staging / "lesson.mp4")
            manifest.files = before.files if same_video else {}  # its exports still hold
        if removed := folder.publish(manifest):
            console.note(f"Removed from the earlier render: {', '.join(removed)}")
