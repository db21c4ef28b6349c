// @ts-check
// Small pictures of the steps. They are drawn from lesson.mp4, so the folder needs no more files.

const THUMBNAIL_WIDTH = 480;

/** Returns the function that gives a canvas for each of some times, and fills them in turn. */
function startThumbnails() {
  const video = element("video", { muted: true, playsInline: true, preload: "auto" });
  /** @type {Reel | undefined} */
  let reel;
  /** @type {{time: number, canvas: HTMLCanvasElement}[]} */
  let wanted = [];
  let sought = -1;

  function drawAndGoOn() {
    if (!reel || reel.busy || !wanted.length) return;
    const [{ time, canvas }] = wanted;
    if (time !== sought) return reel.cue((sought = time), false);
    canvas.height = (THUMBNAIL_WIDTH * video.videoHeight) / video.videoWidth;
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    context.imageSmoothingQuality = "high";
    context.drawImage(video, 0, 0, canvas.width, canvas.height);
    wanted.shift();
    drawAndGoOn();
  }
  video.addEventListener("seeked", drawAndGoOn);

  return function thumbnails(/** @type {number[]} */ times) {
    if (!reel) {
      // From a host without Range requests, the slides hold a copy already.
      video.src = find("video").src;
      reel = new Reel(video);
    }
    const canvases = times.map(() => element("canvas", { width: THUMBNAIL_WIDTH }));
    wanted = times.map((time, at) => ({ time, canvas: canvases[at] }));
    drawAndGoOn();
    return canvases;
  };
}
