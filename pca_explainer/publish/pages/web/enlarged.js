// @ts-check
// A question's picture over the whole window.

/** @param {HTMLVideoElement} video */
function startEnlarging(video) {
  const dialog = find("#enlarged");
  const [canvas, ask] = [find("canvas", dialog), find("p", dialog)];
  function draw() {
    Object.assign(canvas, { width: video.videoWidth, height: video.videoHeight });
    canvas.getContext("2d").drawImage(video, 0, 0);
  }
  function enlarge() {
    draw();
    ask.textContent = find("#ask").textContent;
    canvas.ariaLabel = find("#described p").textContent || ask.textContent;
    dialog.showModal();
  }
  find("#enlarge").addEventListener("click", enlarge);
  // It has no controls only while a question is asked over it.
  video.addEventListener("click", () => video.controls || enlarge());
  video.addEventListener("seeked", () => dialog.open && draw());
}
