// @ts-check
// Changes on their way to lesson.toml. The browser keeps each until the server has it, so a closed
// tab or a stopped studio loses none: the next page on this lesson sends them.

/**
 * @typedef {object} Parcel
 * @property {string} id
 * @property {Change[]} changes
 * @property {Values} route Where it was made.
 * @property {string} [typing] The same for all keystrokes of one visit to a field.
 * @property {string} [at] The field that tells of a mistake in it, if not that of its first key.
 * @property {"undo" | "redo"} [takenFrom]
 * @property {{name: string, data?: string}} [file] With its content as base64, if that is small.
 * @property {Blob} [blob]
 */

const LARGEST_KEPT = 3_500_000;

/** @param {string} lesson */
export const newId = (lesson) =>
  `outbox ${lesson} ${(performance.timeOrigin + performance.now()).toFixed(3)} ${Math.random()}`;

/** @param {Parcel} parcel */
export function keep(parcel) {
  try {
    localStorage.setItem(parcel.id, JSON.stringify({ ...parcel, blob: undefined }));
  } catch {
    // It is full or forbidden, so the change waits in this tab alone.
  }
}

/** @param {Parcel} parcel */
export const forget = (parcel) => localStorage.removeItem(parcel.id);

/** @param {Blob} blob @returns {Promise<string | undefined>} */
export async function asText(blob) {
  if (blob.size > LARGEST_KEPT) return undefined;
  const bytes = new Uint8Array(await blob.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** The oldest first. @param {string} lesson @returns {Parcel[]} */
export function leftOver(lesson) {
  const ids = Object.keys(localStorage).filter((id) => id.startsWith(`outbox ${lesson} `));
  return ids.sort().map((id) => {
    const parcel = JSON.parse(localStorage[id]);
    const bytes = Uint8Array.from(atob(parcel.file?.data ?? ""), (letter) => letter.charCodeAt(0));
    return parcel.file ? { ...parcel, blob: new Blob([bytes]) } : parcel;
  });
}
