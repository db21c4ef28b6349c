// The course page's questions: the card beside the video, and the summary.

// In a narrower video or a lower window, in pixels, a question needs the room of the player's bar.
const ROOM_FOR_CONTROLS = 640;

function startQuiz(video, reel, progress) {
  startStops(video, reel, progress, (moves) => {
    startResults(progress, moves.choose);
    startEnlarging(video);
    return startCards(video, progress, moves);
  });
}

function startCards(video, progress, { replay, proceed, lead, nextAfter }) {
  const [card, summary, verdict] = [find("#question"), find("#summary"), find("#feedback")];
  const [choices, check, onward] = [find(".choices", card), find("#check"), find("#onward")];
  const [described, waiting] = [find("#described"), find("#waiting")];
  let shown = null;
  /** What this card shows as answered, and what was checked on it: another tab may come first. */
  let drawnChoice, checkedHere;

  function draw(elsewhere = false) {
    const chosen = progress.choiceFor(shown);
    const open = chosen === undefined;
    drawnChoice = chosen;
    const place = { number: lesson.questions.indexOf(shown) + 1, count: lesson.questions.length };
    say(find(".kicker", card), "question_place", inDigits(place));
    find("#prediction").hidden = !shown.prediction;
    described.hidden = !shown.description;
    find("p", described).textContent = shown.description;
    find("#ask").textContent = shown.ask;
    choices.replaceChildren(...shown.choices.map((_, index) => choiceRow(shown, index, chosen)));
    const judged = words(progress.isRight(shown) ? "right" : "wrong");
    const reminder = progress.isRight(shown) ? "" : answerLine(shown);
    const note = elsewhere ? words("answered_elsewhere") : "";
    verdict.replaceChildren(...(open ? [] : [note, " ", judged, " ", reminder]));
    check.hidden = !open;
    say(check, shown.prediction ? "check_prediction" : "check");
    onward.classList.toggle("primary", !open);
    const next = nextAfter(shown);
    say(
      onward,
      open ? "skip_question" : next && progress.isMissed(next) ? "next_missed" : "continue",
    );
  }

  function reveal(panel, heading) {
    // Someone who is typing, or turning the line, is told and not interrupted.
    waiting.hidden = !(heading && isTakingKeys(document.activeElement));
    say(find("#waiting-alert"), !waiting.hidden && panel === card && "question_waiting");
    if (!waiting.hidden) {
      say(waiting, panel === card ? "question_waiting" : "summary");
      waiting.onclick = () => (waiting.focus(), reveal(panel, heading));
      return;
    }
    for (const each of [card, summary]) each.hidden = each !== panel;
    video.controls = panel !== card || Math.min(video.clientWidth, innerHeight) >= ROOM_FOR_CONTROLS;
    if (!heading) return;
    heading.focus({ preventScroll: true });
    const both = find(".watch");
    both.scrollIntoView({ block: both.offsetHeight < innerHeight ? "nearest" : "start" });
  }

  card.addEventListener("submit", (event) => {
    event.preventDefault();
    checkedHere = Number(new FormData(card).get("choice"));
    progress.answer(shown, checkedHere);
    verdict.focus({ preventScroll: true });
    onward.scrollIntoView({ block: "nearest" });
  });
  // The second half of a double click would land on whatever has taken the first one's place.
  card.addEventListener("click", (event) => {
    if (event.detail > 1) event.preventDefault();
    else if (onward.contains(event.target)) proceed(shown);
    else if (event.target.closest("#replay")) replay(shown);
  });
  find("#rest").addEventListener("click", () => lead(progress.isOpen));
  find("#missed").addEventListener("click", () => lead(progress.isMissed));
  // Only a new answer redraws the card, which would lose a choice that is not yet checked.
  progress.addEventListener("change", () => {
    const chosen = shown && progress.choiceFor(shown);
    if (shown && chosen !== drawnChoice) draw(chosen !== checkedHere);
  });

  return {
    ask(question, focused) {
      [shown, checkedHere] = [question, progress.choiceFor(question)];
      draw();
      reveal(card, focused && find("#ask"));
    },
    sumUp: () => reveal(summary, find("h2", summary)),
    hide() {
      const wasInUse = document.activeElement.closest(".quiz");
      reveal(null);
      if (!wasInUse) return;
      video.focus({ preventScroll: true });
      video.scrollIntoView({ block: "nearest" });
    },
  };
}

function choiceRow(question, index, chosen) {
  const choice = question.choices[index];
  if (chosen === undefined) {
    const radio = element("input", { type: "radio", name: "choice", value: index, required: true });
    return element("label", {}, radio, ...choiceParts(choice, index));
  }
  const className = index === question.answer ? "right" : index === chosen ? "wrong" : "";
  const yours = index === chosen ? element("small", {}, " ", words("your_choice")) : "";
  const notes = className ? [yours, whyNote(choice)] : [];
  return element("div", { className }, ...choiceParts(choice, index, ...notes));
}

const inDigits = (counts) =>
  Object.fromEntries(Object.entries(counts).map(([name, count]) => [name, decimal(count)]));
