"""A plot's share of the stage, which it gives up as a panel arrives."""

from pca_stage.knob import Knob, Move, mix
from pca_stage.layout import PANEL, PLOT, STAGE, Box

STEADY = Knob()
"""At 1, a plot stays where a panel would leave it. A bare clip has none to make way for."""


class Room:
    """Give it to a `Plane` as its box, and call it in the plane's framing."""

    def __init__(self, beside_panel: Box = PLOT, alone: Box = STAGE, shared: bool = False) -> None:
        self._beside_panel, self._alone = beside_panel, alone
        self.shared = Knob(float(shared))
        self._makes_way = alone.overlaps(PANEL) and not beside_panel.overlaps(PANEL)

    def __call__(self) -> Box:
        edges = zip(self._alone, self._beside_panel, strict=True)
        return Box(*(mix(alone, beside, self.given_up()) for alone, beside in edges))

    def given_up(self) -> float:
        """From 0, when it is alone, to 1."""
        return max(self.shared(), STEADY() * self._makes_way)

    def share(self, seconds: float = 1.0) -> Move:
        return self.shared.to(1, seconds)

    def fill(self, seconds: float = 1.0) -> Move:
        return self.shared.to(0, seconds)
