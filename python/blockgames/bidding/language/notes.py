"""The meaning, the flags and the next table that follow a rule's condition."""

from typing import Any

from blockgames import _native
from blockgames.bidding.language.expressions import Compiled, Scope
from blockgames.bidding.language.parsing import Syntax, variables_in
from blockgames.bidding.language.rules import force_in


class Notes:
    """The notes of one rule, of which each kind may be given once."""

    def __init__(self, scope: Scope, parts: list[Any]) -> None:
        found: dict[str, Any] = {}
        for part in parts:
            kind = str(getattr(part, "data", None) or " ".join(part.lower().split()))
            kind = "meaning" if getattr(part, "type", None) == "TEXT" else kind
            if kind in found:
                raise scope.source.error(
                    part, f"the rule already has its {kind.replace('then', '->')}"
                )
            found[kind] = part
        self.meaning: str = found["meaning"][1:-1] if "meaning" in found else ""
        for name in variables_in(self.meaning):
            if name not in scope.variables:
                raise scope.source.error(
                    found["meaning"], f"{{{name}}} is not a variable of this rule"
                )
        self.then: Syntax | None = found["then"].children[0] if "then" in found else None
        self._agrees = (
            scope.compile(found["agree"].children[0], "suit") if "agree" in found else None
        )
        self.flags = frozenset(found) - {"meaning", "then", "agree"}

    def action(self, call: Compiled, *, is_else: bool) -> _native.RuleAction:
        """A call, with what these notes promise of it."""
        return _native.RuleAction(
            call.code,
            force=force_in(self.flags) or "no",
            agrees=self._agrees.code if self._agrees else None,
            meaning=" ".join(self.meaning.casefold().split()),
            flags=self.flags,
            is_else=is_else,
        )
