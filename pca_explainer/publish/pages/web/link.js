// @ts-check
// Messages between the two windows. Each names its lesson, since either window can load another.
// Pages on file:// have no origin to name, so messages go to "*".

const SPEAKER_PAGE = new URL("?speaker", location.href).href;
const ASK_EVERY_MS = 500;
const MOST_UNANSWERED = 4;

/** @typedef {(action: string | null, detail?: any) => void} Act */

/**
 * The deck's end. `act` gets the speaker's presses, and null when it only asks for the state.
 * @param {Act} act
 */
function linkToSpeaker(act) {
  /** @type {Window | null} */
  let speaker = null;
  let summoned = false;

  addEventListener("message", ({ source, data }) => {
    const sender = /** @type {Window | null} */ (source);
    if (sender?.opener !== window || data?.action === undefined) return;
    if (data.edition === lesson.edition) {
      speaker = sender;
      act(data.action, data.detail);
    } else if (summoned) {
      // The folder has been rendered again, and these slides are the older of the two.
      sender.postMessage({ edition: lesson.edition }, "*");
    } else {
      summoned = true;
      sender.location.replace(SPEAKER_PAGE);
    }
  });

  return {
    open: () => Boolean(open(SPEAKER_PAGE, "speaker", "popup,width=1180,height=720")),
    isOpen: () => speaker?.closed === false,
    /** @param {object} state */
    send: (state) => speaker?.postMessage(state, "*"),
  };
}

/**
 * The speaker's end. `onLost` gets the name of a phrase that says why no state comes, or null.
 * @param {(state: any) => void} onState
 * @param {(why: string | null) => void} onLost
 * @returns {Act}
 */
function linkToDeck(onState, onLost) {
  const { edition } = lesson;
  let unanswered = 0;

  addEventListener("message", ({ source, data: state }) => {
    if (source !== opener) return;
    unanswered = 0;
    onLost(state.edition === edition ? null : "slides_differ");
    if (state.edition === edition) onState(state);
  });

  /**
   * Only a press in their window can make the slides fill a screen. Chromium can hand this one
   * over, but only to a named origin, which file:// lacks. Else the next press is sent there.
   */
  function askForFullScreen() {
    const handover = location.protocol !== "file:" && { targetOrigin: "/", delegate: "fullscreen" };
    opener?.postMessage({ edition, action: "present" }, handover || "*");
    if (!handover) opener?.focus();
  }

  /** @type {Act} */
  function act(action, detail) {
    if (action === "present") askForFullScreen();
    else if (action !== "speaker") opener?.postMessage({ edition, action, detail }, "*");
  }

  function ask() {
    // The slides' window may be open still, on another page.
    if (!opener || opener.closed || unanswered++ >= MOST_UNANSWERED) onLost("slides_gone");
    // A deck that was reloaded has forgotten this window until it hears from it.
    act(null);
  }
  setInterval(ask, ASK_EVERY_MS);
  ask();
  return act;
}
