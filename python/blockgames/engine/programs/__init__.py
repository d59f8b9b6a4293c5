"""Linear programs: the float solver, exact linear algebra and the exact simplex method."""
