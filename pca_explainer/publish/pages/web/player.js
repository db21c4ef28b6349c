// The player, and the chapter links and transcript that steer it.

// Safari throws when the history changes too often.
const REMEMBER_AFTER_MS = 400;
// A seek may land a hair, in seconds, before the time that was asked for.
const SEEK_SLACK = 0.05;

const timeOf = (timed) => Number(timed.dataset.time);

/** The moment in a link that ends #t=343 or #t=5:43, if this is one. */
function linkedMoment() {
  const parts = location.hash.match(/^#t=(\d+(?::\d+)*(?:\.\d+)?)s?$/)?.[1].split(":");
  return (
    parts &&
    Math.min(
      lesson.seconds,
      parts.reduce((sum, part) => 60 * sum + Number(part), 0),
    )
  );
}

/** Opens at the history's moment, a link's, or else at `resumeAt`. Returns its reel. */
function startPlayer(video, resumeAt, keepPlace) {
  addCaptions(video).mode = lesson.burntCaptions ? "disabled" : "showing";
  const reel = new Reel(video, { onTrouble: (...phrase) => say(find("#trouble"), ...phrase) });
  const chapters = findAll(".posters [data-time]");
  const linkedChapter = () => chapters.find((chapter) => chapter.hash === location.hash);
  const linkedTime = () => (linkedChapter() ? timeOf(linkedChapter()) : linkedMoment());
  const reached = (timed) => timeOf(timed) <= reel.time + SEEK_SLACK;
  const currentChapter = () => chapters.findLast(reached) ?? chapters[0];
  const follow = startTranscript((time) => watchFrom(time, true), reached);
  let remembering = null;

  function watchFrom(time, playing) {
    video.scrollIntoView({ block: "nearest" });
    reel.cue(time, playing);
    show(true);
  }

  function show(jumped) {
    const chapter = currentChapter();
    markCurrent(chapters, chapter);
    follow(jumped);
    // A seek removes the real poster, and a chapter's first frame is empty.
    const atItsStart = video.paused && Math.abs(timeOf(chapter) - reel.time) < 0.01;
    video.classList.toggle("as-poster", atItsStart);
    if (atItsStart) video.style.setProperty("--poster", `url("${find("img", chapter).src}")`);
    remembering ??= setTimeout(remember, REMEMBER_AFTER_MS);
  }

  /** The history keeps the moment, for a reload or a return from another page. */
  function remember() {
    remembering = null;
    // The address never names a place that the video has left.
    const hasLeft = Math.abs(linkedMoment() - reel.time) > 1;
    const address = hasLeft
      ? location.href.split("#")[0]
      : linkedChapter() && currentChapter().hash;
    history.replaceState({ time: reel.time }, "", address);
    keepPlace(video.ended ? 0 : reel.time);
  }

  for (const chapter of chapters) {
    chapter.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      video.focus({ preventScroll: true });
      watchFrom(timeOf(chapter), true);
      history.replaceState({ time: reel.time }, "", chapter.hash);
    });
  }
  for (const type of ["timeupdate", "play", "seeking"]) {
    video.addEventListener(type, () => show(type === "seeking"));
  }

  // At once, since a question stops the video and a reload must find it.
  video.addEventListener("pause", remember);

  // Only a link that is followed afresh has no state. Back and Forward leave the video alone.
  function followLink() {
    if (!history.state && linkedTime() !== undefined) watchFrom(linkedTime(), !video.paused);
    remember();
  }
  addEventListener("hashchange", followLink);
  const moment = history.state?.time || (linkedTime() === undefined && resumeAt);
  if (moment) {
    reel.cue(moment, false);
    show(true);
  } else followLink();
  return reel;
}

/** Browsers refuse a <track> file on file://, so the cues are added by hand. */
function addCaptions(video) {
  const track = video.addTextTrack("captions", text("captions"), lesson.language);
  for (const [start, end, caption] of lesson.captions) {
    // WebVTT reads a cue's text as markup.
    track.addCue(new VTTCue(start, end, caption.replaceAll("&", "&amp;").replaceAll("<", "&lt;")));
  }
  return track;
}
