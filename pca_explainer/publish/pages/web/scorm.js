// Reports to a course system through SCORM 1.2, and keeps the student's progress there.

// The share of the beats that must have played for the lesson to be complete.
const ENOUGH_WATCHED = 0.9;
// A commit can hold up the page for a round trip, so mere watching is sent only this often.
const COMMIT_EVERY_MS = 15_000;

/** The standard's search: up through the frames, and then through those of the opener. */
function findApi(start) {
  for (let frame = start; frame; frame = frame === frame.parent ? null : frame.parent) {
    try {
      if (frame.API) return frame.API;
    } catch {} // another site's frame
  }
  return start === window ? findApi(top.opener) : null;
}

/** A store for the progress, or null if no course system answers. */
function openLms() {
  const api = findApi(window);
  function call(name, ...values) {
    try {
      return String(api[`LMS${name}`](...values.map(String)) ?? "");
    } catch {
      return "";
    }
  }
  if (call("Initialize", "") !== "true") return null;
  const held = new URLSearchParams(call("GetValue", "cmi.suspend_data"));
  const attempt = held.get("try")?.slice(0, -1) ?? Math.random().toString(36).slice(2, 8);
  // For what never reached the course system. Its name keeps students, and attempts, apart.
  const spare = browserStore(`attempt ${attempt}`);
  held.delete("try");
  let saved = mergedProgress(String(held), spare.read());
  return {
    call,
    attempt,
    time: Number(call("GetValue", "cmi.core.lesson_location")) || 0,
    read: () => saved,
    write: (latest) => spare.write((saved = latest)),
  };
}

function startReporting(lms, video, reel, progress) {
  const status = find("#reported");
  if (!lms) return say(status, "lms_absent");
  // The first try is what is reported, so it stands.
  find("#forget")?.toggleAttribute("hidden", true);
  const began = performance.now();
  const wasComplete = /^(completed|passed|failed)$/.test(
    lms.call("GetValue", "cmi.core.lesson_status"),
  );
  const isComplete = () =>
    wasComplete || (!progress.score.open && progress.watched >= ENOUGH_WATCHED);

  const courier = new Courier(lms.call, {
    lasting: () => ({
      ...resultsOf(progress),
      ...(!wasComplete && { "core.lesson_status": isComplete() ? "completed" : "incomplete" }),
      "core.exit": "suspend",
    }),
    fresh: (serial) => ({
      "core.lesson_location": `${(video.ended ? 0 : reel.time).toFixed(4)}${serial % 10}`,
      "core.session_time": timespan(performance.now() - began),
      suspend_data: `${lms.read()}&try=${lms.attempt}${serial % 10}`,
    }),
  });

  function show() {
    const phrase = courier.failed ? "lms_failed" : isComplete() ? "lms_complete" : "lms_progress";
    const watched = percent(Math.floor(100 * progress.watched) / 100, 0);
    say(status, phrase, { watched, enough: percent(ENOUGH_WATCHED, 0) });
    say(find("#report-alert"), phrase !== "lms_progress" && phrase);
    status.classList.toggle("doubtful", courier.failed);
    showWhatIsLeft(progress, isComplete());
  }
  courier.addEventListener("change", show);

  const news = () => `${progress.score.open} ${isComplete()}`;
  let told;
  function commit() {
    told = news();
    courier.commit();
    show();
  }

  const leaving = new AbortController();
  const until = { signal: leaving.signal };
  progress.addEventListener("change", () => (news() === told ? show() : commit()), until);
  video.addEventListener("pause", commit, until);
  addEventListener("online", commit, until);
  // A phone may close a hidden page without another word.
  document.addEventListener("visibilitychange", commit, until);
  const timer = setInterval(() => (!video.paused || courier.owes) && commit(), COMMIT_EVERY_MS);
  function finish() {
    courier.finish();
    leaving.abort();
    clearInterval(timer);
  }
  addEventListener("pagehide", finish, until);
  // A page that Back brings out of the browser's memory has ended its session.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  commit();
}

/** Every answer so far, in the order given, then the score and the share watched. */
function resultsOf(progress) {
  const letter = (index) => letterOf(index).toLowerCase();
  const under = (name, values) =>
    Object.fromEntries(Object.entries(values).map(([part, value]) => [`${name}.${part}`, value]));
  const score = (name, share) =>
    under(`${name}.score`, { min: 0, max: 100, raw: Math.round(100 * share) });
  const answers = progress.answered.map((question, index) => {
    const result = progress.isRight(question) ? "correct" : "wrong";
    return under(`interactions.${index}`, {
      id: question.id,
      type: "choice",
      "correct_responses.0.pattern": letter(question.answer),
      student_response: letter(progress.choiceFor(question)),
      result: question.prediction ? "neutral" : result,
    });
  });
  const { count, right } = progress.score;
  return Object.assign(
    {},
    ...answers,
    progress.answered.some(({ prediction }) => !prediction) && score("core", right / count),
    // SCORM 1.2 has no measure of progress, so an objective carries it.
    { "objectives.0.id": "watched" },
    score("objectives.0", progress.watched),
  );
}

/** Each chapter is a link to its first beat that has not played. */
function showWhatIsLeft(progress, complete) {
  const open = complete ? 0 : progress.score.open;
  const left = open && (open === 1 ? "one_question_left" : "many_questions_left");
  say(find("#questions-left"), left, { count: decimal(open) });
  const { unseen } = progress;
  const links = findAll("#unwatched a");
  links.forEach((link, index) => {
    const end = links[index + 1] ? timeOf(links[index + 1]) : Infinity;
    const first = unseen.find((start) => start >= timeOf(link) && start < end);
    link.hidden = first === undefined;
    if (!link.hidden) link.hash = `t=${first}`;
  });
  find("#unwatched").hidden = complete || progress.watched >= ENOUGH_WATCHED;
}

function timespan(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60];
  return parts.map((part) => String(Math.floor(part)).padStart(2, "0")).join(":");
}
