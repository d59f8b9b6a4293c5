"""Carries plans between a block game and the subgame of its hands in doubt."""

import numpy as np

from blockgames._native import Subgame
from blockgames.engine.model.arrays import PLAYERS, Floats, Indices
from blockgames.engine.model.form import PayoffForm
from blockgames.engine.model.sketch import Sketch, Sketches


def in_subgame(subgame: Subgame, sketches: Sketches) -> tuple[Floats, Floats]:
    """Both players' plans in a subgame."""
    first, second = (np.append(sketches[p].at(subgame.sequences(p)), 1.0) for p in PLAYERS)
    return first, second


def in_full(form: PayoffForm, sketches: Sketches) -> tuple[Floats, Floats]:
    """Both players' plans, with a weight for every sequence."""
    return sketches[0].at(form.sequences(0)), sketches[1].at(form.sequences(1))


def in_whole_game(
    choices: tuple[Indices, Indices], subgame: Subgame, plans: tuple[Floats, Floats]
) -> Sketches:
    """Plans of a subgame, with every other hand at the choice where it is anchored."""

    def sketch(player: int) -> Sketch:
        sequences, whole = subgame.sequences(player), choices[player].copy()
        inner = Sketch.of(subgame.spaces[player], np.append(plans[player][:-1], 1.0))
        whole[hands_in_doubt(whole, subgame, player)] = sequences[inner.choices[:-1]]
        return Sketch(whole, sequences[inner.shared], inner.weights)

    return sketch(0), sketch(1)


def hands_in_doubt(choices: Indices, subgame: Subgame, player: int) -> Indices:
    """The numbers that a subgame's hands have in the whole game."""
    anchored = subgame.sequences(player)[subgame.anchored(player)]
    return choices.searchsorted(anchored).astype(np.uint32)
