import zipfile

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import blockgames as bg
from blockgames._support.files import read_text, writing


def test_an_interrupted_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "kept.json"
    path.write_text("old")

    def write_half():
        with writing(path) as file:
            file.write("half")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_half()
    assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("name", "cause"), [("missing/file", "No such file"), (".", "not an ordinary file")]
)
def test_a_place_that_cannot_be_written_is_named(tmp_path, name, cause):
    with pytest.raises(bg.InputError, match=cause), writing(tmp_path / name):
        pass


def test_a_file_past_the_limit_is_refused(tmp_path):
    (tmp_path / "big").write_text("x" * 11)
    with pytest.raises(bg.TooLargeError, match="larger than"):
        read_text(tmp_path / "big", most_bytes=10)


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("text") / "file"

    def read(data):
        path.write_bytes(data)
        return read_text(path, most_bytes=10**8)

    return read


def texts(codec):
    return st.text(st.characters(codec=codec, exclude_characters="\0\r\ufeff"))


@settings(max_examples=300)
@given(texts("utf-8"), st.sampled_from([1, 3000]))
@example("% charset=ISO-8859-1\n♠♥♦♣ é", 1)
@example("Ã©", 1)
def test_utf_8_is_never_taken_for_anything_else(read, text, copies):
    assert read(text.encode() * copies) == text * copies


@given(texts("utf-8"), st.sampled_from(["utf-8", "utf-16-le", "utf-16-be"]))
def test_a_byte_order_mark_names_the_encoding(read, text, codec):
    assert read(f"\ufeff{text}".encode(codec)) == text


@given(texts("cp1252"), st.sampled_from([0, 100_000]))
def test_windows_1252_however_late_its_first_accent(read, text, lines):
    whole = "1,2\n" * lines + f"Zoë {text}"
    assert read(whole.encode("cp1252")) == whole


def test_a_large_file_loses_its_byte_order_mark_too(read):
    assert read(("\ufeff" + "é" * 6 * 10**6).encode()) == "é" * 6 * 10**6


def test_a_workbook_is_called_one(tmp_path, read):
    with zipfile.ZipFile(tmp_path / "game.xlsx", "w") as workbook:
        workbook.writestr("xl/workbook.xml", "<workbook/>")
    with pytest.raises(bg.InputError, match=r"game.xlsx: this is a workbook \(.xlsx .* as CSV"):
        bg.read_game(tmp_path / "game.xlsx")
    with pytest.raises(bg.InputError, match=r"workbook \(.xls\)"):
        read(bytes.fromhex("d0cf11e0a1b11ae1") + bytes(504))


@pytest.mark.parametrize("data", ["1,2".encode("utf-16-le"), "1,2".encode("utf-32"), b"\x81\x8d"])
def test_other_bytes_are_refused(read, data):
    with pytest.raises(bg.InputError, match="not text in UTF-8"):
        read(data)
