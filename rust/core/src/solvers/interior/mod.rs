//! An interior-point method that moves both players at once.
//!
//! Each action has a weight and a slack, and at an equilibrium one of the two is zero. The method
//! keeps both positive and drives their products down together, by Mehrotra's steps (1992) with
//! Gondzio's correctors (1996). It ends inside the set of optimal plans, where it is plain which
//! actions are played.
//!
//! The products keep the proportions that they had at the guess, so the method ends near the guess
//! and not at the centre. That matters, since the guess deters actions that this game leaves out.
//! For the same reason, sets at which nothing is at stake keep the guessed probabilities.

mod newton;
mod side;

use newton::Newton;
use side::{Point, Side};

use super::Bordered;
use super::chart::Chart;
use crate::programs::Line;
use crate::sequence_form::{FloatLines, float_shift, largest, to_float};
use crate::{IBig, Result, Watch};

/// A barrier may have so many entries for each payoff and sequence. Past that, pivoting is quicker.
const CURVATURES_A_PAYOFF: usize = 50;
/// The best actions start with slacks that add up to about so many times the gap of the guess.
const MARGIN: f64 = 10.0;
/// The share of the way to the nearest boundary that a step goes.
const CAUTION: f64 = 0.99;
const CORRECTORS: usize = 2;
const LEAST_DAMPING: f64 = 1e-9;
const MOST_DAMPING: f64 = 1e-4;

/// A pair of plans on their way to an equilibrium.
pub struct Interior {
    /// The first player's payoffs, of which the largest is 1.
    rows: Vec<Line<f64>>,
    lines: [FloatLines; 2],
    sides: [Side; 2],
    /// The product of each choice's weight and slack at the start.
    emphases: Vec<f64>,
    newton: Option<Newton>,
    most_bytes: usize,
    damping: f64,
}

/// A change for each player, and how far it can be followed.
struct Step {
    changes: [Point; 2],
    /// The length for each player's weights, which is also that for his opponent's slacks.
    lengths: [f64; 2],
}

impl Step {
    fn is_sound(&self) -> bool {
        let mut slacks = self.changes.iter().flat_map(|change| &change.slacks);
        slacks.all(|slack| slack.is_finite()) && self.lengths[0].max(self.lengths[1]) > 1e-3
    }
}

impl Interior {
    /// Begins near a guess of each action's probability. The factors may take `most_bytes`.
    pub fn new(game: &Bordered, guess: [&[f64]; 2], most_bytes: usize) -> Result<Self> {
        let largest = largest(game.rows.iter().flatten().map(|cell| &cell.1));
        let shift = float_shift(&largest);
        let float = |payoff: &IBig| to_float(payoff, shift);
        let unit = float(&largest);
        let line = |row: &Line<IBig>| row.iter().map(|(at, n)| (*at, float(n) / unit)).collect();
        let rows: Vec<Line<f64>> = game.rows.iter().map(line).collect();
        let cells = (0..).zip(&rows).flat_map(|(at, row)| row.iter().map(move |c| (at, c.0, c.1)));
        let shape = game.spaces.each_ref().map(|space| space.sequences() + 1);
        let lines = FloatLines::of_both_players(shape, cells);

        let at_stake = game.at_stake();
        let side = |at: usize| Side::new(game.spaces[at].clone(), &at_stake[at], guess[at]);
        let sides = [side(0)?, side(1)?];
        let mut interior = Self {
            rows,
            lines,
            sides,
            emphases: vec![],
            newton: None,
            most_bytes,
            damping: LEAST_DAMPING,
        };
        let ([first, second], payoffs) = (&interior.sides, interior.payoffs());
        let gap = first.regret(&payoffs[0])? + second.regret(&payoffs[1])?;
        let margin = MARGIN * gap.max(f64::EPSILON) / interior.choices().max(1) as f64;
        for (side, payoffs) in interior.sides.iter_mut().zip(payoffs) {
            side.set_slacks(payoffs, margin);
        }
        interior.emphases = interior.sides.iter().flat_map(Side::products).collect();
        Ok(interior)
    }

    /// The number of actions that have an alternative, where anything is at stake.
    fn choices(&self) -> usize {
        self.sides.iter().map(|side| side.choices.len()).sum()
    }

    /// For how many of those the last step left it unclear whether they are played.
    pub fn undecided(&self) -> usize {
        self.sides.iter().map(Side::undecided).sum()
    }

    /// Both plans. With `limit` they are as they seem set to end, without the vanishing actions.
    pub fn plans(&self, limit: bool) -> Result<[Vec<f64>; 2]> {
        Ok([self.sides[0].plan(limit)?, self.sides[1].plan(limit)?])
    }

    /// Takes one step. Returns false if floats can go no further, or the system is too large.
    pub fn step(&mut self, watch: &Watch) -> Result<bool> {
        if self.choices() == 0 {
            return Ok(false);
        }
        let is_stale = self.sides.each_mut().map(Side::rechart).contains(&true);
        let newton = match self.newton.take().filter(|_| !is_stale) {
            None => self.analyse(watch)?,
            kept => kept,
        };
        let Some(mut newton) = newton else { return Ok(false) };
        let Some(Step { changes, lengths }) = self.sound_step(&mut newton, watch)? else {
            return Ok(false);
        };
        self.newton = Some(newton);
        for (player, side) in self.sides.iter_mut().enumerate() {
            side.advance(&changes[player], [player, 1 - player].map(|p| CAUTION * lengths[p]));
        }
        Ok(true)
    }

    fn charts(&self) -> [&Chart; 2] {
        self.sides.each_ref().map(|side| &side.chart)
    }

    fn analyse(&self, watch: &Watch) -> Result<Option<Newton>> {
        let size = self.choices() + self.rows.iter().map(Vec::len).sum::<usize>();
        let most_factors = self.most_bytes / size_of::<f64>();
        Newton::new(self.charts(), &self.rows, CURVATURES_A_PAYOFF * size, most_factors, watch)
    }

    fn payoffs(&self) -> [Vec<f64>; 2] {
        [0, 1].map(|player| {
            let mut payoffs = vec![0.0; self.sides[player].point.weights.len()];
            self.lines[player].combine(&self.sides[1 - player].point.weights, &mut payoffs);
            payoffs
        })
    }

    /// A step that the factors can be trusted for, with as much damping as that takes.
    fn sound_step(&mut self, newton: &mut Newton, watch: &Watch) -> Result<Option<Step>> {
        while self.damping <= MOST_DAMPING {
            let curvatures = self.sides.each_ref().map(Side::curvatures);
            let weights = self.sides.each_ref().map(|side| &side.point.weights[..]);
            let is_factored = newton.factor(self.charts(), weights, curvatures, self.damping);
            watch.check()?;
            let step = is_factored.then(|| self.corrected_step(newton)).filter(Step::is_sound);
            if step.is_some() {
                return Ok(step);
            }
            self.damping *= 100.0;
        }
        Ok(None)
    }

    fn corrected_step(&self, newton: &mut Newton) -> Step {
        let payoffs = self.payoffs();
        let mut towards = |targets: &[f64]| self.step_towards(targets, &payoffs, newton);
        let level =
            |products: Vec<f64>| products.iter().sum::<f64>() / self.emphases.iter().sum::<f64>();

        // The further a step straight to zero gets, the lower the real one aims.
        let bold = towards(&vec![0.0; self.choices()]);
        let [now, then] =
            [[0.0; 2], bold.lengths].map(|far| level(self.products_after(&bold, far)));
        let aim = now * (then / now).powi(3).clamp(1e-4, 1.0);
        let aims = self.emphases.iter().map(|emphasis| aim * emphasis);
        let overshoots = self.products_after(&bold, [1.0; 2]);
        let mut targets: Vec<_> =
            aims.clone().zip(overshoots).map(|(aim, over)| aim - over).collect();
        let mut step = towards(&targets);

        // Pull in the products that would stray furthest on a longer step, while that helps.
        for _ in 0..CORRECTORS {
            let longer = self.products_after(&step, step.lengths.map(|far| (far + 0.3).min(1.0)));
            for ((target, product), aim) in targets.iter_mut().zip(longer).zip(aims.clone()) {
                *target += (product.max(0.1 * aim).min(10.0 * aim) - product).max(-10.0 * aim);
            }
            let corrected = towards(&targets);
            if corrected.lengths.iter().sum::<f64>() < 0.01 + step.lengths.iter().sum::<f64>() {
                break;
            }
            step = corrected;
        }
        step
    }

    /// Newton's step towards a target for each product, the first player's first.
    fn step_towards(&self, targets: &[f64], payoffs: &[Vec<f64>; 2], newton: &mut Newton) -> Step {
        let targets: [_; 2] = targets.split_at(self.sides[0].choices.len()).into();
        let moves = newton.solve([0, 1].map(|p| self.sides[p].gains(&payoffs[p], targets[p])));
        let changes = [0, 1].map(|p| self.sides[p].change(&moves[p], targets[p]));
        let room = [0, 1].map(|p| self.sides[p].room(&changes[p]));
        Step { changes, lengths: [0, 1].map(|p| room[p][0].min(room[1 - p][1]).min(1.0)) }
    }

    fn products_after(&self, step: &Step, lengths: [f64; 2]) -> Vec<f64> {
        let of =
            |p: usize| self.sides[p].products_after(&step.changes[p], [lengths[p], lengths[1 - p]]);
        [of(0), of(1)].concat()
    }
}
