// @ts-check
// The score, and the list of how each question went.

/**
 * @param {Progress} progress
 * @param {(question: object) => void} choose
 */
function startResults(progress, choose) {
  const rows = findAll(".results button");
  const [stops, forget, restore] = ["#stops", "#forget", "#restore"].map((id) => find(id));
  rows.forEach((row, index) =>
    row.addEventListener("click", () => choose(lesson.questions[index])),
  );
  stops.addEventListener("change", () => (progress.stops = stops.checked));
  forget.addEventListener("click", () => {
    progress.forgetAnswers();
    restore.focus();
  });
  restore.addEventListener("click", (/** @type {MouseEvent} */ event) => {
    // It may have taken the other button's place between the halves of a double click.
    if (event.detail > 1) return;
    progress.restoreAnswers();
    forget.focus();
  });

  /** @param {{prediction: boolean}} question */
  function stateOf(question) {
    if (progress.isOpen(question)) return "open";
    if (question.prediction) return "predicted";
    return progress.isRight(question) ? "right" : "wrong";
  }

  function draw() {
    const { count, open, right } = progress.score;
    const all = lesson.questions.length;
    const counts = inDigits({ count, open, right });
    for (const each of findAll(".score")) say(each, count ? "score" : "no_score", counts);
    for (const each of findAll(".unanswered")) say(each, open && "unanswered", counts);
    say(find("#tally"), "answered", inDigits({ answered: all - open, count: all }));
    find("#rest").hidden = !open;
    find("#missed").hidden = !lesson.questions.some(progress.isMissed);
    forget.disabled = open === all;
    restore.hidden = !progress.canRestore;
    stops.checked = progress.stops;
    rows.forEach((row, index) => {
      row.className = stateOf(lesson.questions[index]);
      say(find(".state", row), `was_${row.className}`);
    });
  }
  progress.addEventListener("change", draw);
  draw();
}
