"""A strategy card: a short list of rules against one opponent, with its exact edge."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import ClassVar

from blockgames._support.files import FilePath
from blockgames._support.numbers import counted
from blockgames.progress import OnProgress
from blockgames.tiles.evaluation import Evaluation, PlayersAid
from blockgames.tiles.paigow.evaluations import best_reply, evaluate
from blockgames.tiles.paigow.pages import GLOSSARY, write_page
from blockgames.tiles.paigow.rules import PaiGowRules
from blockgames.tiles.paigow.ways import Way

MOST_RULES = 30


@dataclass(frozen=True, repr=False)
class Card(PlayersAid):
    """Rules that a player can learn, and how they fare against the way that they were made for."""

    _noun = "card"
    legend: ClassVar[str] = GLOSSARY
    """What the words of the rules mean."""

    way: Way = field(hash=False)
    """The way that follows the rules, which are its `rules`."""
    against: str
    """The name of the opponent's way."""
    steps: tuple[Evaluation, ...]
    """For each rule, the result if only the rules so far and the last one are used."""
    result: Evaluation
    """The seat's result with the whole card."""
    best: Evaluation
    """Its result with the best reply."""
    copying: Evaluation
    """Its result if it copies the opponent's way."""

    @property
    def advice(self) -> str:
        """A sentence on how many of the rules must be learnt to gain anything, or an empty text."""
        beats = [step.value > self.copying.value for step in self.steps]
        if beats[0] or not any(beats):
            return ""
        return f"It beats copying only from rule {beats.index(True) + 1} on."

    def write_html(self, path: FilePath) -> None:
        """Write one page to print, with a picture of a hand for each rule."""
        write_page(path, "pages/card.html", self.way.game, card=self)

    def __repr__(self) -> str:
        rules, edge = counted(len(self.way.rules), "rule"), f"{float(self.result.edge):.4%}"
        return f"<Card of {rules} against {self.against}: house edge {edge}>"


def card_against(game: PaiGowRules, opposing: Way, count: int, progress: OnProgress) -> Card:
    """Search for the rules, and then count every deal for them as they are written."""
    from blockgames.tiles.paigow.cards.search import search
    from blockgames.tiles.paigow.language.rulebook import rulebook_text
    from blockgames.tiles.paigow.worded_ways import way_of_text

    def result_of(some: Sequence[str]) -> Evaluation:
        return evaluate(game, way_of_text(game, "\n".join([*some, closing]), ""), opposing)

    payoffs = game.form.float_payoffs(0, opposing.plan.in_floats())[game.layout.sequences]
    *rules, closing = search(game.layout, payoffs, count, progress)
    while True:
        results = [result_of(rules[:done]) for done in range(len(rules) + 1)]
        gains = [after.value > before.value for before, after in pairwise(results)]
        if all(gains):
            break
        # The search tries an action's favourite setting alone, so it may misjudge a rule.
        del rules[gains.index(False)]
    steps = (*results[1:], results[-1])

    sentences = [f"{rule}." for rule in (*rules, closing)]
    lines = [
        f"{sentence:<{max(map(len, sentences))}}  # {float(step.edge):.4%}"
        for sentence, step in zip(sentences, steps, strict=True)
    ]
    title = f"A card for the {game.seat} against {opposing.name}"
    remarks = [game.title, "After each rule is the house edge with the rules so far and the last."]
    way = way_of_text(game, rulebook_text(title, remarks, lines), "the card")
    others = (evaluate(game, own, opposing) for own in (best_reply(game, 0, opposing), opposing))
    return Card(way, opposing.name, steps, results[-1], *others)
