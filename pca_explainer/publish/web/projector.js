// Plays one step of lesson.mp4 and rests on its finished picture.
// One element holds the whole lesson and keeps its frame while it seeks, so nothing flashes.

// Stop this far, in seconds, before the next step's first frame: a pause takes time to act.
const BRAKING = 0.12;

class Projector {
  #video;
  #ready = false;
  #step = null;
  /** The time at which to stop, while a step is playing. */
  #until = null;

  constructor(video, onRest = () => {}) {
    this.#video = video;
    this.onRest = onRest;
    video.src = "lesson.mp4";
    whenSeekable(video).then(() => {
      this.#ready = true;
      this.#apply();
    });
    // A hidden window gets no animation frames, and its browser may pause a silent video.
    video.addEventListener("timeupdate", () => this.#brake());
    video.addEventListener("pause", () => this.#brake());
  }

  /** `inFull` plays on through the narration, not only the motion. */
  play(step, inFull) {
    this.#step = step;
    this.#until = Math.min(inFull ? step.end : step.motionEnd, step.end - BRAKING);
    this.#apply();
  }

  rest(step = this.#step) {
    this.#step = step;
    this.#until = null;
    this.#apply();
    this.onRest();
  }

  #apply() {
    if (!this.#ready) return;
    const video = this.#video;
    if (this.#until === null) {
      video.pause();
      video.currentTime = this.#step?.rest ?? 0;
    } else {
      video.currentTime = this.#step.start;
      play(video);
      this.#watch();
    }
  }

  #brake() {
    const video = this.#video;
    if (!this.#ready || this.#until === null) return;
    if (video.paused || video.currentTime >= this.#until) this.rest();
  }

  #watch() {
    cancelAnimationFrame(this.watching);
    this.#brake();
    if (this.#until !== null) this.watching = requestAnimationFrame(() => this.#watch());
  }
}
