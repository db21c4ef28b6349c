// @ts-check
// The ways from the video to a figure. The link under it follows the beat that is playing.

/**
 * @param {HTMLVideoElement} video
 * @param {{time: number}} reel
 */
function startFigureLinks(video, reel) {
  const offers = findAll(".under .to-figure");
  const passages = findAll(".passage");
  function offer() {
    const passage = passages.findLast((each) => timeOf(each) <= reel.time + SEEK_SLACK);
    const step = (passage ?? passages[0]).dataset;
    for (const link of offers)
      link.hidden = link.hash !== `#figure-${figureOf(step.chapter, step.beat)}`;
  }
  for (const type of ["timeupdate", "seeking"]) video.addEventListener(type, offer);
  offer();
  for (const link of findAll(".to-figure")) link.addEventListener("click", () => video.pause());
}
