"""The trainer in a real browser."""

import random

import pytest

import blockgames as bg

MARKUP = "</script><img src=x onerror=alert(1)>"
TILES = ["Teen, 6-6", "Yun, 4-4", "Chop Gow, 4-5", "Gee Joon, 2-4"]


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    def first_two(hand):
        return hand[:2]

    first_two.__name__ = MARKUP
    folder = tmp_path_factory.mktemp("trainer")
    for split in (False, True):
        game = bg.PaiGow(split_gee_joon=split)
        bg.tiles.write_trainer(game, folder / f"{split}.html", opponents=[first_two])
    return folder


@pytest.fixture
def visit(open_page, pages):
    return lambda split=False, **device: open_page(pages / f"{split}.html", **device)


def tile(page, area, name):
    return page.locator(f"#{area} button", has=page.get_by_label(name)).first


def test_a_mistake_and_its_cost_by_keyboard_alone(visit):
    page = visit()
    page.select_option("#opponent", "Foxwoods (approx.)")
    page.keyboard.press("p")
    for steps in (0, 4, 19, 7):  # Along the deck to the four tiles.
        for _ in range(steps):
            page.keyboard.press("Tab")
        page.keyboard.press("Enter")
    labels = [svg.get_attribute("aria-label") for svg in page.locator("#hand svg").all()]
    assert labels == TILES
    assert [svg.locator("circle").count() for svg in page.locator("#hand svg").all()] == [
        12,
        8,
        9,
        6,
    ]

    for key in "13ss":  # Setting twice counts once.
        page.keyboard.press(key)
    best, wong, _ = bg.PaiGow().advise("12 H8 9 GJ", against="foxwoods")
    cost = f"{float(best.gain - wong.gain):.2%}"
    assert page.inner_text("#verdict") == f"That costs {cost} of the bet."
    assert page.inner_text("#score") == f"Best setting in 0 of 1. Mistakes cost {cost} a hand."
    assert "8 with Teen" in page.inner_text("tr.best")

    for key in "d12s":
        page.keyboard.press(key)
    assert " of 2. " in page.inner_text("#score")
    page.click("#reset")
    assert page.inner_text("#score") == "No hands set yet."


def test_by_touch_on_a_narrow_phone(visit):
    page = visit(viewport={"width": 320, "height": 640}, is_mobile=True, has_touch=True)
    page.select_option("#opponent", "Foxwoods (approx.)")
    page.tap("#pick")
    for name in TILES:
        tile(page, "deck", name).tap()
    for name in (TILES[1], TILES[2]):
        tile(page, "hand", name).tap()
    page.tap("#set")
    assert page.inner_text("#verdict") == "That is the best setting."
    assert page.evaluate("document.documentElement.scrollWidth") <= 320

    as_player = page.inner_text("tr.best")
    page.select_option("#seat", "banker")
    assert page.inner_text("tr.best") != as_player
    assert "1 of 1" in page.inner_text("#score")


@pytest.mark.parametrize(("split", "seat"), [(False, "player"), (True, "banker")])
@pytest.mark.parametrize(("opponent", "index"), [("jb-easy", 2), ("equilibrium", 5)])
def test_the_pages_gains_are_the_exact_ones(visit, split, seat, opponent, index):
    page, game, rng = visit(split), bg.PaiGow(seat=seat, split_gee_joon=split), random.Random(0)
    way = bg.PaiGow(seat=game.players[1], split_gee_joon=split).way(opponent)
    faces = page.evaluate("DECK.map((tile) => tile.pips.join('-'))")
    for hand in [[0, 1, 30, 31], [0, 1, 4, 22], *(rng.sample(range(32), 4) for _ in range(6))]:
        gains = page.evaluate(
            "([hand, seat, index]) => judge(hand.map((at) => DECK[at]), seat, "
            "GAME.opponents[seat][index]).map((setting) => setting.gain)",
            [hand, seat, index],
        )
        advice = game.advise([faces[at] for at in hand], against=way)
        assert gains == pytest.approx([float(a.gain) for a in advice], abs=1e-12)


def test_the_name_of_a_users_way_stays_text(visit):
    page = visit()
    assert page.locator("#opponent option").first.inner_text() == MARKUP
    assert page.locator("img").count() == 0


def pick(page, names):
    page.click("#pick")
    for name in names:
        tile(page, "deck", name).click()


def test_the_page_says_how_the_house_sets_the_hand_and_by_which_rule(visit):
    page = visit()
    page.select_option("#opponent", "Foxwoods (approx.)")
    pick(page, TILES)
    for key in "13s":
        page.keyboard.press(key)
    rule = bg.PaiGow().way("foxwoods").rule_for("12 H8 9 GJ")
    assert page.inner_text("#ways") == (
        "Foxwoods (approx.) sets it as 12 H8 (Teen Gong) / 9 GJ (5 with Chop Gow), "
        f"by rule {rule.number}: Play Gong."
    )
    assert "Teen Gong" in page.locator("tr", has_text="opponent's way").inner_text()


def test_a_way_is_drilled(open_page, tmp_path):
    (path := tmp_path / "<img src=x>.way").write_text("play Wong\nbest low")
    bg.tiles.write_trainer(bg.PaiGow(), tmp_path / "page.html", drill=path)
    page = open_page(tmp_path / "page.html")
    for keys, verdict in [("13s", "That follows"), ("14s", "That does not follow")]:
        pick(page, TILES)
        for key in keys:
            page.keyboard.press(key)
        assert page.inner_text("#verdict").startswith(f"{verdict} {path.name}.")
        assert "by rule 1: play Wong." in page.inner_text("#ways")
        assert "Foxwoods" in page.inner_text("#ways")
    assert page.inner_text("#score") == f"You followed {path.name} in 1 of 2."
    assert page.locator("img").count() == 0
    page.select_option("#drill", "The best setting")
    assert page.inner_text("#verdict") == "That is the best setting."
    assert page.inner_text("#score") == "No hands set yet."


@pytest.mark.parametrize("split", [False, True])
def test_only_real_choices_are_dealt_if_that_is_asked(visit, split):
    page, game = visit(split), bg.PaiGow(split_gee_joon=split)

    def are_choices():
        deals = "Array.from({length: 80}, () => (deal(), hand.map((tile) => tile.pips.join('-'))))"
        return {len(game.read_hand(hand).undominated) > 1 for hand in page.evaluate(deals)}

    assert are_choices() == {True, False}
    page.check("#choices")
    assert are_choices() == {True}
