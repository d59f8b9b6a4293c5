from pathlib import Path

import pytest

from blockgames import es

ROOT = Path(__file__).parents[3]


@pytest.mark.parametrize("name", ["b3", "b4", "b5"])
def test_the_pictures_in_the_docs_are_current(name):
    picture = (ROOT / "docs" / "pictures" / f"{name}.svg").read_text("utf-8")
    assert picture == es.families()[name].svg()
