// What a student has answered and watched, kept in this browser or by a course system.

/** Of two saved copies, every answer and every beat seen. Where they differ, the first stands. */
function mergedProgress(...copies) {
  const [first, second] = copies.map((saved) => new URLSearchParams(saved));
  for (const [name, value] of second) if (!first.has(name)) first.set(name, value);
  const [seen, alsoSeen] = [first.get("seen"), second.get("seen")];
  if (seen && seen.length === alsoSeen?.length) {
    first.set("seen", [...seen].map((digit, beat) => digit | alsoSeen[beat]).join(""));
  }
  return String(first);
}

/**
 * Saved as a query string: a choice for each question's key, a digit for each beat in `seen`, and
 * `stops`. exports/scorm.py counts on that length. `cleared` holds answers that can be brought
 * back. It fires "change".
 */
class Progress extends EventTarget {
  #store;
  #saved;

  constructor(store) {
    super();
    this.#store = store;
    this.#saved = new URLSearchParams(store.read());
    // Another tab has written, perhaps while this one lay in the browser's history.
    for (const type of ["storage", "pageshow"]) addEventListener(type, () => this.#refresh());
  }

  #refresh() {
    const latest = new URLSearchParams(this.#store.read());
    if (String(latest) === String(this.#saved)) return;
    this.#saved = latest;
    this.dispatchEvent(new Event("change"));
  }

  /** The first choice made, if any. */
  choiceFor(question) {
    const choice = this.#saved.get(question.key);
    return question.choices[choice] ? Number(choice) : undefined;
  }

  isOpen = (question) => this.choiceFor(question) === undefined;
  isRight = (question) => this.choiceFor(question) === question.answer;

  isMissed = (question) =>
    !question.prediction && !this.isOpen(question) && !this.isRight(question);

  /** In the order of answering. */
  get answered() {
    const byKey = new Map(lesson.questions.map((question) => [question.key, question]));
    const known = [...this.#saved.keys()].flatMap((key) => byKey.get(key) ?? []);
    return known.filter((question) => !this.isOpen(question));
  }

  /** Only `open` counts predictions. */
  get score() {
    const scored = lesson.questions.filter(({ prediction }) => !prediction);
    const open = lesson.questions.filter(this.isOpen).length;
    return { count: scored.length, open, right: scored.filter(this.isRight).length };
  }

  get stops() {
    return this.#saved.get("stops") !== "0";
  }

  set stops(on) {
    this.#change(() => this.#saved.set("stops", Number(on)));
  }

  get #seen() {
    const seen = this.#saved.get("seen");
    return seen?.length === lesson.beatStarts.length ? [...seen] : lesson.beatStarts.map(() => "0");
  }

  /** The share of the beats that have played. */
  get watched() {
    return this.#seen.filter(Number).length / this.#seen.length;
  }

  /** The starts of the beats that have not played. */
  get unseen() {
    const seen = this.#seen;
    return lesson.beatStarts.filter((_, beat) => seen[beat] === "0");
  }

  see(time) {
    const beat = lesson.beatStarts.findLastIndex((start) => start <= time);
    if (this.#seen[beat] !== "0") return;
    this.#change(() => this.#saved.set("seen", this.#seen.with(beat, "1").join("")));
  }

  answer(question, choice) {
    this.#change(() => {
      if (this.isOpen(question)) this.#saved.set(question.key, choice);
      this.#saved.delete("cleared");
    });
  }

  forgetAnswers() {
    this.#change(() => {
      const answers = this.answered.map(({ key }) => [key, this.#saved.get(key)]);
      for (const [key] of answers) this.#saved.delete(key);
      if (answers.length) this.#saved.set("cleared", new URLSearchParams(answers));
    });
  }

  /** Until the next answer. */
  get canRestore() {
    return this.#saved.has("cleared");
  }

  restoreAnswers() {
    this.#change(() => {
      const cleared = this.#saved.get("cleared") ?? "";
      this.#saved = new URLSearchParams(mergedProgress(this.#saved, cleared));
      this.#saved.delete("cleared");
    });
  }

  /** Reads first, since another tab may have written. Drops what an earlier render left. */
  #change(edit) {
    const known = ["stops", "seen", "cleared", ...lesson.questions.map(({ key }) => key)];
    const entries = [...new URLSearchParams(this.#store.read())];
    this.#saved = new URLSearchParams(entries.filter(([name]) => known.includes(name)));
    edit();
    this.#store.write(String(this.#saved));
    this.dispatchEvent(new Event("change"));
  }
}
