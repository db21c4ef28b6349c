// @ts-check
// Small pictures of the steps. They are drawn from lesson.mp4, so the folder needs no more files.

const THUMBNAIL_WIDTH = 480;

/**
 * Returns the function that gives a canvas for each of some steps, and fills the new ones in turn,
 * starting with those nearest to a time.
 */
function startThumbnails() {
  const video = element("video", { muted: true, playsInline: true, preload: "auto" });
  /** @type {Reel | undefined} */
  let reel;
  /** @type {{step: {rest: number}, canvas: HTMLCanvasElement}[]} */
  let wanted = [];
  let sought = -1;
  /** By step, those that are filled. @type {Map<object, HTMLCanvasElement>} */
  const drawn = new Map();

  function drawAndGoOn() {
    if (!reel || reel.busy || !wanted.length) return;
    const [{ step, canvas }] = wanted;
    if (step.rest !== sought) return reel.cue((sought = step.rest), false);
    canvas.height = (THUMBNAIL_WIDTH * video.videoHeight) / video.videoWidth;
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    context.imageSmoothingQuality = "high";
    context.drawImage(video, 0, 0, canvas.width, canvas.height);
    drawn.set(step, canvas);
    wanted.shift();
    drawAndGoOn();
  }
  video.addEventListener("seeked", drawAndGoOn);

  return function thumbnails(/** @type {{rest: number}[]} */ steps, /** @type {number} */ near) {
    if (!reel) {
      // From a host without Range requests, the slides hold a copy already.
      video.src = find("video").src;
      reel = new Reel(video);
    }
    const canvases = steps.map(
      (step) => drawn.get(step) ?? element("canvas", { width: THUMBNAIL_WIDTH }),
    );
    wanted = steps
      .map((step, at) => ({ step, canvas: canvases[at] }))
      .filter(({ step }) => !drawn.has(step))
      .sort((one, other) => Math.abs(one.step.rest - near) - Math.abs(other.step.rest - near));
    drawAndGoOn();
    return canvases;
  };
}
