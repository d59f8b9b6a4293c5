import random

import pytest
from flint import fmpq_mat

from blockgames.engine.programs.linear_systems import SingularError, SquareSystem


@pytest.mark.parametrize("seed", range(60))
def test_sparse_elimination_agrees_with_dense_solving(seed):
    rng = random.Random(seed)
    size, density = rng.choice([1, 3, 8, 40]), rng.choice([0.03, 0.15, 0.9])
    cells = [
        [rng.randint(-3, 9) if row == at or rng.random() < density else 0 for at in range(size)]
        for row in range(size)
    ]
    rng.shuffle(cells)
    columns = [{at: n for at, n in enumerate(column) if n} for column in zip(*cells, strict=True)]
    right = [rng.randint(-9, 9) for _ in range(size)]
    matrix, dense_right = fmpq_mat(cells), fmpq_mat(size, 1, right)
    if matrix.det() == 0:
        with pytest.raises(SingularError):
            SquareSystem(columns).solve(right)
    else:
        system = SquareSystem(columns)
        assert system.solve(right) == matrix.solve(dense_right).entries()
        assert system.solve_transposed(right) == matrix.transpose().solve(dense_right).entries()
