// Plays one step of lesson.mp4, pauses anywhere in it, and rests on its finished picture.
// One element holds the whole lesson and keeps its frame while it seeks, so nothing flashes.

// Stop this far, in seconds, before the next step's first frame: a pause takes time to act.
const BRAKING = 0.12;
// What a silent step keeps of each wait for speech, in seconds.
const BREATH = 0.3;
const REPAINT_AFTER_MS = 200;

class Projector {
  /** Steps play through their words, and not only their motion. It may change during one. */
  inFull = false;
  /** "playing", "paused" on the way, or at "rest". */
  phase = "rest";
  #video;
  #reel;
  #onFrame;
  #onEnd;
  #step = null;
  /** Where it is paused. The video itself may be a hair further on. */
  #pausedAt = 0;
  #nextFrame;
  #repaint;

  /**
   * `onFrame` is called whenever the picture changes, and `onEnd` when a step has played out.
   * The rest are as for a Reel.
   */
  constructor(video, { onFrame = () => {}, onEnd = () => {}, ...listeners } = {}) {
    [this.#video, this.#onFrame, this.#onEnd] = [video, onFrame, onEnd];
    video.src = "lesson.mp4";
    this.#reel = new Reel(video, listeners);
    // A hidden window gets no animation frames, and its browser may pause a silent video.
    for (const type of ["seeked", "playing", "timeupdate", "pause"]) {
      video.addEventListener(type, () => this.#update());
    }
  }

  get time() {
    return this.phase === "paused" ? this.#pausedAt : this.#reel.time;
  }

  /** How much of the step has played, from 0 to 1. */
  get part() {
    if (this.phase === "rest") return 1;
    return clamp(this.#playedBy(this.time) / this.#playedBy(this.#until) || 0, 0, 1);
  }

  /** Without a press in this window, the browser may refuse the sound and pause. */
  set audible(audible) {
    this.#video.muted = !audible;
    if (this.phase === "playing") this.#reel.play();
  }

  play(step, from = step.start) {
    this.#show(step, from, "playing");
  }

  /** With no step named, it pauses the one that is playing, if any is. */
  pause(step, time = this.time) {
    if (!step && this.phase !== "playing") return;
    this.#pausedAt = time;
    this.#show(step ?? this.#step, time, "paused");
  }

  rest(step = this.#step) {
    this.#show(step, step?.rest ?? this.time, "rest");
  }

  /** Pauses at that part of the step, or rests if it is the end. */
  scrub(part) {
    if (part >= 1) return this.rest();
    let time = this.#step.start + Math.max(part, 0) * this.#playedBy(this.#until);
    for (const [from, to] of this.#skipped) if (time > from) time += to - from;
    this.pause(this.#step, time);
  }

  get #until() {
    const { end, rest } = this.#step;
    return Math.min(this.inFull ? end : rest, end - BRAKING);
  }

  /** The stretches that a silent step passes over. */
  get #skipped() {
    const waits = this.inFull ? [] : this.#step.waits;
    return waits
      .map(([from, to]) => [from, to - BREATH])
      .filter(([from, to]) => to - from > BREATH);
  }

  /** In seconds of playing. */
  #playedBy(time) {
    const passed = this.#skipped.map(([from, to]) => clamp(time, from, to) - from);
    return passed.reduce((played, each) => played - each, time - this.#step.start);
  }

  #show(step, time, phase) {
    [this.#step, this.phase] = [step, phase];
    clearTimeout(this.#repaint);
    this.#reel.cue(time, phase === "playing");
    if (phase !== "playing") this.#repaintSoon();
    this.#onFrame();
  }

  #update() {
    if (this.phase !== "playing" || this.#reel.busy) return;
    const { time } = this;
    if (this.#video.paused || time >= this.#until) {
      this.rest();
      return this.#onEnd();
    }
    const wait = this.#skipped.find(([from, to]) => time >= from && time < to - BREATH);
    if (wait) this.#reel.cue(wait[1], true);
    this.#onFrame();
    cancelAnimationFrame(this.#nextFrame);
    this.#nextFrame = requestAnimationFrame(() => this.#update());
  }

  /** Chromium can fail to show a paused frame that comes on the heels of another. Ask again. */
  #repaintSoon() {
    this.#repaint = setTimeout(() => {
      if (this.#reel.busy) this.#repaintSoon();
      else this.#reel.cue(this.time + 0.001, false);
    }, REPAINT_AFTER_MS);
  }
}
