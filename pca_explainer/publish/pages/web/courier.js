// @ts-check
// Gets values to a course system that may lose a commit, and may not say so.
//
// Moodle marks values as sent before it sends them, and after that sends only what has changed.
// Offline, or in a hidden or closing page, it sends a beacon and answers "true". So to send a value
// again, a stand-in for it is committed first. Beacons can overtake each other, and a stand-in
// must not arrive last.

/** How many commits must seem to have brought a value before it is left alone. */
const ARRIVALS = 2;
const SCORE = "core.score.raw";
/** @type {Record<string, string>} By the last part of a name. */
const STAND_INS = {
  lesson_status: "incomplete",
  exit: "",
  type: "likert",
  pattern: "0",
  student_response: "0",
  result: "unanticipated",
};

/**
 * A score's rounds to the same grade.
 * @param {string} name
 * @param {string} value
 */
function standIn(name, value) {
  if (name.includes(".score.")) return Math.abs(Number(value) - 0.001).toFixed(3);
  return STAND_INS[name.replace(/.*\./, "")] ?? `${value}_`;
}

/**
 * @typedef {object} Consignment
 * @property {() => Record<string, string | number>} lasting Values that may need a stand-in.
 * @property {(serial: number) => Record<string, string>} fresh Values that differ at each serial.
 */

/** Fires "change" when a commit's fate is known. */
class Courier extends EventTarget {
  /** The last commit is known to have failed. */
  failed = false;
  #call;
  #report;
  /** @type {Map<string, {value: string, arrivals: number}>} */
  #sent = new Map();
  #serial = 0;
  /** Stand-ins were the last to be committed, so the next commit carries all that is in doubt. */
  #primed = false;
  #hostHasAnswered = false;
  #finished = false;

  /**
   * @param {(name: string, ...values: unknown[]) => string} call
   * @param {Consignment} report
   */
  constructor(call, report) {
    super();
    this.#call = call;
    this.#report = report;
  }

  get owes() {
    return this.failed || this.#inDoubt.length > 0;
  }

  get #inDoubt() {
    return [...this.#sent].filter(([, each]) => each.arrivals < ARRIVALS).map(([name]) => name);
  }

  async commit() {
    const inOrder = !document.hidden;
    if (inOrder && !this.#primed) this.#commitStandIns(this.#inDoubt);
    const taken = this.#setAll() && this.#call("Commit", "") === "true";
    this.#primed = false;
    const carried = [...this.#sent.values()];
    const arrived = taken && navigator.onLine && (await this.#isConnected());
    if (this.#finished) return;
    this.failed = !arrived;
    if (arrived && inOrder) for (const each of carried) each.arrivals++;
    if (!arrived && !this.#primed) this.#prime();
    this.dispatchEvent(new Event("change"));
  }

  finish() {
    this.#finished = true;
    // Only a score's stand-in does no harm if it arrives last.
    if (!this.#primed) this.#commitStandIns([SCORE]);
    this.#setAll();
    this.#call("Commit", "");
    this.#call("Finish", "");
  }

  /** Done at once, since the next commit may be the exit's, which has only one go. */
  #prime() {
    for (const [name, { value, arrivals }] of this.#sent) {
      if (arrivals < ARRIVALS) this.#sent.set(name, { value, arrivals: 0 });
    }
    this.#commitStandIns(this.#inDoubt);
    this.#setAll();
    this.#primed = true;
  }

  /** @param {string[]} names Of these, a value that has changed goes without a stand-in. */
  #commitStandIns(names) {
    const unchanged = this.#lasting.filter(
      ([name, value]) => names.includes(name) && this.#sent.get(name)?.value === value,
    );
    for (const [name, value] of unchanged) this.#set(name, standIn(name, value));
    if (unchanged.length) this.#call("Commit", "");
  }

  /** Whether the fresh values were taken. The standard lets a course system refuse some others. */
  #setAll() {
    for (const [name, value] of this.#lasting) {
      if (this.#sent.get(name)?.value !== value) this.#sent.set(name, { value, arrivals: 0 });
      this.#set(name, value);
    }
    const fresh = Object.entries(this.#report.fresh(this.#serial++));
    return fresh.filter(([name, value]) => !this.#set(name, value)).length === 0;
  }

  get #lasting() {
    return Object.entries(this.#report.lasting()).map(([name, value]) => [name, String(value)]);
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  #set(name, value) {
    return this.#call("SetValue", `cmi.${name}`, value) === "true";
  }

  /** A site may forbid this request, so its failure counts only once it has worked. */
  async #isConnected() {
    const signal = AbortSignal.timeout(RECONNECT_AFTER_MS);
    try {
      await fetch(location.href, { method: "HEAD", mode: "no-cors", cache: "no-store", signal });
      return (this.#hostHasAnswered = true);
    } catch {
      return !this.#hostHasAnswered;
    }
  }
}
