// @ts-check
// Every change goes through here. Each says what it replaces, and the server refuses it if the file
// holds anything else; so does its undoing, which therefore takes back only this tab's own work.

import { asText, forget, keep, leftOver, newId } from "./outbox.js";
import { get, post, refusalIn, request } from "./server.js";
import { draw, go, inLesson, route, state } from "./state.js";

/** @typedef {import("./outbox.js").Parcel} Parcel */
/** @typedef {{message: string, isConflict: boolean, parcel: Parcel}} Mistake */

const RETRY_MS = 2000;
const MOST_UNDONE = 200;

export const saving = {
  /** @type {Parcel[]} */
  waiting: [],
  /** Why the first of those cannot be saved just now. */
  hitch: "",
  /** @type {Parcel[]} */
  undo: [],
  /** @type {Parcel[]} */
  redo: [],
  /** By field. @type {Record<string, Mistake>} */
  mistakes: {},
};
let lesson = "";
let visit = "";
let answers = 0;
/** @type {Promise<void> | null} */
let sending = null;

export const idOf = (/** @type {Place} */ place) => encodeURIComponent(place.join("/"));
const same = (/** @type {any} */ a, /** @type {any} */ b) =>
  JSON.stringify(a) === JSON.stringify(b);

/** @param {Place} place */
export const savedAt = (place) =>
  place.reduce(
    (inner, key) => (inner && Object.hasOwn(inner, key) ? inner[key] : null),
    state.saved?.content,
  );

/** @param {Parcel[]} parcels @param {Place} place */
const lastAt = (parcels, place) =>
  parcels.flatMap((p) => (p.file ? [] : p.changes)).findLast((c) => same(c.place, place));

/** Words that were refused, which stay in their field to be mended. */
const drafts = () =>
  Object.values(saving.mistakes).flatMap((m) => (m.parcel.typing ? m.parcel : []));

/** What a field shows: null if the lesson does not say. @param {Place} place */
export function valueAt(place) {
  const unsaved = lastAt([...drafts(), ...saving.waiting], place);
  return unsaved ? unsaved.value : savedAt(place);
}

/** @param {Edit[]} edits @param {{typing?: boolean, at?: string}} options */
export function change(edits, { typing = false, at } = {}) {
  const changes = edits.map(([place, value]) => {
    const [waiting, draft] = [lastAt(saving.waiting, place), lastAt(drafts(), place)];
    return { place, value, was: waiting ? waiting.value : draft ? draft.was : savedAt(place) };
  });
  const last = saving.waiting.length > 1 ? saving.waiting.at(-1) : null;
  if (typing && last?.typing === visit && last.changes.length === changes.length) {
    last.changes.forEach((earlier, rank) => (earlier.value = changes[rank].value));
    keep(last);
    draw();
    return settled();
  }
  return send({
    id: newId(lesson),
    changes,
    route: route(),
    typing: typing ? visit : undefined,
    at,
  });
}

/** @param {Place} place @param {Blob} blob @param {string} name */
export async function changeFile(place, blob, name) {
  const file = { name, data: await asText(blob) };
  const parcel = { id: newId(lesson), route: route(), file, blob };
  return send({ ...parcel, changes: [{ place, was: savedAt(place), value: null }] });
}

/** @param {"undo" | "redo"} stack */
export async function takeFrom(stack) {
  await settled();
  const parcel = drafts().length ? null : saving[stack].pop();
  saving.mistakes = {};
  if (parcel) {
    go({ chapter: "", beat: "", panel: "", ...parcel.route });
    send({ ...parcel, id: newId(lesson), typing: undefined, takenFrom: stack });
  }
  remember();
}

/** @param {string} field @param {boolean} insist Save it over what was changed elsewhere. */
export function settle(field, insist) {
  const { parcel } = saving.mistakes[field];
  delete saving.mistakes[field];
  const changes = parcel.changes.map((each) => ({ ...each, was: savedAt(each.place) }));
  if (insist) send({ ...parcel, changes });
  remember();
}

export const settled = async () => void (await sending);

/** Takes up the lesson in the address, and notices what was changed outside. */
export async function look() {
  const [wanted, before] = [route().lesson ?? "", answers];
  if (wanted !== lesson) {
    lesson = wanted;
    state.saved = null;
    const kept = JSON.parse(sessionStorage.getItem(lesson) ?? "{}");
    Object.assign(saving, { waiting: [], hitch: "", undo: [], redo: [], mistakes: {}, ...kept });
  }
  const saved = await (lesson
    ? get(inLesson())
    : request("./", { method: "HEAD" }).then(() => null));
  if (!wanted || wanted !== lesson || answers !== before || sending || same(saved, state.saved))
    return;
  const left = state.saved ? [] : leftOver(lesson);
  state.saved = saved;
  const arrived = left.findLastIndex(
    (p) => !p.file && p.changes.every((c) => same(savedAt(c.place), c.value)),
  );
  left.forEach((parcel, rank) => (rank > arrived ? send(parcel) : forget(parcel)));
  draw();
}

/** @param {Parcel} parcel */
function send(parcel) {
  if (!parcel.file || parcel.file.data) keep(parcel);
  saving.waiting.push(parcel);
  draw();
  return (sending ??= sendAll().finally(() => (sending = null)));
}

async function sendAll() {
  for (let parcel; (parcel = saving.waiting[0]); remember()) {
    const to = lesson;
    try {
      const query = new URLSearchParams({
        name: parcel.file?.name ?? "",
        change: JSON.stringify(parcel.changes[0]),
      });
      const saved = await (parcel.file
        ? post(`lessons/${to}/files?${query}`, parcel.blob)
        : post(`lessons/${to}/changes`, parcel.changes));
      if (to === lesson) accepted(parcel, saved);
    } catch (error) {
      const { status, message } = refusalIn(error);
      if (to !== lesson) continue;
      if (!status || status === 503) {
        saving.hitch = message;
        draw();
        await new Promise((done) => setTimeout(done, RETRY_MS));
        continue;
      }
      state.saved = await get(inLesson()).catch(() => state.saved);
      refused(parcel, { message, isConflict: status === 409, parcel });
    }
    forget(parcel);
    saving.waiting = saving.waiting.filter((other) => other !== parcel);
    saving.hitch = "";
    answers += 1;
  }
}

/** @param {Parcel} parcel @param {Saved} saved */
function accepted(parcel, saved) {
  state.saved = saved;
  for (const [field, { parcel: other }] of Object.entries(saving.mistakes)) {
    if (!other.typing || field === fieldOf(parcel)) delete saving.mistakes[field];
  }
  const back = parcel.changes
    .map(({ place, was, value }) => ({
      place,
      was: parcel.file ? savedAt(place) : value,
      value: was,
    }))
    .reverse();
  const stack = parcel.takenFrom === "undo" ? saving.redo : saving.undo;
  const last = stack.at(-1);
  if (parcel.typing && last?.typing === parcel.typing) {
    for (const each of back) each.value = (lastAt([last], each.place) ?? each).value;
    stack.pop();
  }
  if (back.some(({ was, value }) => !same(was, value))) {
    stack.push({
      id: "",
      changes: back,
      route: parcel.route,
      typing: parcel.typing,
      at: parcel.at,
    });
  }
  if (!parcel.takenFrom) saving.redo = [];
  saving.undo = saving.undo.slice(-MOST_UNDONE);
}

/** @param {Parcel} parcel @param {Mistake} mistake */
function refused(parcel, mistake) {
  saving.mistakes[fieldOf(parcel)] = mistake;
  for (const { place, was } of parcel.changes) {
    const next = saving.waiting
      .slice(1)
      .flatMap((p) => p.changes)
      .find((c) => same(c.place, place));
    if (next) next.was = was;
  }
}

const fieldOf = (/** @type {Parcel} */ parcel) => parcel.at ?? idOf(parcel.changes[0].place);

function remember() {
  const mistakes = Object.fromEntries(
    Object.entries(saving.mistakes).filter(([, m]) => m.parcel.typing),
  );
  sessionStorage.setItem(
    lesson,
    JSON.stringify({ undo: saving.undo, redo: saving.redo, mistakes }),
  );
  draw();
}

addEventListener("focusin", () => (visit = newId(lesson)));

addEventListener("pagehide", () => {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  const changes = saving.waiting.flatMap((parcel) => (parcel.file ? [] : parcel.changes));
  const body = JSON.stringify(changes);
  if (changes.length)
    fetch(inLesson("changes"), { method: "POST", body, keepalive: true }).catch(() => {});
});
