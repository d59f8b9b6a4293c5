import pytest

import blockgames as bg
from blockgames._files import read_text, writing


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
