// @ts-check
// The one piece of work that the studio does in the background: asking for it, and how it goes.

import { h } from "./dom.js";
import { settled } from "./saving.js";
import { askAgain, follow, post, refusalIn } from "./server.js";
import { draw, inLesson } from "./state.js";
import { alert, button } from "./widgets.js";

const LOOK_EVERY_MS = 400;
/** @type {Values} */
const STAGES = { Speaking: "Speaking the words, before filming", Filming: "Filming the pictures" };
const ui = { refused: { kind: "", message: "" }, timer: 0 };

/** What has been made, looked at again and again while work goes on. @returns {Outputs | null} */
export function followOutputs() {
  const outputs = follow(inLesson("outputs")).value;
  if (outputs && isBusy(outputs) && !ui.timer) {
    ui.timer = setTimeout(() => {
      ui.timer = 0;
      askAgain(inLesson("outputs"));
    }, LOOK_EVERY_MS);
  }
  return outputs;
}

export const isBusy = (/** @type {Outputs} */ { job }) =>
  job?.state === "running" || job?.state === "stopping";

/** @param {string} action @param {object} [wish] @returns {Promise<string | undefined>} The id of the work. */
export async function ask(action, wish) {
  ui.refused = { kind: "", message: "" };
  await settled();
  const answer = await post(inLesson(`outputs/${action}`), wish).catch((error) => {
    ui.refused = { kind: action, message: refusalIn(error).message };
    draw();
  });
  askAgain(inLesson("outputs"));
  return answer?.job?.id;
}

/** @param {string} kind @param {Outputs} outputs */
export function progress(kind, outputs) {
  const { job } = outputs;
  if (!job || job.kind !== kind || !isBusy(outputs)) return null;
  const stage =
    job.state === "stopping"
      ? "Stopping"
      : job.done === 1
        ? "Putting it together"
        : (STAGES[job.stage] ?? job.stage);
  const done = job.done && job.done < 1 ? { value: job.done } : { key: "unknown" };
  return [
    h(
      "div.progress",
      {},
      h("p", { role: "status" }, `${stage}…`),
      h("progress", { ...done, "aria-label": stage }),
    ),
    button("Cancel", () => ask("cancel"), { off: job.state === "stopping" }),
  ];
}

/** @param {string} kind @param {Outputs} outputs */
export function failure(kind, { job }) {
  if (ui.refused.kind === kind) return alert(ui.refused.message);
  if (job?.kind !== kind) return null;
  if (job.state === "cancelled")
    return h(
      "p.help.whole",
      { role: "status" },
      "Cancelled. What was finished is kept for next time.",
    );
  return job.state === "failed" && alert(job.problem);
}
