// @ts-check
// The buttons under the course page's video, and their keys.

const [SLOWEST, FASTEST, SPEED_STEP] = [0.5, 2, 0.25];
// A press this soon after a sentence's start, in seconds, means the sentence before it.
const JUST_BEGUN = 1;
const SAY_COPIED_MS = 4000;

/**
 * @param {HTMLVideoElement} video
 * @param {Reel} reel
 * @param {Habits} habits
 */
function startToolbar(video, reel, habits) {
  startSpeed(video, habits);
  if (!lesson.burntCaptions) startCaptionSwitch(video, habits);
  if (!lesson.packaged) startLinking(reel);
  const starts = findAll(".passage p [data-time]").map(timeOf);
  find("#sentence-back").addEventListener("click", () => {
    reel.cue(starts.findLast((start) => start < reel.time - JUST_BEGUN) ?? 0, !video.paused);
  });
  startPlayerKeys(video, reel, habits);
}

/**
 * The player's own menu can change the speed too.
 * @param {HTMLVideoElement} video
 * @param {Habits} habits
 */
function startSpeed(video, habits) {
  /** @param {number} speed */
  const set = (speed) => (video.playbackRate = clamp(speed, SLOWEST, FASTEST));
  find("#slower").addEventListener("click", () => set(video.playbackRate - SPEED_STEP));
  find("#faster").addEventListener("click", () => set(video.playbackRate + SPEED_STEP));
  const show = () => (find("#speed").textContent = `${numberFormat({})(video.playbackRate)}×`);
  video.defaultPlaybackRate = set(Number(habits.get("speed")) || 1);
  show();
  video.addEventListener("ratechange", () => {
    show();
    if (video.defaultPlaybackRate === video.playbackRate) return;
    // A video that must be loaded again starts at its default.
    video.defaultPlaybackRate = video.playbackRate;
    habits.set("speed", video.playbackRate);
  });
}

/**
 * @param {HTMLVideoElement} video
 * @param {Habits} habits
 */
function startCaptionSwitch(video, habits) {
  const [button, track] = [find("#captions"), video.textTracks[0]];
  /** @param {boolean} on */
  function set(on) {
    if (on !== (track.mode === "showing")) track.mode = on ? "showing" : "hidden";
    if (String(on) !== (habits.get("captions") ?? "true")) habits.set("captions", on);
    button.setAttribute("aria-pressed", on);
  }
  set(habits.get("captions") !== "false");
  button.addEventListener("click", () => set(track.mode !== "showing"));
  video.textTracks.addEventListener("change", () => set(track.mode === "showing"));
}

/** @param {Reel} reel */
function startLinking(reel) {
  const [field, status] = [find("#link"), find("#link-copied")];
  let clearing = 0;
  find("#copy-link").addEventListener("click", async () => {
    field.value = new URL(`#t=${Math.floor(reel.time + SEEK_SLACK)}`, location.href).href;
    await copyField(field, status);
    clearTimeout(clearing);
    if (field.hidden) clearing = setTimeout(() => say(status, null), SAY_COPIED_MS);
  });
  field.addEventListener("blur", () => {
    field.hidden = true;
    say(status, null);
  });
}

/**
 * @param {HTMLVideoElement} video
 * @param {Reel} reel
 * @param {Habits} habits
 */
function startPlayerKeys(video, reel, habits) {
  // Speech input types letters, so WCAG asks that such keys can be switched off.
  const letters = find("#letter-keys");
  letters.checked = habits.get("keys") !== "false";
  letters.addEventListener("change", () => habits.set("keys", letters.checked));
  const toggle = () => (video.paused ? reel.play() : video.pause());

  // A button keeps the focus after a click, and Space would press it again.
  function handBack(/** @type {MouseEvent} */ event) {
    const inPlayer = /** @type {Element} */ (event.target).closest("#passages, .tools button");
    if (inPlayer && event.detail) video.focus({ preventScroll: true });
  }
  find(".watch").addEventListener("click", handBack, { capture: true });
  addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    const taken = isTakingKeys(target) || target.closest("#question, dialog");
    if (taken || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toUpperCase();
    if (key === " ") {
      // Elsewhere, Space presses a control, works the player's own, or scrolls the page.
      const inSight = video.getBoundingClientRect().bottom > 0;
      if (target.matches("video, button, summary, input") || !inSight) return;
      event.preventDefault();
      if (!event.repeat) toggle();
    } else if (letters.checked && key === "K") toggle();
    else if (letters.checked) {
      findAll(".tools button")
        .find((button) => button.getAttribute("aria-keyshortcuts") === key)
        ?.click();
    }
  });
}

/** @param {Element} focused */
function isTakingKeys(focused) {
  return focused.matches("[type=search], [type=text], textarea, select, canvas");
}
