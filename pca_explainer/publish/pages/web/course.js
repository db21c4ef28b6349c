// Starts the course page.

const video = find("#player");
const lms = lesson.packaged ? openLms() : null;
const progress = new Progress(lms ?? browserStore(FOLDER));
const habits = new Habits();
// A course system keeps the place for each student. Here, one in another video would be no use.
const placeName = `place-in-${lesson.seconds}`;
const reel = startPlayer(video, lms ? lms.time : Number(habits.get(placeName)), (time) => {
  if (!lms) habits.set(placeName, time);
});
startToolbar(video, reel, habits);
if (lesson.questions.length) startQuiz(video, reel, progress);
if (lesson.packaged) {
  video.addEventListener("timeupdate", () => video.paused || reel.busy || progress.see(reel.time));
  startReporting(lms, video, reel, progress);
} else startEmbedding();
// Going Back, a browser refills the fields without a word to the page.
addEventListener("pageshow", async () => {
  await sleep(0);
  for (const field of findAll("#search, #address, .switches")) {
    field.dispatchEvent(new Event("input"));
  }
});
startFigures();
startFigureLinks(video, reel);
