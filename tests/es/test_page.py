"""The page in a browser, against the Python API."""

import random
from itertools import pairwise

import pytest

import blockgames as bg
from blockgames import es
from real_families import matches

SNAPSHOT = """() => {
  const all = (selector, read) => [...document.querySelectorAll(selector)].map(read);
  const moves = (view) =>
    Object.fromEntries(all(`#${view} .move`, (m) => [m.dataset.cell, m.classList[1]]));
  const points = all("#plot circle", (c) => [c.cx.baseVal.value, c.cy.baseVal.value]);
  const run = (name) => [...document.querySelector(`polyline.${name}`).points].map((p) =>
    points.findIndex(([x, y]) => Math.hypot(x - p.x, y - p.y) < 0.01));
  return {
    board: moves("board"), plot: moves("plot"), rising: run("rising"), falling: run("falling"),
    heights: points.map(([, y]) => -y),
    shaded: all("#board .shaded rect", (r) => [r.x.baseVal.value + 1, r.y.baseVal.value + 1]),
    shape: all("#shapes [aria-current=true]", (item) => item.textContent),
    status: document.getElementById("status").textContent,
    safe: document.getElementById("safe").textContent,
  };
}"""
CLICK = "s => document.querySelector(s).dispatchEvent(new MouseEvent('click', {bubbles: true}))"


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    path = tmp_path_factory.mktemp("page") / "board.html"
    es.write_page(es.Game(13, 12), path)
    return path


def choose(page, game, computer="0"):
    play = "normal" if game.normal else "misere"
    for name, value in [("a", game.a), ("b", game.b), ("play", play), ("computer", computer)]:
        page.select_option(f"#{name}", str(value), force=True)
    rules = f"{game.a} of them rise, or {game.b} fall, {'wins' if game.normal else 'loses'}"
    page.wait_for_selector(f"#rules:has-text('{rules}')")


def shown_position(page):
    return es.Position(page.evaluate(SNAPSHOT)["heights"])


def with_rank(position, rank):
    return es.Position([*(entry + (entry >= rank) for entry in position.permutation), rank])


def outcomes(game, position, winning):
    legal = game.moves(position) + game.ending_moves(position)
    return {f"{c.column},{c.row}": "wins" if c in winning else "loses" for c in legal}


def check_pictures(seen, position):
    assert es.Position(seen["heights"]).permutation == position.permutation
    assert list(map(tuple, seen["shaded"])) == list(position.cells)
    assert seen["plot"] == seen["board"]
    ranks, board = position.permutation, position.board
    for name, sign, length in [("rising", 1, board.ascending), ("falling", -1, board.descending)]:
        assert len(seen[name]) == length
        assert all(x < y and sign * ranks[x] < sign * ranks[y] for x, y in pairwise(seen[name]))


@pytest.mark.parametrize(
    "sizes",
    [
        [(2, 2), (5, 2), (7, 3), (4, 8), (7, 7)],
        pytest.param([(7, 5), (12, 13)], marks=pytest.mark.slow),
    ],
)
def test_random_games_agree_with_the_api(open_page, path, sizes):
    page, rng = open_page(path), random.Random(1)
    for game in (es.Game(a, b, normal=normal) for a, b in sizes for normal in (False, True)):
        choose(page, game)
        analysis, position = es.Analysis(game), es.Position()
        try:
            strategy = es.Strategy(game)
        except bg.InputError:
            strategy = None
        while not game.is_over(position):
            seen = page.evaluate(SNAPSHOT)
            check_pictures(seen, position)
            assert seen["board"] == outcomes(game, position, analysis.winning_moves(position))
            winner = position.mover if analysis.mover_wins(position) else 3 - position.mover
            assert f"Player {winner} wins with best play" in seen["status"]
            if strategy and strategy.family:
                is_safe = "has the safe shape" in seen["safe"] or "is safe" in seen["safe"]
                assert is_safe == strategy.is_safe(position)
                if is_safe and strategy.family.shapes:
                    (shape,) = seen["shape"]
                    gaps = seen["safe"].split("are now")[1].strip(" .").split()
                    assert all(map(matches, shape.split(), map(int, gaps)))
            if strategy and (cell := strategy.reply(position)):
                page.evaluate(CLICK, f'#board [data-cell="{cell.column},{cell.row}"]')
                position = shown_position(page)
                assert position.cells[-1] == cell
            else:
                rank = rng.randint(1, len(position) + 1)
                page.evaluate(CLICK, f'[data-rank="{rank}"]')
                position = with_rank(position, rank)
        seen = page.evaluate(SNAPSHOT)
        check_pictures(seen, position)
        assert seen["status"].endswith(f"Player {game.winner(position)} wins.")
        assert seen["board"] == {}


@pytest.mark.parametrize(
    "game",
    [
        es.Game(8, 6),
        es.Game(6, 7, normal=True),
        pytest.param(es.Game(13, 13), marks=pytest.mark.slow),
    ],
)
def test_the_computer_wins_when_it_can(open_page, path, game):
    page, rng = open_page(path), random.Random(2)
    page.clock.install()
    choose(page, game, computer="1")
    while page.clock.run_for(1000) or not game.is_over(position := shown_position(page)):
        cell = rng.choice(game.moves(position) or game.ending_moves(position))
        page.evaluate(CLICK, f'#board [data-cell="{cell.column},{cell.row}"]')
    assert game.winner(position) == 1
    assert page.inner_text("#status").endswith("The computer wins.")


def test_the_hints_win_by_keyboard_and_undo_takes_back_both_moves(open_page, path):
    page = open_page(path)
    page.clock.install()
    choose(page, es.Game(5, 4), computer="2")
    page.focus("#plot")
    for key in ["ArrowUp", "Enter", "u"]:
        page.keyboard.press(key)
    page.clock.run_for(1000)
    assert len(shown_position(page)) == 0, "the reply to a move taken back is dropped"
    while "Your move" in page.inner_text("#status"):
        for key in ["h", "Enter"]:
            page.keyboard.press(key)
        page.clock.run_for(1000)
    assert page.inner_text("#status").endswith("You win.")
    entries = len(shown_position(page))
    page.keyboard.press("u")
    assert len(shown_position(page)) == entries - 2
    assert "The one before had the shape" in page.inner_text("#safe")
    page.keyboard.press("w")
    assert set(page.evaluate(SNAPSHOT)["board"].values()) == {"open"}
    assert "win" not in page.inner_text("#status")


def test_the_arrows_reach_every_move_and_both_pictures_follow(open_page, path):
    page, position = open_page(path), es.Position([2, 4, 1, 3])
    choose(page, es.Game(6, 5))
    for rank in [1, 2, 1, 3]:
        page.click(f'[data-rank="{rank}"]')
    page.focus("#board")
    said = set()
    for key in ["ArrowDown"] * 4 + ["ArrowRight"] * 4:
        page.keyboard.press(key)
        assert page.locator("#plot .cursor").count() == page.locator("#board .cursor").count() == 1
        said.add(page.inner_text("#pointed").split("shades ")[1][:5])
    assert said == set(map(str, es.Game(6, 5).moves(position)))


def test_touch_on_a_phone(open_page, path):
    page = open_page(path, has_touch=True, is_mobile=True, viewport={"width": 360, "height": 740})
    choose(page, es.Game(6, 5))
    for target in ['#board [data-cell="1,1"]', '[data-rank="1"]', '#board [data-cell="2,2"]']:
        page.tap(target)
    assert shown_position(page).permutation == (3, 1, 2)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    plot, board = (page.locator(view).bounding_box() for view in ("#plot", "#board"))
    assert board["y"] + board["height"] - plot["y"] < 740


@pytest.mark.parametrize("size", [(1024, 768), (1280, 720), (1920, 1080)])
def test_a_projector_shows_both_pictures_side_by_side_without_scrolling(open_page, path, size):
    page = open_page(path, viewport={"width": size[0], "height": size[1]})
    choose(page, es.Game(6, 5))
    plot, board, safe = (page.locator(part).bounding_box() for part in ("#plot", "#board", "#safe"))
    assert plot["y"] == board["y"]
    assert plot["height"] > 0.45 * size[1]
    assert safe["y"] + safe["height"] <= size[1]


def test_the_counterexample_is_coloured_and_a_game_without_a_table_is_not(open_page, path):
    page = open_page(path)
    choose(page, es.Game(25, 11, normal=True))
    assert "Player 2 wins with best play" in page.inner_text("#status")
    choose(page, es.Game(25, 8))
    assert "es page 25 8" in page.inner_text("#limits")
    assert page.evaluate(SNAPSHOT)["board"] == {"1,1": "open"}


@pytest.mark.parametrize(("sides", "message"), [((51, 3), "at most 50"), ((20, 20), "no known")])
def test_a_game_too_large_for_a_page_is_refused(sides, message, tmp_path):
    with pytest.raises(bg.TooLargeError, match=message):
        es.write_page(es.Game(*sides), tmp_path / "board.html")
