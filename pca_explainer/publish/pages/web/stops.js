// Stops the video at a question, and lets it go on. Only playing into one stops it: no seek does.

// Stop this far, in seconds of playing, before the next beat: a pause takes time to act.
const STOP_AHEAD = 0.1;
// How near a time must be to a question's frame, in seconds, to be on it.
const ON_FRAME = 0.05;

/** `view` shows a question or the summary, or hides them, and is given the student's moves. */
function startStops(video, reel, progress, makeView) {
  const { questions } = lesson;
  const view = makeView({ choose, replay, proceed, lead, nextAfter });
  /** Where the view's picture is, while it shows. */
  let restingAt = null;
  /** The question to come back to after its passage, even if it is answered. */
  let replayed = null;
  /** Set while the student goes through the questions that pass this test, to the summary. */
  let route = null;
  let before = null;
  let wasFullScreen = false;
  let nextFrame;

  const isOn = (time) => Math.abs(time - reel.time) < ON_FRAME;

  function check() {
    cancelAnimationFrame(nextFrame);
    if (video.paused && !video.ended) return;
    nextFrame = video.ended ? null : requestAnimationFrame(check);
    if (reel.busy) return;
    const [from, to] = [before ?? reel.time, reel.time];
    before = to;
    const ahead = STOP_AHEAD * Math.max(video.playbackRate, 1);
    const passed = questions.filter(({ at }) => from < at - ON_FRAME && at - ahead <= to);
    const wanted = (each) =>
      replayed ? each === replayed : progress.stops && progress.isOpen(each);
    const due = passed.find(wanted);
    if (due) visit(due);
  }

  async function visit(question) {
    [restingAt, replayed] = [question.at, null];
    reel.cue(question.at, false);
    await leaveFullScreen();
    if (restingAt === question.at) view.ask(question, true);
  }

  /** The video's own full screen can show nothing else, and iOS has no other. */
  async function leaveFullScreen() {
    if (document.fullscreenElement !== video && !video.webkitDisplayingFullscreen) return;
    wasFullScreen = true;
    if (document.fullscreenElement) await document.exitFullscreen().catch(() => {});
    else video.webkitExitFullscreen();
  }

  function playFrom(time) {
    if (wasFullScreen && video.requestFullscreen) video.requestFullscreen().catch(() => {});
    else if (wasFullScreen) video.webkitEnterFullscreen();
    hide();
    reel.cue(time, true);
  }

  function hide() {
    [restingAt, wasFullScreen] = [null, false];
    if (!replayed) route = null;
    view.hide();
  }

  function replay(question) {
    replayed = question;
    playFrom(question.passage);
  }

  /** The question that follows with no video between, if any does. */
  function nextAfter(question) {
    const later = questions.slice(questions.indexOf(question) + 1);
    return later.find(route ?? ((next) => next.at === question.at && progress.isOpen(next)));
  }

  function proceed(question) {
    const next = nextAfter(question);
    if (next) visit(next);
    else if (route) view.sumUp();
    else playFrom(question.at);
  }

  function lead(test) {
    route = test;
    visit(questions.find(test));
  }

  /** From the list. Someone who opens a missed question is reviewing. */
  function choose(question) {
    route = progress.isMissed(question) ? progress.isMissed : null;
    visit(question);
  }

  video.addEventListener("seeking", () => {
    before = reel.time;
    if (restingAt !== null && !isOn(restingAt)) hide();
    if (replayed && (before < replayed.passage - ON_FRAME || before > replayed.at)) {
      replayed = route = null;
    }
  });
  // Before the video has loaded, a reel asks it to play only to wake it.
  video.addEventListener("play", () => video.paused || hide());
  // A hidden tab gets no animation frames.
  for (const type of ["playing", "timeupdate"]) video.addEventListener(type, check);
  video.addEventListener("ended", async () => {
    if (restingAt !== null) return;
    [restingAt, replayed, route] = [reel.time, null, null];
    await leaveFullScreen();
    wasFullScreen = false;
    view.sumUp();
  });

  // A reload, or a return to the lesson, finds the question that was left open.
  const here = questions.filter(({ at }) => isOn(at));
  if (here.length) {
    restingAt = here[0].at;
    view.ask(here.find(progress.isOpen) ?? here.at(-1), false);
  }
}
