"""A system written for release 8909cf2 may include only some of sayc's parts."""

import pytest

from blockgames import bidding

# The parts of the release, in its order.
PARTS = (
    "terms openings notrump stayman transfers responses jacoby_2nt opener_rebids responder_rebids "
    "two_clubs preempts contested overcalls takeout two_suiters cappelletti slams later"
)
# These all needed each other.
CORE = (
    "terms notrump stayman transfers opener_rebids responder_rebids preempts "
    "overcalls takeout two_suiters cappelletti slams later"
)
# The least that loaded with some part. Any other subset that loaded is a union of these.
SUBSETS = {
    "terms": "terms",
    "jacoby_2nt": "terms jacoby_2nt",
    "notrump": CORE,
    "two_clubs": f"{CORE} two_clubs",
    "responses": f"{CORE} responses jacoby_2nt contested",
    "openings": PARTS,
}


@pytest.mark.parametrize("order", [list, reversed], ids=["in order", "backwards"])
@pytest.mark.parametrize("subset", SUBSETS.values(), ids=SUBSETS)
def test_the_parts_that_loaded_together_still_do(subset, order):
    lines = [f"include sayc.{part}" for part in order(PARTS.split()) if part in subset.split()]
    own = "table opening:\n 1S 12+ hcp, 5+ S, good(S)\n pass else"
    assert bidding.System("\n".join([*lines, own])).bid("AQJ72.K5.KJ8.763").call == "1S"
