// @ts-check
// The figure that belongs to a step. Both windows show it, and a hand in either moves it in both.

/**
 * @param {HTMLElement} home
 * @param {Act} act
 */
function startExhibit(home, act) {
  const panel = find("#exhibit");
  home.append(panel);
  const figures = startFigures();
  const thisWindow = Math.random();
  let changes = 0;
  /** @type {string | null} */
  let shown = null;
  /** By figure, the last change that came from elsewhere. @type {Record<string, string>} */
  const followed = {};

  figures.onChange((/** @type {string} */ id, /** @type {unknown} */ state) => {
    act("handle", { id, state, by: thisWindow, number: changes++ });
  });

  // After a click on a figure's button, the arrow keys are still the figure's.
  panel.addEventListener("click", (/** @type {MouseEvent} */ { detail }) => {
    if (detail) figures.show(shown);
  });

  return {
    /** @param {{chapter: string, beat: string} | null | undefined} step */
    of: (step) => (step ? figures.of(step.chapter, step.beat) : null),

    /** Width over height, while it shows. */
    shape: () => panel.clientWidth / panel.clientHeight,

    /**
     * For a clicker, which cannot drag: each turn moves the slider on, or presses the next button.
     * @param {string} id
     */
    *tour(id) {
      for (const slider of findAll(`#figure-${id} [type=range]`)) {
        while (slider.valueAsNumber < Number(slider.max)) {
          slider.valueAsNumber = 2 * slider.valueAsNumber || 1;
          yield slider.dispatchEvent(new Event("input", { bubbles: true }));
        }
      }
      for (const button of findAll(`#figure-${id} .presses button`)) yield button.click();
    },

    /** @param {{figure: string | null, handled: Record<string, any>}} state */
    show({ figure, handled }) {
      if (figure !== shown) {
        panel.hidden = !figure;
        figures.show((shown = figure));
      }
      const change = figure && handled[figure];
      // A window's own change comes back late, and would pull against the hand.
      if (!change || change.by === thisWindow) return;
      const name = `${change.by} ${change.number}`;
      if (followed[figure] !== name) figures.restore(figure, change.state);
      followed[figure] = name;
    },
  };
}
