// A question as a step of the slides: choices for a show of hands, and then the answer.

const SMALLEST_FIT = 0.4;

const askLine = ({ ask, prediction }) => (prediction ? words("predict", { ask: own(ask) }) : ask);

/** `explained` gives each choice its own reason, as the speaker needs them. */
function choiceList(question, marked, explained) {
  const items = question.choices.map((choice, index) => {
    const parts = choiceParts(choice, index, explained ? whyNote(choice) : "");
    const className = marked && index === question.answer ? "right" : "";
    return element("li", { className }, ...parts);
  });
  return element("ol", { className: "choices" }, ...items);
}

/** Returns the function that shows a step's question, or none. */
function startPoll(panel) {
  const [ask, verdict] = [find("h2", panel), find(".verdict", panel)];

  function fit() {
    for (let scale = 1; scale >= SMALLEST_FIT; scale *= 0.95) {
      panel.style.setProperty("--fit", scale);
      if (panel.scrollHeight <= panel.clientHeight) break;
    }
  }
  new ResizeObserver(fit).observe(panel);
  document.fonts.addEventListener("loadingdone", fit);

  return function show({ question, revealed } = {}) {
    panel.hidden = !question;
    if (!question) return;
    ask.replaceChildren(askLine(question));
    find(".choices", panel).replaceWith(choiceList(question, revealed));
    // It takes its room from the start, so that no choice moves when it appears.
    verdict.style.visibility = revealed ? "" : "hidden";
    const { why } = question.choices[question.answer];
    verdict.replaceChildren(element("b", {}, answerLine(question)), " ", own(why));
    fit();
  };
}

/** What a screen reader says of a step. */
function spokenStep({ headline, words: narration, lines, description, question, revealed }) {
  if (!question) return [[`${headline}.`, ...lines, narration].join(" ")];
  if (revealed) return [answerLine(question), ` ${question.choices[question.answer].why}`];
  const choices = question.choices.map(({ text }, at) => ` ${letterOf(at)}: ${text}.`);
  return [`${description} `, askLine(question), ...choices];
}
