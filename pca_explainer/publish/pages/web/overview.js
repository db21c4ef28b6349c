// The overview: choose a chapter, then one of its steps. Three buttons are enough to work it.

const placeOf = ({ title, number, count }) =>
  words("place", { title: own(title), number: decimal(number), count: decimal(count) });

// The most places to return to that the overview offers.
const MOST_WAYS_BACK = 2;

/** `act` gets the choice. Returns how to open it on the deck's state, and how to steer it. */
function startOverview(act, exhibit) {
  const [dialog, waysBack, stepList] = [find("#overview"), find("#ways-back"), find("#steps")];
  const chapters = findAll("#chapters button");
  const thumbnails = startThumbnails();
  let here, chosen;

  function choice(action, detail, ...content) {
    const button = element("button", { type: "button" }, ...content);
    button.addEventListener("click", () => {
      dialog.close();
      act(action, detail);
    });
    return button;
  }

  function stepChoice(step, picture) {
    const mark = step.question ? words("question_mark") : decimal(step.number);
    const number = element("span", { className: "number muted" }, mark);
    const label = element("span", { className: "label" }, number, " ", own(step.headline));
    const button = choice("jump", lesson.steps.indexOf(step), picture, label);
    button.classList.toggle("asks", Boolean(step.question));
    if (step !== here) return [button];
    button.setAttribute("aria-current", "true");
    // A clicker has no other way to the figure.
    const figure = lesson.figures.find(({ id }) => id === exhibit.of(step));
    if (!figure) return [button];
    const offer = choice("tour", figure.id, words("open_figure", { title: own(figure.title) }));
    offer.className = "offer";
    return [button, offer];
  }

  function listSteps(chapter) {
    if (chosen === chapter) return;
    chosen = chapter;
    for (const each of chapters) each.setAttribute("aria-expanded", each === chapter);
    // An answer is reached only through its question.
    const steps = lesson.steps.filter((step) => step.chapter === chapter.value && !step.revealed);
    const pictures = thumbnails(steps, steps.includes(here) ? here.rest : 0);
    const buttons = steps.flatMap((step, at) => stepChoice(step, pictures[at]));
    stepList.replaceChildren(...buttons.map((button) => element("li", {}, button)));
    stepList.scrollTop = 0;
  }

  for (const chapter of chapters) {
    chapter.addEventListener("focus", () => listSteps(chapter));
    chapter.addEventListener("click", () => {
      listSteps(chapter);
      (find("[aria-current]", stepList) ?? find("button", stepList)).focus();
    });
  }

  function open({ index, left, played }) {
    [here, chosen] = [lesson.steps[lesson.steps[index]?.revealed ? index - 1 : index], null];
    const step = lesson.steps[clamp(index, 0, lesson.steps.length - 1)];
    const current = chapters.find((chapter) => chapter.value === step.chapter);
    listSteps(current);
    const ways = left.slice(-MOST_WAYS_BACK).map((place) => {
      return choice("return", place, words("return_to", { place: placeOf(lesson.steps[place]) }));
    });
    waysBack.replaceChildren(...ways);
    dialog.showModal();
    find("[aria-current]", stepList)?.scrollIntoView({ block: "center" });
    ((!played && ways.at(-1)) || current).focus();
  }

  /** Past either end of the steps is their chapter, and past the chapters are the top buttons. */
  function steer(action) {
    const focused = document.activeElement;
    if (action === "blank") return focused.click();
    const ring = stepList.contains(focused)
      ? [...findAll("button", stepList), chosen]
      : [...findAll("form button", dialog).reverse(), ...chapters];
    const move = { next: 1, back: -1 }[action];
    if (move) ring.at((ring.indexOf(focused) + move) % ring.length).focus();
  }

  return { open, steer };
}
