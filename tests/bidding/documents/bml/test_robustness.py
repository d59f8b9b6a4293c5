"""Untidy, broken and huge BML."""

import re
import time
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import blockgames as bg
from blockgames import bidding
from blockgames.bidding.documents.bml.conversion import tree

CLEAN = """\
#VUL N0

1N = 15-17 hcp, 2+!s
  2C = Stayman
    2HS = 4+ suit, weak
  (D)
    R = 10+ hcp

1N-2D-
2H = forced
"""


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("bml") / "notes.bml"

    def read(text):
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return bidding.import_bml(path)

    return read


@pytest.mark.parametrize(
    ("pattern", "replacement"),
    [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n", " \t\n"),
        (r"\A", "\ufeff"),
        ("  ", "\t"),
        ("  ", "    "),
        ("  ", "\xa0\xa0"),
        (" = ", "\t"),
        (" = ", "="),
        (" = ", ": "),
        ("1N", "1NT"),
        (r"\d[A-Z]+|#VUL N|\(D|R ", lambda found: found[0].lower()),
        ("2C", "2♣\ufe0f"),
        ("2HS", "2!h!s"),
        ("2HS", "2H/2S"),
        ("!s", "♠"),
        (r"\(D\)", "(X)"),
        ("R =", "Rdbl ="),
        ("1N-2D-", "1N – 2D –"),
        ("N0\n\n", "N0\n"),
    ],
)
def test_other_spellings_give_the_same_system(read, pattern, replacement):
    assert read(re.sub(pattern, replacement, CLEAN)).text == read(CLEAN).text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Only prose", "there is no bidding table"),
        ("1C x\n\n#SEAT 5", "line 3: #SEAT is followed by"),
        ("#VUL yes", "line 1: #VUL is followed by"),
        ("1C x\n  #PASTE it", "line 2: no #COPY or #CUT above stores it"),
        ("#COPY it\n1C x\n\n#ENDCOPY", "line 1: #COPY needs an #ENDCOPY"),
        ("#COPY it\n1C x\n#ENDCUT", "line 3: #ENDCUT has no #CUT"),
        ("#CUT it\n1C x\n#ENDCUT\n#PASTE it C", "line 4: C is not a replacement"),
        ("#INCLUDE other.bml", "line 1: .*other.bml: cannot be read"),
        ("\n#INCLUDE notes.bml", "line 2: notes.bml includes itself"),
        ("1C x".encode("utf-16-le"), "not text in UTF-8"),
    ],
)
def test_errors_name_the_place_and_the_cause(read, text, message):
    with pytest.raises(bg.InputError, match=f"notes.bml.*{message}"):
        read(text)


DOUBLING = "#CUT c0\n1C x\n#ENDCUT\n" + "".join(
    f"#CUT c{n + 1}\n" + f"#PASTE c{n}\n" * 9 + "#ENDCUT\n" for n in range(15)
)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        pytest.param("x" * 5_000_001, "larger than 5 MB", id="bytes"),
        pytest.param("\n" * 200_001, "over 200,000 lines", id="lines"),
        pytest.param(DOUBLING + "#PASTE c15", "include and paste", id="pastes"),
        pytest.param("#CUT a\n#PASTE a\n#ENDCUT\n#PASTE a", "pastes nest", id="cycle"),
        pytest.param(
            "#CUT a\n1C x\n#ENDCUT\n#PASTE a" + " x=xx" * 99, "include and paste", id="growth"
        ),
        pytest.param("\n".join(" " * n + "1C" for n in range(99)), "rows nest", id="depth"),
        pytest.param("-".join(f"{n // 2}CDHSN" for n in range(2, 16)), "written out", id="calls"),
    ],
)
def test_limits(read, monkeypatch, text, message):
    monkeypatch.setattr(tree, "MOST_STEPS", 5_000)
    started = time.process_time()
    with pytest.raises(bg.TooLargeError, match=message):
        read(text)
    assert time.process_time() - started < 3


def test_the_limit_on_includes(read, tmp_path):
    (tmp_path / "part.bml").write_text("1C x")
    with pytest.raises(bg.TooLargeError, match="line 201: there are over 200 includes"):
        read(f"#INCLUDE {tmp_path / 'part.bml'}\n" * 201)


CALLS = "1C 1N 1M 2X 2HS 3oM 7N P D R (P) (D) (1Y) (2m) 1step new 1N- 1C-(1S)- P- (1X)-P-"
WORDS = '15-17 hcp 5+!s 0-1# 4=M 14+m bal or , ; no GF points 4333 (5431) " \\ {s} ! = \x1b'
OTHER_LINES = ["", "", "#SEAT 34", "#SEAT 1", "#VUL Y0", "#VUL 0N", "#COPY a\n2C\n#ENDCOPY", "* x"]
rows = st.tuples(
    st.sampled_from(["", "", "  ", "    ", "\t"]),
    st.sampled_from(CALLS.split()),
    st.lists(st.sampled_from(WORDS.split()), max_size=4),
)
lines = st.one_of(rows, rows, rows, st.sampled_from(OTHER_LINES), st.text(max_size=9))


@pytest.mark.filterwarnings("ignore::blockgames.Notice")
@settings(max_examples=50)
@given(st.lists(lines, max_size=12))
def test_any_notes_are_refused_or_give_a_sound_system_that_keeps_every_row(read, parts):
    text = "\n".join(
        part if isinstance(part, str) else f"{part[0]}{part[1]} = {' '.join(part[2])}"
        for part in parts
    )
    found = None
    with suppress(bg.InputError):
        found = read(text)
    if found:
        checked = bidding.check(found.system, depth=2)
        assert len(checked.unfinished_rules) == found.unfinished
        assert not checked.unused_tables
        assert not {"dead", "illegal"} & {finding.kind for finding in checked.findings}
        # The same notes with a mark in each description must keep every mark.
        marks = iter(range(99))
        marked = read(re.sub(" = ", lambda _: f" = <{next(marks)}> ", text))
        assert all(f"<{mark}>" in marked.text for mark in range(text.count(" = ")))
