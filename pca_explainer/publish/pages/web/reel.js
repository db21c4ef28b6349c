// lesson.mp4 in a video element: it goes where it was last asked to, on any host and on file://.

const SIGN_AFTER_MS = 500;
const RETRY_AFTER_MS = 1000;
const RECONNECT_AFTER_MS = 15_000;

const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

function hostAnswers() {
  const signal = AbortSignal.timeout(RECONNECT_AFTER_MS);
  return fetch("lesson.mp4", { method: "HEAD", cache: "no-store", signal }).then(
    (response) => response.status < 500,
    () => false,
  );
}

class Reel {
  #video;
  #onTrouble;
  #onRefused;
  /** The latest request, until the video can take it. */
  #wish = null;
  #seekable = false;
  /** What keeps the video from playing, as a phrase's name and values. */
  #trouble = null;
  #retried = false;
  #slow = false;
  #signTimer = null;
  #reconnectTimer;

  /** `onTrouble` gets a phrase's name and values, or nothing once all is well again. */
  constructor(video, { onTrouble = () => {}, onRefused = () => {} } = {}) {
    [this.#video, this.#onTrouble, this.#onRefused] = [video, onTrouble, onRefused];
    video.addEventListener("loadedmetadata", () => this.#opened());
    video.addEventListener("error", () => this.#recover());
    video.addEventListener("play", () => {
      // The player's own button must not start the wrong chapter while the right one loads.
      if (this.#wish && !video.paused) this.cue(this.#wish.time, true);
    });
    for (const type of ["seeking", "seeked", "waiting", "playing", "pause", "progress"]) {
      video.addEventListener(type, () => this.#update());
    }
    if (video.error) this.#recover();
    else if (video.readyState) this.#opened();
  }

  /** Where the video is, or is about to be. */
  get time() {
    return this.#wish?.time ?? this.#video.currentTime;
  }

  get busy() {
    const video = this.#video;
    const starved = !video.paused && video.readyState < video.HAVE_FUTURE_DATA;
    return Boolean(this.#wish) || video.seeking || starved;
  }

  cue(time, playing) {
    const video = this.#video;
    this.#wish = { time, playing };
    // iOS may load nothing, not even the length, until a press has asked it to play.
    if (!video.readyState) video.play().catch(() => {});
    if (!playing || !this.#canSeek) video.pause();
    this.#update();
  }

  /** A wish starts playing by itself. A play() that a pause overtakes is no fault. */
  play() {
    if (this.#wish) return;
    this.#video.play().catch(({ name }) => name === "NotAllowedError" && this.#onRefused());
  }

  /** Seeks that overtake each other can leave Chromium seeking for good, so each waits its turn. */
  get #canSeek() {
    return this.#seekable && !this.#video.seeking;
  }

  #update() {
    const video = this.#video;
    if (this.#wish && this.#canSeek) {
      const { time, playing } = this.#wish;
      this.#wish = null;
      video.currentTime = time;
      if (playing) this.play();
    }
    const dormant = !video.readyState && video.networkState === video.NETWORK_IDLE;
    this.#watch(this.busy && !dormant);
  }

  /** A short wait gets no sign. A long silence gets a new connection. */
  #watch(waiting) {
    clearTimeout(this.#reconnectTimer);
    if (waiting) {
      this.#signTimer ??= setTimeout(() => {
        this.#slow = true;
        this.#report();
      }, SIGN_AFTER_MS);
      if (!this.#trouble) this.#reconnectTimer = setTimeout(() => this.#load(), RECONNECT_AFTER_MS);
    } else {
      clearTimeout(this.#signTimer);
      [this.#signTimer, this.#slow] = [null, false];
    }
    this.#report();
  }

  #report(trouble = this.#trouble) {
    this.#trouble = trouble;
    if (this.#slow) this.#onTrouble(...(trouble ?? ["loading"]));
    else this.#onTrouble(trouble?.[0] === "unplayable" ? "unplayable" : undefined);
  }

  #opened() {
    const { seekable, duration } = this.#video;
    this.#retried = false;
    this.#seekable = seekable.length > 0 && seekable.end(0) > duration - 1;
    this.#trouble = this.#seekable ? null : ["loading"];
    if (!this.#seekable) this.#download().catch(() => this.#recover());
    this.#update();
  }

  /** A host without Range requests must send the whole video before it can seek. */
  async #download() {
    // Through its cache, Chromium would wait until the player's own request is given up.
    const response = await fetch(this.#video.currentSrc, { cache: "no-store" });
    if (!response.ok) throw new Error(response.statusText);
    const size = Number(response.headers.get("Content-Length"));
    let received = 0;
    const counter = new TransformStream({
      transform: (chunk, stream) => {
        received += chunk.length;
        const part = percent(Math.min(Math.floor((100 * received) / size) / 100, 1), 0);
        if (size) this.#report(["downloading", { percent: part }]);
        stream.enqueue(chunk);
      },
    });
    const whole = await new Response(response.body.pipeThrough(counter)).blob();
    this.#load(URL.createObjectURL(whole.slice(0, whole.size, "video/mp4")));
  }

  /** The file is at fault only if it fails again when its host is known to answer. */
  async #recover() {
    const video = this.#video;
    const damaged = video.error?.code === MediaError.MEDIA_ERR_DECODE;
    if (damaged || location.protocol === "file:" || (this.#retried && (await hostAnswers()))) {
      return this.#report(["unplayable"]);
    }
    this.#holdPlace();
    this.#trouble = ["loading"];
    this.#update();
    while (!(await hostAnswers())) {
      this.#report(["disconnected"]);
      await sleep(RETRY_AFTER_MS);
    }
    await sleep(RETRY_AFTER_MS);
    this.#retried = true;
    this.#load();
  }

  #holdPlace() {
    const { currentTime, paused } = this.#video;
    if (currentTime || !paused) this.#wish ??= { time: currentTime, playing: !paused };
    this.#seekable = false;
  }

  #load(source = this.#video.src) {
    this.#holdPlace();
    this.#trouble = null;
    this.#video.src = source;
    this.#update();
  }
}
