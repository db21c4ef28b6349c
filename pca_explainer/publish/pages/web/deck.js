// The audience's window. It owns the state; the picture, the controls and the speaker follow.

const NOTICE_STAYS_MS = 4000;
// Browsers allow only a few changes of the history a second, and a moving hand makes many more.
const GESTURES = ["point", "draw", "scrub", "nudge", "handle"];
const KEEP_AFTER_MS = 300;
// Of a motion: how far the keys scrub it, and how far Back rewinds it while it is paused.
const [NUDGE, REWIND] = [0.04, 0.2];

/** What a reload keeps, as it is at first. */
const lastingState = () => ({
  edition: lesson.edition,
  route: { index: COVER, left: [], played: 0 },
  motion: { phase: "rest" },
  narration: false,
  captions: false,
  blank: false,
  /** The motion was playing when a blank screen or a figure covered it. */
  interrupted: false,
  /** The choice that the class has picked. */
  marked: null,
  /** The pen's strokes, by what they were drawn on. */
  ink: {},
  /** The figure that is open, and what has been done to each. */
  figure: null,
  handled: {},
  /** When the speaker's clock started. */
  began: null,
});

function startDeck(deck) {
  const { steps } = lesson;
  const state = {
    ...lastingState(),
    ...(history.state?.edition === lesson.edition && history.state),
    ...{ tool: null, spot: null, soundRefused: false, notice: null, trouble: [] },
  };
  const exhibit = startExhibit(deck, act);
  const reflect = startControls(act, exhibit);
  const showInk = startInk(deck, act);
  const hideToolbar = startPointer(deck, act);
  const showPoll = startPoll(find("#poll"));
  const speaker = linkToSpeaker((action, detail) => {
    if (state.began === null) act("resetClock");
    if (action) act(action, detail);
    else publish();
  });
  const projector = new Projector(find("#screen"), {
    onFrame() {
      showCaption();
      showScrubbed(projector);
    },
    onEnd: publish,
    onTrouble(...trouble) {
      if (JSON.stringify(trouble) === JSON.stringify(state.trouble)) return;
      state.trouble = trouble;
      publish();
    },
    onRefused() {
      if (find("#screen").muted) return;
      state.soundRefused = true;
      projector.audible = false;
      publish();
    },
  });
  const stepNow = () => steps[state.route.index] ?? null;
  let noticeTimer, keepTimer;
  /** What is left to show of a figure that was opened from the overview. */
  let tour = null;

  function go(route, moving = false) {
    const asked = questionId(stepNow());
    Object.assign(state, { route, figure: null, interrupted: false });
    const step = stepNow();
    if (questionId(step) !== asked) state.marked = null;
    if (step && moving) play(step);
    else projector.rest(step);
    showStep(route.index);
  }

  function play(step, from) {
    projector.play(step, from);
    applySettings();
  }

  const resume = () => play(stepNow(), projector.time);
  const scrub = (part) => stepNow() && projector.scrub(part);

  function showCaption() {
    const { time } = projector;
    const on = state.captions && projector.phase !== "rest";
    const cue = on && lesson.captions.find(([start, end]) => start <= time && time < end);
    const caption = cue ? cue[2] : "";
    if (find("#caption").textContent !== caption) find("#caption").textContent = caption;
  }

  function applySettings() {
    state.soundRefused = false;
    projector.inFull = state.narration || state.captions;
    projector.audible = state.narration;
    showCaption();
  }

  function toggle(setting) {
    state[setting] = !state[setting];
    applySettings();
    notify(`${setting}_${state[setting] ? "on" : "off"}`);
  }

  function notify(phrase) {
    state.notice = phrase;
    clearTimeout(noticeTimer);
    if (phrase) noticeTimer = setTimeout(() => notify(null), NOTICE_STAYS_MS);
    publish();
  }

  /** Takes away a blank screen, or else a figure. Returns whether there was either. */
  function uncover() {
    if (state.blank) state.blank = false;
    else if (state.figure) state.figure = null;
    else return false;
    return true;
  }

  /** Nothing plays unseen. */
  function waitWhileCovered() {
    const covered = state.blank || state.figure;
    if (covered && projector.phase === "playing") {
      state.interrupted = true;
      projector.pause();
    } else if (!covered && state.interrupted) {
      state.interrupted = false;
      resume();
    }
  }

  function takeUp(tool) {
    state.tool = state.tool === tool ? null : tool;
    state.spot = null;
  }

  function openFigure(figure, itsTour) {
    Object.assign(state, { figure, blank: false, tool: null, spot: null });
    tour = itsTour;
  }

  // Each of these brings the step's own picture back.
  const moves = {
    replay: () => go(state.route, true),
    sound: () => go(state.route, true),
    first: () => moves.jump(COVER),
    last: () => moves.jump(steps.findLastIndex((step) => !step.revealed)),
    jump: (index) => go(jumpFrom(state.route, index)),
    return: (index) => state.route.left.length && go(returnFrom(state.route, index)),
    pause: () => (projector.phase === "paused" ? resume() : projector.pause()),
    scrub,
    nudge: (way) => scrub(projector.part + way * NUDGE),
  };
  const others = {
    next() {
      if (state.figure && !state.blank && tour && !tour.next().done) return;
      if (uncover()) return;
      if (projector.phase === "paused") resume();
      // A question is asked over a picture that has already played.
      else go(forwardFrom(state.route), !steps[state.route.index + 1]?.question);
    },
    back() {
      // So a clicker can pause: blank, then back.
      state.interrupted = false;
      if (uncover()) return;
      if (projector.phase === "paused" && projector.part > 0) scrub(projector.part - REWIND);
      else go(backFrom(state.route));
    },
    blank: () => (state.blank = !state.blank),
    wake: () => (state.blank = false),
    clear() {
      if (state.tool && !state.blank) takeUp(state.tool);
      else uncover();
      hideToolbar();
    },
    figure() {
      const own = exhibit.of(stepNow());
      if (!own) notify("no_figure");
      else if (state.figure && !state.blank) state.figure = null;
      else openFigure(own, null);
    },
    tour: (id) => openFigure(id, exhibit.tour(id)),
    handle: (change) => (state.handled[change.id] = change),
    mark(choice) {
      const { question, revealed } = stepNow() ?? {};
      if (!question?.choices[choice] || revealed) return;
      state.marked = state.marked === choice ? null : choice;
    },
    reveal: () => steps[state.route.index + 1]?.revealed && go(forwardFrom(state.route)),
    laser: () => takeUp("laser"),
    pen: () => takeUp("pen"),
    point: (spot) => (state.spot = spot),
    draw({ spot, begins }) {
      const strokes = (state.ink[inkedOn(state)] ??= []);
      if (begins || !strokes.length) strokes.push([]);
      strokes.at(-1).push(spot);
    },
    erase: () => delete state.ink[inkedOn(state)],
    narration: () => (lesson.narrated ? toggle("narration") : notify("no_narration")),
    captions: () => (lesson.burntCaptions ? notify("burnt_captions") : toggle("captions")),
    async present() {
      try {
        if (!document.fullscreenElement) await document.documentElement.requestFullscreen();
      } catch {
        notify("allow_full_screen");
      }
    },
    speaker() {
      if (speaker.open()) state.began ??= Date.now();
      else notify("allow_popups");
    },
    resetClock: () => (state.began = Date.now()),
  };

  function act(action, detail) {
    if (Object.hasOwn(moves, action)) {
      Object.assign(state, { blank: false, figure: null, interrupted: false });
      moves[action](detail);
    } else others[action]?.(detail);
    waitWhileCovered();
    publish();
    clearTimeout(keepTimer);
    if (GESTURES.includes(action)) keepTimer = setTimeout(keep, KEEP_AFTER_MS);
    else keep();
  }

  function keep() {
    const kept = Object.keys(lastingState()).map((name) => [name, state[name]]);
    history.replaceState(Object.fromEntries(kept), "", `#${idAt(state.route.index)}`);
  }

  function publish() {
    state.motion = { phase: projector.phase, time: projector.time };
    find("#blank").hidden = !state.blank;
    deck.classList.toggle("captioned", state.captions || lesson.burntCaptions);
    deck.classList.toggle("waiting", Boolean(state.trouble[0]));
    showPoll(state.figure ? null : stepNow(), state.marked);
    exhibit.show(state);
    state.figureShape = exhibit.shape();
    showInk(state);
    // A notice is for the teacher, so the room is spared it if it can be.
    reflect(speaker.isOpen() ? { ...state, notice: null } : state);
    speaker.send(state);
  }

  addEventListener("hashchange", () => act("jump", indexInAddress()));
  // A reload finds everything as it was, but plays nothing by itself.
  const { route, motion, figure, interrupted } = state;
  applySettings();
  go(jumpFrom(route, indexInAddress()));
  if (state.route === route) {
    Object.assign(state, { figure, interrupted });
    if (motion.phase === "paused") projector.pause(stepNow(), motion.time);
  }
  act(null);
}

function showStep(index) {
  const step = lesson.steps[index];
  find("#cover").hidden = index !== COVER;
  find("#closing").hidden = index !== CLOSING;
  const ending = index === CLOSING ? words("the_end") : "";
  find("#spoken").replaceChildren(...(step ? spokenStep(step) : [ending]));
  find("#place").textContent = step ? `${decimal(step.number)} / ${decimal(step.count)}` : "";
  find("#progress").style.width = `${100 * Math.min((index + 1) / CLOSING, 1)}%`;
}
