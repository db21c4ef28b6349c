// @ts-check
// Copies a field's text, or else selects it for the reader to copy.

/**
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {HTMLElement} status
 */
async function copyField(field, status) {
  try {
    await navigator.clipboard.writeText(field.value);
    say(status, "copied");
  } catch {
    // Plain http has no clipboard, and a frame may be denied it.
    field.hidden = false;
    field.focus();
    field.select();
    say(status, "copy_by_hand");
  }
}
