// The transcript: it seeks on a click, narrows to a search, and follows playback.

const DRAG_PIXELS = 5;

/** Returns the function to call as the video plays, or jumps. */
function startTranscript(seek, reached) {
  const list = find("#passages");
  const passages = findAll(".passage", list);
  const sentences = findAll("p [data-time]", list);
  const [search, followButton] = [find("#search"), find("#follow")];
  let current, pressed;

  list.addEventListener("pointerdown", (event) => (pressed = event));
  list.addEventListener("click", (event) => {
    const timed = event.target.closest("[data-time]");
    const moved = event.detail && pressed && Math.hypot(event.x - pressed.x, event.y - pressed.y);
    const selecting = moved > DRAG_PIXELS && String(getSelection());
    if (timed && !selecting) seek(timeOf(timed));
  });

  const isInView = (passage) =>
    passage.offsetTop + passage.offsetHeight > list.scrollTop &&
    passage.offsetTop < list.scrollTop + list.clientHeight;
  const isSearching = () => Boolean(search.value.trim());
  const hasStrayed = () => Boolean(current) && !isSearching() && !isInView(current);
  const offerToFollow = () => (followButton.hidden = !hasStrayed());

  function scrollToCurrent() {
    list.scrollTop = current && !isSearching() ? current.offsetTop - list.clientHeight / 4 : 0;
    offerToFollow();
  }
  list.addEventListener("scroll", offerToFollow);
  // While a question has its place, it cannot scroll.
  let wasHidden = false;
  new ResizeObserver(() => {
    if (wasHidden) scrollToCurrent();
    wasHidden = !list.clientHeight;
  }).observe(list);
  followButton.addEventListener("click", () => {
    scrollToCurrent();
    find("button", current).focus({ preventScroll: true });
  });

  search.addEventListener("input", () => {
    const gist = search.value.replace(FILLERS, "").trim() || search.value;
    const count = narrow(list, searchPatterns(search.value)) || narrow(list, searchPatterns(gist));
    const phrase = ["no_matches", "one_match"][count] ?? "many_matches";
    say(find("#matches"), isSearching() && phrase, { count: decimal(count) });
    scrollToCurrent();
  });

  return function follow(jumped) {
    const passage = passages.findLast(reached);
    const sentence = sentences.findLast(reached);
    markCurrent(sentences, passage?.contains(sentence ?? null) ? sentence : null);
    if (!passage || passage === current) return;
    // Someone who has scrolled away to read is left there.
    const reading = isSearching() || (hasStrayed() && !jumped);
    current = passage;
    markCurrent(passages, passage);
    if (reading) offerToFollow();
    else scrollToCurrent();
  };
}

/** Keeps and counts the passages and summaries that hold each word, or have it in a title. */
function narrow(list, patterns) {
  for (const part of findAll(".part", list)) {
    const inTitle = highlight(find("h2", part), patterns);
    for (const each of findAll(".passage, .gist", part)) {
      const isGist = each.matches(".gist");
      const places = isGist ? [each] : findAll(".words", each);
      const found = places.flatMap((place) => highlight(place, patterns));
      const hasAll = patterns.every((word) => found.includes(word) || inTitle.includes(word));
      each.hidden = !hasAll || (isGist && !found.length);
    }
  }
  return findAll(":is(.passage, .gist):not([hidden])", list).length;
}
