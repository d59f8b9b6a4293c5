import pytest

from blockgames.bridge import read_pbn


@pytest.fixture
def read(tmp_path):
    """Reads the records in some text."""

    def read(text, name="boards.pbn", **options):
        (tmp_path / name).write_bytes(text.encode())
        return read_pbn(tmp_path / name, **options)

    return read
