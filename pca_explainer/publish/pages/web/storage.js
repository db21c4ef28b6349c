// @ts-check
// What this browser keeps from one visit to the next, apart for each lesson's folder.

const FOLDER = new URL(".", location.href).pathname;

/**
 * Where storage is refused, the text lasts as long as the page.
 * @param {string} subject
 */
function browserStore(subject) {
  const name = `pca-explainer ${subject}`;
  let last = "";
  return {
    read() {
      try {
        return localStorage.getItem(name) ?? last;
      } catch {
        return last;
      }
    },
    /** @param {string} saved */
    write(saved) {
      last = saved;
      try {
        localStorage.setItem(name, saved);
      } catch {
        // `last` has it.
      }
    },
  };
}

/** The student's place, speed and switches. */
class Habits {
  #store = browserStore(`habits ${FOLDER}`);

  /** @param {string} name */
  get(name) {
    return new URLSearchParams(this.#store.read()).get(name);
  }

  /**
   * @param {string} name
   * @param {string | number | boolean} value
   */
  set(name, value) {
    const all = new URLSearchParams(this.#store.read());
    all.set(name, String(value));
    this.#store.write(String(all));
  }
}
