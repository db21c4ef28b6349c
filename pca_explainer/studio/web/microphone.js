// @ts-check
// The microphone: open while the recorder is, so that a take starts at once.

/** @type {Values} */
const PROBLEMS = {
  NotAllowedError:
    "The browser is not letting this page use the microphone. Allow it, by the icon beside the address, and try again.",
  NotFoundError: "No microphone was found. Plug one in, and try again.",
};
/** @type {Values} */
const ENDINGS = { "audio/mp4": "m4a", "audio/ogg": "ogg" };

export class Microphone {
  /** @param {MediaStream} stream */
  constructor(stream) {
    this.stream = stream;
    this.context = new AudioContext();
    this.analyser = this.context.createAnalyser();
    this.context.createMediaStreamSource(stream).connect(this.analyser);
  }

  /** Or else what to tell the teacher. @returns {Promise<Microphone | string>} */
  static async open() {
    try {
      return new Microphone(
        await navigator.mediaDevices.getUserMedia({ audio: { echoCancellation: false } }),
      );
    } catch (error) {
      return (
        PROBLEMS[/** @type {Error} */ (error).name] ??
        "The microphone could not be started. Close other programs that use it, and try again."
      );
    }
  }

  /** From 0 to 1. */
  get level() {
    const samples = new Float32Array(this.analyser.fftSize);
    this.analyser.getFloatTimeDomainData(samples);
    return Math.sqrt(Math.max(...samples.map(Math.abs)));
  }

  /**
   * Returns what stops it. The take is handed over also if the microphone is pulled out.
   * @param {(take: Blob, ending: string) => void} finished
   */
  record(finished) {
    const recorder = new MediaRecorder(this.stream, { audioBitsPerSecond: 96_000 });
    recorder.ondataavailable = ({ data }) =>
      finished(data, ENDINGS[data.type.split(";")[0]] ?? "webm");
    recorder.start();
    return () => recorder.state === "inactive" || recorder.stop();
  }

  close() {
    this.stream.getTracks().forEach((track) => track.stop());
    this.context.close();
  }
}
