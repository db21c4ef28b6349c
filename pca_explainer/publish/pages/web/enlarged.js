// @ts-check
// A question's picture over the whole window. Where that is small, it is larger, and scrolls.

/** @param {HTMLVideoElement} video */
function startEnlarging(video) {
  const dialog = find("#enlarged");
  const [canvas, view] = [find("canvas", dialog), find("div", dialog)];
  function draw() {
    Object.assign(canvas, { width: video.videoWidth, height: video.videoHeight });
    canvas.getContext("2d").drawImage(video, 0, 0);
  }
  function enlarge() {
    draw();
    canvas.ariaLabel = find("#described p").textContent || find("#ask").textContent;
    dialog.showModal();
    view.scrollTo(0, 0);
  }
  find("#enlarge").addEventListener("click", enlarge);
  // It has no controls only while a question is asked over it.
  video.addEventListener("click", () => video.controls || enlarge());
  video.addEventListener("seeked", () => dialog.open && draw());
}
