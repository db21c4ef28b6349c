// A question as a step of the slides: choices for a show of hands, and then the answer.

const SMALLEST_FIT = 0.4;
// In letters.
const SHORT_ROW = 56;

const askLine = ({ ask, prediction }) => (prediction ? words("predict", { ask: own(ask) }) : ask);

/** The same for the step that asks a question and the one that answers it. */
const questionId = (step) => step?.question && `${step.chapter} ${step.question.id}`;

/** A press on a choice marks it. `explained` gives each its own reason, as the speaker needs. */
function choiceList(question, answered, explained) {
  const items = question.choices.map((choice, index) => {
    const parts = choiceParts(choice, index, explained ? whyNote(choice) : "");
    const className = answered && index === question.answer ? "right" : "";
    const button = element("button", { className }, ...parts);
    Object.assign(button.dataset, { action: "mark", detail: index });
    return button;
  });
  return element("div", { className: "choices" }, ...items);
}

/** Three always share a row. More do if they are short, and else take two. */
function columnsFor(choices) {
  const areShort = choices.every(({ text }) => text.length * choices.length <= SHORT_ROW);
  return choices.length <= 3 || areShort ? choices.length : Math.ceil(choices.length / 2);
}

/** Returns the function that shows a step's question, or none. */
function startPoll(panel) {
  const [ask, verdict] = [find("h2", panel), find(".verdict", panel)];
  let shown = null;

  function fit() {
    for (let scale = 1; scale >= SMALLEST_FIT; scale *= 0.95) {
      panel.style.setProperty("--fit", scale);
      if (panel.scrollHeight <= panel.clientHeight) break;
    }
  }
  new ResizeObserver(fit).observe(panel.parentElement);
  document.fonts.addEventListener("loadingdone", fit);

  return function show(step, marked) {
    if (step === shown) return;
    shown = step;
    const { question, revealed } = step ?? {};
    panel.hidden = !question;
    if (!question) return;
    ask.replaceChildren(askLine(question));
    find(".choices", panel).replaceWith(choiceList(question, revealed));
    panel.style.setProperty("--columns", columnsFor(question.choices));
    panel.classList.toggle("revealed", revealed);
    const reason = (line, choice) =>
      element("p", { dir: "auto" }, element("b", {}, line), " ", own(question.choices[choice].why));
    verdict.replaceChildren(reason(answerLine(question), question.answer));
    if (revealed && marked !== null && marked !== question.answer) {
      verdict.append(reason(words("class_chose", { letter: own(letterOf(marked)) }), marked));
    }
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
