// The slides by mouse and by touch.

const TOOLBAR_STAYS_MS = 3000;
// A mouse that moves further while it is down has dragged, and not clicked.
const CLICK_PIXELS = 8;
// A swipe is a flick: at least so far, and over so soon.
const [SWIPE_PIXELS, SWIPE_MS] = [50, 300];

const isOn = (event, selector) => Boolean(event.target.closest(selector));

/**
 * A click or tap steps on, or back in the left quarter; so does a swipe sideways. Moving the mouse,
 * or a touch, shows the toolbar for a while. Returns the function that hides it.
 */
function startPointer(deck, act) {
  const toolbar = find("#toolbar");
  let timer;
  /**
   * Since the first finger or button went down: its first and last events, how far it got, and
   * whether it is free to be a step.
   */
  let gesture = null;

  const settle = () => deck.classList.remove("stirred");
  function stir() {
    deck.classList.add("stirred");
    clearTimeout(timer);
    timer = setTimeout(settle, TOOLBAR_STAYS_MS);
  }
  const isZoomed = () => visualViewport.scale > 1.01;
  const isFree = (event) =>
    isOn(event, "#blank") || !(deck.dataset.tool || isOn(event, "#toolbar, button, #exhibit"));

  function isByToolbar({ y }) {
    const { top, bottom, height } = toolbar.getBoundingClientRect();
    return top - height / 2 < y && y < bottom + height / 2;
  }

  deck.addEventListener("pointerdown", (event) => {
    // A second finger makes it a pinch.
    if (event.isPrimary) gesture = { first: event, last: event, reach: 0, free: isFree(event) };
    else if (gesture) gesture.free = false;
  });
  deck.addEventListener("pointermove", (event) => {
    // The class should not see a toolbar whenever the teacher points.
    const summons = event.pointerType === "mouse" && (!deck.dataset.tool || isByToolbar(event));
    if (summons || isOn(event, "#toolbar")) stir();
    if (event.pointerId !== gesture?.first.pointerId) return;
    const away = Math.hypot(event.x - gesture.first.x, event.y - gesture.first.y);
    Object.assign(gesture, { last: event, reach: Math.max(gesture.reach, away) });
  });
  deck.addEventListener("pointerup", ({ pointerType }) => {
    // A tap waits for its click, which would land on a toolbar that showed now.
    if (pointerType === "mouse" || !gesture || gesture.reach < SWIPE_PIXELS) return;
    const { first, last, free } = gesture;
    const [across, down] = [last.x - first.x, last.y - first.y];
    const sideways = Math.abs(across) >= Math.max(SWIPE_PIXELS, 2 * Math.abs(down));
    const flicked = pointerType === "touch" && last.timeStamp - first.timeStamp < SWIPE_MS;
    if (free && sideways && flicked && !isZoomed()) act(across < 0 ? "next" : "back");
    else stir();
  });
  deck.addEventListener("click", (event) => {
    const { first, reach, free } = gesture ?? {};
    gesture = null;
    if (first?.pointerType !== "mouse" || !deck.dataset.tool) stir();
    // Browsers know a tap from a drag by themselves, but take any drag of a mouse for a click.
    const dragged = first?.pointerType !== "touch" && reach >= CLICK_PIXELS;
    // A choice that is narrowly missed must not show the answer.
    if (!free || dragged || isOn(event, "#poll, button")) return;
    act(event.clientX < innerWidth / 4 && !isOn(event, "#blank") ? "back" : "next");
  });
  visualViewport.addEventListener("resize", () => deck.classList.toggle("zoomed", isZoomed()));
  // A question or a figure leaves this much room for the toolbar.
  new ResizeObserver(() => {
    deck.style.setProperty("--toolbar", `${find(".buttons", toolbar).offsetHeight}px`);
  }).observe(toolbar);

  return () => {
    settle();
    find("#toolbar :focus")?.blur();
  };
}
