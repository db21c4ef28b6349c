// Keys, buttons and dialogs, the same in both windows. They only name an action.

// An action, its phrase, its keys, and any detail that each key gives it.
// Clickers send PageDown and PageUp, "b" or "." to blank, and F5 to start the show.
const KEYS = [
  ["next", "key_next", [" ", "ArrowRight", "ArrowDown", "PageDown"]],
  ["back", "key_back", ["Shift+ ", "ArrowLeft", "ArrowUp", "PageUp"]],
  ["replay", "key_replay", ["r"]],
  ["pause", "key_pause", ["p", "k"]],
  ["nudge", "key_scrub", ["Shift+ArrowLeft", "Shift+ArrowRight"], [-1, 1]],
  ["figure", "key_figure", ["t"]],
  ["laser", "key_laser", ["l"]],
  ["pen", "key_pen", ["d"]],
  ["erase", "key_erase", ["e"]],
  ["mark", "key_mark", [..."123456"], [0, 1, 2, 3, 4, 5]],
  ["first", "key_first", ["Home"]],
  ["last", "key_last", ["End"]],
  ["overview", "key_overview", ["o"]],
  ["return", "key_return", ["Backspace"]],
  ["blank", "key_blank", ["b", "."]],
  ["clear", "key_clear", ["Escape"]],
  ["narration", "key_narration", ["n"]],
  ["captions", "key_captions", ["c"]],
  ["speaker", "key_speaker", ["s"]],
  ["fullScreen", "key_full_screen", ["f"]],
  ["present", "key_present", ["F5"]],
  ["help", "key_help", ["?"]],
];
const KEY_SIGNS = { ArrowRight: "→", ArrowDown: "↓", ArrowLeft: "←", ArrowUp: "↑" };
const KEY_PHRASES = {
  " ": "key_space",
  PageDown: "key_page_down",
  PageUp: "key_page_up",
  Home: "key_home",
  End: "key_end",
  Backspace: "key_backspace",
  Escape: "key_escape",
};
const DOUBLE_PRESS_MS = 500;

/**
 * `act(action, detail)` gets every action but those that concern only this window.
 * Returns the function that shows the deck's state on the controls.
 */
function startControls(act, exhibit) {
  const overview = startOverview(act, exhibit);
  const scrubber = find("#scrubber");
  let route = { index: 0, left: [] };
  let blankedAt = -Infinity;

  function perform(action, detail) {
    if (action === "overview") overview.open(route);
    else if (action === "help") find("#help").showModal();
    else if (action !== "fullScreen") act(action, detail);
    else if (document.fullscreenElement) document.exitFullscreen();
    else document.documentElement.requestFullscreen?.();
  }

  function performInDialog(dialog, action) {
    if (dialog.id === "overview" && ["next", "back", "blank"].includes(action)) {
      return overview.steer(action);
    }
    dialog.close();
    if (action === "return") act(action);
  }

  /** A clicker has no other key to open the overview with. */
  function performBlank(time) {
    const twice = time - blankedAt < DOUBLE_PRESS_MS;
    blankedAt = twice ? -Infinity : time;
    act(twice ? "wake" : "blank");
    if (twice) perform("overview");
  }

  addEventListener("keydown", (event) => {
    // A figure has its own use for some keys.
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    const [action, detail] = meaningOf(event);
    if (!action || isForControl(event)) return;
    event.preventDefault();
    // A clicker's button held a moment too long must not run through the lesson.
    if (event.repeat && action !== "nudge") return;
    if (action !== "blank") blankedAt = -Infinity;
    const dialog = find("dialog[open]");
    if (dialog) performInDialog(dialog, action);
    else if (action === "blank") performBlank(event.timeStamp);
    else perform(action, detail);
  });

  addEventListener("click", (event) => {
    const button = event.target.closest("main button");
    // After a mouse click, Space should step on and not press this button again.
    if (event.detail) button?.blur();
    const { action, detail } = button?.dataset ?? {};
    if (action) perform(action, detail && Number(detail));
  });
  scrubber.addEventListener("input", () => act("scrub", scrubber.valueAsNumber));
  scrubber.addEventListener("pointerup", () => setTimeout(() => scrubber.blur()));
  listKeys(find("#help dl"));

  return function reflect(state) {
    ({ route } = state);
    const step = lesson.steps[route.index];
    const { phase } = state.motion;
    const pressed = { ...state, [state.tool]: true };
    const unusable = {
      pause: phase === "rest",
      replay: !step,
      figure: !exhibit.of(step),
      erase: !state.ink[inkedOn(state)],
      return: !route.left.length,
    };
    for (const button of findAll("#toolbar button")) {
      const { action } = button.dataset;
      button.disabled = Boolean(unusable[action]);
      if (button.hasAttribute("aria-pressed")) {
        button.setAttribute("aria-pressed", Boolean(pressed[action]));
      }
    }
    for (const choice of findAll("[data-action=mark]")) {
      choice.setAttribute("aria-pressed", Number(choice.dataset.detail) === state.marked);
    }
    find("#toolbar").classList.toggle("paused", phase === "paused");
    scrubber.disabled = Boolean(!step || step.question || state.figure);
    find("[data-action=sound]").hidden = !state.soundRefused;
    say(find(".trouble"), ...state.trouble);
    say(find(".notice"), state.notice);
  };
}

function showScrubbed(projector) {
  const scrubber = find("#scrubber");
  // A hand that is on it is ahead of the picture.
  if (!scrubber.matches(":active")) scrubber.value = projector.part;
}

/** A key's action and its detail. */
function meaningOf({ key, shiftKey }) {
  const plain = key.length === 1 ? key.toLowerCase() : key;
  for (const name of shiftKey ? [`Shift+${plain}`, plain] : [plain]) {
    const [action, , keys, details] = KEYS.find(([, , keys]) => keys.includes(name)) ?? [];
    if (action) return [action, details?.[keys.indexOf(name)]];
  }
  return [];
}

function isForControl({ key, target }) {
  // A button keeps the focus for a moment after it has been hidden.
  if (key === " ") return target.matches("button, [type=checkbox]") && target.offsetParent;
  return target.matches("#scrubber") && key.startsWith("Arrow");
}

function listKeys(list) {
  const name = (key) =>
    KEY_PHRASES[key] ? words(KEY_PHRASES[key]) : (KEY_SIGNS[key] ?? key.toUpperCase());
  const cap = (key) =>
    key.startsWith("Shift+")
      ? element("kbd", {}, words("key_shifted", { key: name(key.slice("Shift+".length)) }))
      : element("kbd", {}, name(key));
  for (const [, meaning, keys] of KEYS) {
    list.append(element("dt", {}, ...keys.map(cap)), element("dd", {}, words(meaning)));
  }
}
