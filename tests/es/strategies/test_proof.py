from itertools import product

import pytest

from blockgames import es
from real_families import check_verdict

TOKENS = ["0", "1", "2", "3", "any", "1+", "2+", "odd", "even", "2+2k"]


def like(family, **changes):
    return es.Family(**{"a": family.a, "b": family.b, "winner": family.winner} | changes)


@pytest.mark.parametrize("family", es.families().values(), ids=es.families())
def test_our_families_are_proved_and_work_on_small_boards(family):
    assert check_verdict(family, product(range(2, 11), range(2, 8)))


@pytest.mark.parametrize(
    "name", ["b2-even", "b2-odd", "b3", "b4", pytest.param("b5", marks=pytest.mark.slow)]
)
def test_mutated_shapes_are_rejected_unless_they_still_work(name):
    family, verdicts = es.families()[name], []
    shapes, sizes = family.shapes, [(a, int(family.b)) for a in range(2, 10)]
    for at, shape in enumerate(shapes):
        others = [*shapes[:at], *shapes[at + 1 :]]
        assert not (others and check_verdict(like(family, shapes=others), sizes))
        for gap, token in product(range(int(family.b)), TOKENS):
            mutant = shape.split()
            if mutant[gap] != token:
                mutant[gap] = token
                verdicts.append(
                    check_verdict(like(family, shapes=[*others, " ".join(mutant)]), sizes)
                )
    assert sum(verdicts) < len(verdicts) / 5


def test_every_change_to_the_automaton_is_rejected():
    family, mutants = es.families()["odd"], 0
    for (state, row), block in product(family.states.items(), range(4)):
        for target in {"-", *family.states} - {row.split()[block]}:
            changed = " ".join([*row.split()[:block], target, *row.split()[block + 1 :]])
            mutant = like(family, states=family.states | {state: changed}, accept=family.accept)
            assert not check_verdict(mutant, [])
            mutants += 1
    assert mutants == 256


def test_a_claim_for_other_sizes_or_the_other_player_is_rejected():
    odd, b3 = es.families()["odd"], es.families()["b3"]
    assert not es.prove(like(odd, a="3+", states=odd.states, accept=odd.accept)).holds
    assert not check_verdict(like(b3, winner=2, shapes=b3.shapes), [])


def test_a_flaw_on_a_wide_board_alone_is_found():
    family = es.families()["b3"]
    flaw = es.prove(like(family, shapes=[*family.shapes, "700 0 any"])).counterexample
    assert flaw.game == es.Game(701, 3)


def test_the_first_size_claimed_may_be_past_the_limit_on_patterns():
    flaw = es.prove(es.Family(a="1+999k", b=2, shapes=["0 0"])).counterexample
    assert flaw.game == es.Game(1000, 2)


def test_the_smaller_of_two_flaws_is_shown():
    flaw = es.prove(es.Family(a="3+", b=2, shapes=["even any", "1 any"])).counterexample
    assert flaw.game == es.Game(3, 2)


def test_a_long_chain_of_states_is_handled():
    assert not es.prove(es.Family(a="3+", b=20, shapes=["200 " * 19 + "1"])).holds
