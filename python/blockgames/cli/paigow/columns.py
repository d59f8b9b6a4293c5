"""Settings and rules, as cells of a table and as JSON."""

from dataclasses import is_dataclass

from blockgames.tiles import Rule, Setting, worth_of


def named(*settings: Setting) -> str:
    """Settings with the names of their duos, as in "12 H8 / 9 5 (Teen Gong / 4)"."""
    return " or ".join(f"{setting} ({worth_of(setting)})" for setting in settings)


def rule_number(rule: Rule | None) -> str:
    """A rule's number, or a dash for a way that has no rules."""
    return str(rule.number) if rule else "-"


def as_plain(value: object) -> object:
    """Records, settings and tuples of them, as JSON takes them. A rule within is its number."""
    if isinstance(value, Setting):
        return {**value._asdict(), "worth": worth_of(value)}
    if isinstance(value, Rule):
        return value.number
    if isinstance(value, tuple):
        return list(map(as_plain, value))
    if is_dataclass(value):
        return {name: as_plain(member) for name, member in vars(value).items()}
    return value


def rule_json(rule: Rule) -> dict[str, object]:
    """A rule in full."""
    return {**vars(rule), "example": as_plain(rule.example)}
