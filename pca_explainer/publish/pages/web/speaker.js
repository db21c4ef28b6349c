// The speaker's window: notes, the next picture and a clock. It sends its presses to the deck.

const TICK_MS = 500;
// How far, in seconds, this window's playing picture may stray from the room's.
const MOST_ADRIFT = 0.5;

function startSpeaker(speaker) {
  const { steps } = lesson;
  const title = find("#headline").textContent;
  const act = linkToDeck(follow, (why) => {
    say(find("#alone"), why);
    speaker.classList.toggle("alone", Boolean(why));
  });
  const exhibit = startExhibit(find("#room"), act);
  const reflect = startControls(act, exhibit);
  const showInk = startInk(find("#room"), act);
  const room = new Projector(find("#now"), { onFrame: () => showScrubbed(room) });
  const ahead = new Projector(find("#next"));
  let shown = null;
  let figure = null;
  let began = null;

  function follow(state) {
    const { index } = state.route;
    ({ began } = state);
    room.inFull = state.narration || state.captions;
    mirror(steps[index] ?? null, state.motion, index !== shown);
    if (index !== shown || state.figure !== figure) {
      [shown, figure] = [index, state.figure];
      if (figure) showFigure(steps[index]);
      else show(index);
    }
    speaker.classList.toggle("blanked", state.blank);
    speaker.style.setProperty("--figure-shape", state.figureShape);
    exhibit.show(state);
    showInk(state);
    reflect(state);
    showClocks();
  }

  /** The pen and the laser need the very picture that the room sees. */
  function mirror(step, { phase, time }, isNew) {
    const allowed = { playing: MOST_ADRIFT, paused: 0, rest: Infinity }[phase];
    if (!isNew && phase === room.phase && Math.abs(time - room.time) <= allowed) return;
    if (phase === "playing") room.play(step, time);
    else if (phase === "paused") room.pause(step, time);
    else room.rest(step);
  }

  function show(index) {
    const [now, next] = [steps[index], steps[index + 1]];
    find("#now").classList.toggle("idle", !now);
    find("#next").classList.toggle("idle", !next);
    ahead.rest(next ?? null);
    const card = index === COVER ? "title_slide" : "the_end";
    find("#count").replaceChildren(now ? placeOf(now) : words(card));
    find("#headline").textContent = now?.headline ?? title;
    const notes = now?.question ? [choiceList(now.question, true, true)] : [now?.words ?? ""];
    showNotes(notes, now?.question && (now.revealed ? "answer_shown" : "asking"));
    find("#coming").replaceChildren(next ? preview(next) : now ? words("the_end") : "");
  }

  function showFigure(step) {
    find("#next").classList.remove("idle");
    ahead.rest(step);
    find("#count").replaceChildren(placeOf(step));
    find("#headline").textContent = lesson.figures.find(({ id }) => id === figure).title;
    showNotes([find(`#figure-${figure} .lead > .muted`).textContent]);
    find("#coming").replaceChildren(words("return_to", { place: placeOf(step) }));
  }

  /** A question's choices need a column, and take that of the next picture. */
  function showNotes(notes, stageOfQuestion) {
    find("#notes").replaceChildren(...notes);
    say(find("#stage-of-question"), stageOfQuestion);
    find(stageOfQuestion ? "#speaker > .next" : "#speaker > .now").append(find("#notes"));
  }

  function preview({ question, revealed, headline }) {
    if (!question) return own(headline);
    return revealed ? answerLine(question) : words("question_coming", { ask: own(headline) });
  }

  function showClocks() {
    const seconds = began ? Math.floor((Date.now() - began) / 1000) : 0;
    const padded = String(seconds % 60).padStart(2, "0");
    find("#elapsed").textContent = `${Math.floor(seconds / 60)}:${padded}`;
    find("#time").textContent = new Date().toLocaleTimeString([], { timeStyle: "short" });
  }

  setInterval(showClocks, TICK_MS);
  showClocks();
}
