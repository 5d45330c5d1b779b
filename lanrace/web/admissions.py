"""Which browsers may come in. An address is enough only at an open table from which nobody has been removed.

Elsewhere a browser with no seat needs an *admission*: a secret that it is given while it is inside. It gets
inside by the table's code or by knocking. A removed guest holds an admission and knows the code too, so
each removal voids the phones' admissions, and the code opens nothing until the organiser has let them back.
"""

import hmac
from typing import Literal

from fairtable.allowance import Allowance
from fairtable.net.limits import now_ms
from lanrace.table.api.ports import Knock, Refused, Table
from lanrace.web import limits
from lanrace.words import _


class Admissions:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._guesses = Allowance(limits.CODE_GUESS_BURST, 1000 * limits.CODE_GUESS_GAP_S)
        self._knocks = Allowance(limits.KNOCK_BURST, 1000 * limits.KNOCK_GAP_S)

    def current(self, *, tv: bool) -> str:
        """The key is the laptop's own token, which outlasts a resume and is sent to no page.

        A TV's admission opens no seat, so a removal leaves it good.
        """
        purpose = ["tv"] if tv else ["phone", *sorted(person.id for person in self._table.removed)]
        message = " ".join(["lanrace admission", *purpose]).encode()
        return hmac.digest(self._table.local.token.encode(), message, "sha256")[:18].hex()

    def obstacle(self, admission: str, *, tv: bool) -> Literal["", "locked", "guarded"]:
        if not (self._table.locked or self._table.removed):
            return ""
        if hmac.compare_digest(admission.encode(), self.current(tv=tv).encode()):
            return ""
        return "guarded" if self._table.removed else "locked"

    def check_code(self, code: str) -> None:
        """Raises `Refused` unless it lets a browser in. All browsers share one allowance of guesses."""
        if self._table.removed:
            raise Refused(_("The code lets nobody in now. Ask to come in."))
        if not self._guesses.take(now_ms()):
            raise Refused(_("There have been too many wrong codes. Wait a moment, or ask to come in."))
        if not self._table.is_code(code):
            raise Refused(_("That is not this table's code."))
        self._guesses.give_back()

    def knock(self, name: str) -> Knock:
        if not self._knocks.take(now_ms()):
            raise Refused(_("Too many people are asking at once. Try again in a moment."))
        return self._table.knock(name)
