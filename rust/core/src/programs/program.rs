//! The exact optimum of a linear program, from a basis that floats proposed.
//!
//! The basis is nearly always right, and one exact solve confirms it. Where doubles were misled, the
//! simplex method goes on in ever longer floats, and each basis that it ends at is tried exactly
//! (after Eifler, Nicolas-Thouvenin and Gleixner, 2024). Exact pivots are the last resort.

use dashu_int::ops::{BitTest, Gcd};

use super::basis::Float;
use super::field::Residues;
use super::long_float::LongFloat;
use super::simplex::{Equations, Range, Simplex};
use super::{Line, Quotients, WholeSystem};
use crate::error::ensure;
use crate::{IBig, Result, Watch};

/// Floats that take this many pivots for each row are thought to be going in circles.
const PIVOTS_A_ROW: usize = 30;

/// A numerator and a positive denominator.
pub type Ratio = (IBig, IBig);

/// Maximise `objective · x` subject to `A x ≤ limits` and `x ≥ 0`.
#[derive(Debug, Clone)]
pub struct Program {
    /// The gain of each variable.
    pub objective: Vec<Ratio>,
    /// The limit of each row.
    pub limits: Vec<Ratio>,
    /// The columns of `A`, whose entries may be in any order.
    pub columns: Vec<Line<Ratio>>,
    /// The rows that must meet their limit.
    pub equalities: Vec<bool>,
    /// The variables that may be negative.
    pub free: Vec<bool>,
}

/// An exact optimum at a vertex.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Optimum {
    /// The value of each variable.
    pub values: Quotients,
    /// The price of each row.
    pub duals: Quotients,
}

type Refinement = fn(&WholeProgram, Vec<usize>, &Watch) -> Result<Vec<usize>>;

impl Program {
    /// An optimum, or None if there is none.
    ///
    /// `start` lists the variables that are likely to be in the basis, in which the slack of a row
    /// comes after all the others.
    pub fn optimise(&self, start: Vec<usize>, watch: &Watch) -> Result<Option<Optimum>> {
        self.optimise_through(&[refined::<3>, refined::<8>, refined::<32>], start, watch)
    }

    /// Like [`optimise`](Self::optimise), but with the last resort alone: every pivot is exact.
    pub fn pivot_exactly(&self, start: Vec<usize>, watch: &Watch) -> Result<Option<Optimum>> {
        self.optimise_through(&[], start, watch)
    }

    fn optimise_through(
        &self,
        refinements: &[Refinement],
        start: Vec<usize>,
        watch: &Watch,
    ) -> Result<Option<Optimum>> {
        self.check(&start)?;
        watch.begin(0);
        let whole = WholeProgram::new(self);
        let mut simplex = whole.exactly_at(start, watch)?;
        for refine in refinements {
            if !simplex.is_optimal() {
                simplex = whole.exactly_at(refine(&whole, simplex.basis, watch)?, watch)?;
            }
        }
        Ok(simplex.run(usize::MAX)?.then(|| whole.optimum(simplex)))
    }

    fn check(&self, start: &[usize]) -> Result<()> {
        let (height, width) = (self.limits.len(), self.objective.len());
        let fits = [self.columns.len(), self.free.len(), self.equalities.len()]
            == [width, width, height]
            && self.columns.iter().flatten().all(|(row, _)| (*row as usize) < height)
            && start.iter().all(|&variable| variable < width + height);
        ensure!(fits, Invalid, "the parts of a linear program differ in size");
        Ok(())
    }
}

/// A program with a slack for each row, and with the denominators of each row cleared.
struct WholeProgram {
    equations: Equations<IBig>,
    row_factors: Vec<IBig>,
    cost_factor: IBig,
}

impl WholeProgram {
    fn new(program: &Program) -> Self {
        let mut row_factors: Vec<_> = program.limits.iter().map(|limit| limit.1.clone()).collect();
        for (row, entry) in program.columns.iter().flatten() {
            include(&mut row_factors[*row as usize], &entry.1);
        }
        let mut cost_factor = IBig::ONE;
        program.objective.iter().for_each(|gain| include(&mut cost_factor, &gain.1));

        let cleared = |(top, bottom): &Ratio, factor: &IBig| factor / bottom * top;
        let column = |line: &Line<Ratio>| {
            line.iter().map(|(row, n)| (*row, cleared(n, &row_factors[*row as usize]))).collect()
        };
        let slacks = (0..).zip(&row_factors).map(|(row, factor)| vec![(row, factor.clone())]);
        let range = |is_special, special| if is_special { special } else { Range::NotNegative };
        let costs = program.objective.iter().map(|gain| cleared(gain, &cost_factor));
        let equations = Equations {
            columns: program.columns.iter().map(column).chain(slacks).collect(),
            ranges: (program.free.iter().map(|&is_free| range(is_free, Range::Free)))
                .chain(program.equalities.iter().map(|&is_equal| range(is_equal, Range::Zero)))
                .collect(),
            costs: costs.chain(row_factors.iter().map(|_| IBig::ZERO)).collect(),
            limits: program.limits.iter().zip(&row_factors).map(|(n, f)| cleared(n, f)).collect(),
        };
        Self { equations, row_factors, cost_factor }
    }

    fn width(&self) -> usize {
        self.equations.columns.len() - self.row_factors.len()
    }

    /// The exact simplex method at as many of some variables as are independent, and at slacks.
    fn exactly_at<'a>(
        &'a self,
        mut basis: Vec<usize>,
        watch: &'a Watch,
    ) -> Result<Simplex<'a, IBig>> {
        let height = self.row_factors.len();
        let columns: Vec<_> = basis.iter().map(|&at| &self.equations.columns[at]).collect();
        let mut system = WholeSystem::modulo(Residues::first(), &columns, height, watch)?;
        let [rows, independent] = system.pivoted();
        if rows.contains(&false) || independent.contains(&false) {
            let kept = basis.iter().zip(independent).filter_map(|(&at, &is)| is.then_some(at));
            let slacks = (0..height).filter(|&row| !rows[row]).map(|row| self.width() + row);
            basis = kept.chain(slacks).collect();
            system = self.equations.factor(&basis, watch)?.expect("whole numbers are not misled");
        }
        Simplex::new(&self.equations, basis, system, watch)
    }

    fn optimum(&self, simplex: Simplex<IBig>) -> Optimum {
        let mut numerators = vec![IBig::ZERO; self.equations.columns.len()];
        for (variable, value) in simplex.basis.into_iter().zip(simplex.values.numerators) {
            numerators[variable] = value;
        }
        numerators.truncate(self.width());
        let prices = simplex.duals.numerators.into_iter().zip(&self.row_factors);
        let duals = Quotients {
            numerators: prices.map(|(price, factor)| price * factor).collect(),
            denominator: simplex.duals.denominator * &self.cost_factor,
        };
        Optimum { values: Quotients { numerators, denominator: simplex.values.denominator }, duals }
    }
}

/// The basis at which the simplex method ends in floats of `N` words.
fn refined<const N: usize>(
    whole: &WholeProgram,
    basis: Vec<usize>,
    watch: &Watch,
) -> Result<Vec<usize>> {
    let exact = &whole.equations;
    let in_row =
        |row: usize, entry: &IBig| LongFloat::<N>::new(entry, whole.row_factors[row].bit_len());
    let column = |line: &Line<IBig>| {
        watch.check()?;
        Ok(line.iter().map(|(row, entry)| (*row, in_row(*row as usize, entry))).collect())
    };
    let rounded = Equations {
        columns: exact.columns.iter().map(column).collect::<Result<_>>()?,
        ranges: exact.ranges.clone(),
        costs: exact.costs.iter().map(|cost| LongFloat::new(cost, 0)).collect(),
        limits: exact.limits.iter().enumerate().map(|(row, limit)| in_row(row, limit)).collect(),
    };
    let Some(factors) = rounded.factor(&basis, watch)? else { return Ok(basis) };
    let most_pivots = PIVOTS_A_ROW * (basis.len() + 10);
    let mut simplex = Simplex::new(&rounded, basis, factors, watch)?;
    simplex.run(most_pivots)?;
    Ok(simplex.basis)
}

/// Makes a common denominator a multiple of one more.
fn include(common: &mut IBig, denominator: &IBig) {
    if !(&*common % denominator).is_zero() {
        *common *= denominator / (&*common).gcd(denominator);
    }
}
