use blockgames_core::programs::{Line, Optimum, Program, Quotients, WholeSystem};
use blockgames_core::{IBig, RBig, Watch};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::seeded;

type Matrix = Vec<Vec<IBig>>;

/// The prime that the core tries first, which is the greatest below this.
fn first_prime() -> IBig {
    let limit = (0.97 * 2f64.powi(50)) as u64;
    (0..limit).rev().find(|&number| primal_check::miller_rabin(number)).unwrap().into()
}

/// Mostly small numbers and zeros, and some that are hundreds of bits long.
fn entry() -> impl Strategy<Value = IBig> {
    prop_oneof![
        3 => Just(IBig::ZERO),
        6 => (-3..4).prop_map(IBig::from),
        1 => (any::<i64>(), 0..300_usize).prop_map(|(top, shift)| (IBig::from(top) << shift) + 1),
    ]
}

fn matrix(entry: BoxedStrategy<IBig>) -> impl Strategy<Value = Matrix> {
    (1..8_usize, 1..8_usize)
        .prop_flat_map(move |(rows, width)| vec(vec(entry.clone(), width), rows))
}

fn sparse(line: &[IBig]) -> Line<IBig> {
    (0..).zip(line.iter().cloned()).filter(|entry| !entry.1.is_zero()).collect()
}

fn transposed(rows: &Matrix) -> Matrix {
    (0..rows[0].len()).map(|at| rows.iter().map(|row| row[at].clone()).collect()).collect()
}

fn times(rows: &Matrix, vector: &[IBig]) -> Vec<IBig> {
    rows.iter().map(|row| row.iter().zip(vector).map(|(a, b)| a * b).sum()).collect()
}

fn fractions(rows: &Matrix, vector: &Quotients) -> Vec<RBig> {
    let over = |sum| RBig::from_parts_signed(sum, vector.denominator.clone());
    times(rows, &vector.numerators).into_iter().map(over).collect()
}

fn whole(numbers: &[IBig]) -> Vec<RBig> {
    numbers.iter().cloned().map(RBig::from).collect()
}

/// A program that is built around a feasible point and feasible duals, and so has an optimum.
#[derive(Debug, Clone)]
struct Feasible {
    rows: Matrix,
    objective: Vec<IBig>,
    limits: Vec<IBig>,
    equalities: Vec<bool>,
    free: Vec<bool>,
}

fn feasible() -> impl Strategy<Value = Feasible> {
    let unlucky = (-2..3).prop_map(|factor| first_prime() * factor);
    let lines = || vec((0..3, 0..2, proptest::bool::weighted(0.3)), 8);
    (matrix(prop_oneof![8 => entry(), 1 => unlucky].boxed()), lines(), lines()).prop_map(
        |(rows, mut of_rows, mut of_columns)| {
            of_rows.truncate(rows.len());
            of_columns.truncate(rows[0].len());
            let around =
                |matrix: &Matrix, own: &[(i32, i32, bool)], other: &[(i32, i32, bool)], sign| {
                    let point: Vec<_> = other.iter().map(|line| line.0.into()).collect();
                    let spare =
                        own.iter().map(|&(_, room, is_tight)| if is_tight { 0 } else { room });
                    times(matrix, &point)
                        .into_iter()
                        .zip(spare)
                        .map(|(n, room)| n + sign * room)
                        .collect()
                };
            Feasible {
                objective: around(&transposed(&rows), &of_columns, &of_rows, -1_i32),
                limits: around(&rows, &of_rows, &of_columns, 1),
                equalities: of_rows.iter().map(|line| line.2).collect(),
                free: of_columns.iter().map(|line| line.2).collect(),
                rows,
            }
        },
    )
}

impl Feasible {
    fn program(&self) -> Program {
        let ratio = |number: &IBig| (number.clone(), IBig::ONE);
        let column = |line: &Vec<_>| sparse(line).iter().map(|(at, n)| (*at, ratio(n))).collect();
        Program {
            objective: self.objective.iter().map(ratio).collect(),
            limits: self.limits.iter().map(ratio).collect(),
            columns: transposed(&self.rows).iter().map(column).collect(),
            equalities: self.equalities.clone(),
            free: self.free.clone(),
        }
    }

    /// Strong duality: both sides are feasible, and their objectives are equal.
    fn is_solved_by(&self, Optimum { values, duals }: &Optimum) -> bool {
        let holds = |small: Vec<RBig>, large: Vec<RBig>, tight: &[bool], prices: &Quotients| {
            (0..tight.len()).all(|at| match tight[at] {
                true => small[at] == large[at],
                false => small[at] <= large[at] && prices.numerators[at] >= IBig::ZERO,
            })
        };
        let priced = fractions(&transposed(&self.rows), duals);
        holds(fractions(&self.rows, values), whole(&self.limits), &self.equalities, duals)
            && holds(whole(&self.objective), priced, &self.free, values)
            && fractions(&vec![self.objective.clone()], values)
                == fractions(&vec![self.limits.clone()], duals)
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_system_of_any_shape_and_rank_is_solved_if_it_can_be(
        rows in matrix(entry().boxed()),
        point in vec(entry(), 8),
    ) {
        let (watch, columns, weights) = (Watch::default(), transposed(&rows), [1.0; 8]);
        let lines: Vec<_> = rows.iter().map(|row| sparse(row)).collect();
        let weights = [&weights[..rows.len()], &weights[..columns.len()]];
        // Tripling the matrix makes the solution a fraction.
        let tripled: Vec<Line<_>> =
            lines.iter().map(|line| line.iter().map(|(at, n)| (*at, n * 3)).collect()).collect();
        let system = WholeSystem::new(&tripled, weights, &watch).unwrap();
        for (matrix, solve) in [&rows, &columns].into_iter().zip([WholeSystem::solve, WholeSystem::solve_transposed]) {
            let right = times(matrix, &point);
            let found = fractions(matrix, &solve(&system, &right, &watch).unwrap());
            let found: Vec<_> = found.into_iter().map(|sum| sum * RBig::from(3)).collect();
            prop_assert_eq!(found, whole(&right));
        }
    }

    #[test]
    fn any_start_ends_in_strong_duality_with_long_floats_or_without(
        drawn in feasible(),
        start in vec(0..14_usize, 0..9),
    ) {
        let variables = drawn.free.len() + drawn.equalities.len();
        let start: Vec<_> = start.into_iter().map(|at| at % variables).collect();
        for method in [Program::optimise, Program::pivot_exactly] {
            let optimum = method(&drawn.program(), start.clone(), &Watch::default()).unwrap();
            prop_assert!(drawn.is_solved_by(&optimum.unwrap()));
        }
    }
}

#[test]
fn a_program_that_is_unbounded_or_infeasible_has_no_optimum() {
    for (entry, limit) in [(-1, 1), (1, -1)] {
        let (rows, objective, limits) =
            (vec![vec![entry.into()]], vec![IBig::ONE], vec![limit.into()]);
        let drawn =
            Feasible { rows, objective, limits, equalities: vec![false], free: vec![false] };
        assert_eq!(drawn.program().optimise(vec![], &Watch::default()), Ok(None));
    }
}
