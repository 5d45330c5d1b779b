"""What a choice would cost and risk. Buttons, previews and the coach all take it from here."""

from typing import NamedTuple

from lanrace.games.carts.forecast import Forecast
from lanrace.games.carts.presenter import words
from lanrace.words import Text, _, _p


class Price(NamedTuple):
    """In embers."""

    least: int
    most: int
    skid_percent: int

    @classmethod
    def of(cls, forecast: Forecast, owed: int = 0) -> "Price":
        """What a choice adds to the embers that are `owed` without it."""
        totals = [forecast.bill + min(ending.tolls, forecast.purse) - owed for ending in forecast.endings]
        return cls(min(totals), max(totals), words.skid_percent(forecast))

    @property
    def skids(self) -> bool:
        return self.skid_percent == 100

    @property
    def is_free(self) -> bool:
        return not (self.most or self.skid_percent)

    @property
    def embers(self) -> Text:
        return words.embers(self.least, self.most)

    @property
    def label(self) -> Text:
        return self._with_risk(self.embers)

    @property
    def short_label(self) -> Text:
        return self._with_risk(f"{words.span(self.least, self.most)}♦")

    def _with_risk(self, embers: Text) -> Text:
        if self.skids:
            return _("skid!")
        price = embers if self.most else _p("a price", "free")
        return (
            _("{price}, skid {percent}%", price=price, percent=self.skid_percent)
            if self.skid_percent
            else price
        )
