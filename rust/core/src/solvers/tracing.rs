//! A Nash equilibrium of a game that is not zero-sum, by Lemke's method in sequence form.
//!
//! Each player begins with his best reply to a *prior*, which is any plan of the opponent. Weight
//! then moves from the priors to the replies, while each reply stays best against the blend. When no
//! weight is left on the priors, the replies are an equilibrium (von Stengel, van den Elzen and
//! Talman, 2002). With z for the priors' weight, a player's plan x and prior t of his opponent y,
//!
//! ```text
//! E x = (1 - z) e,    Eᵀu - A (y + z t) = r,    x ≥ 0,    r ≥ 0,    x·r = 0.
//! ```
//!
//! Here u is what he earns from each set onwards, and r what he would regret with each action.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::Bordered;
use crate::error::ensure;
use crate::programs::{Arithmetic, Complementarity, Line, Quotients};
use crate::sequence_form::Space;
use crate::{IBig, Result, Watch};

/// A prior's weights are rounded to multiples of one over this.
const GRID: u64 = 1 << 16;

/// An exact equilibrium, unless the path from these `priors` takes too many pivots.
///
/// The first game has what the first player wins, and the second what the second player pays.
pub fn trace_equilibrium(
    games: [&Bordered; 2],
    priors: [&[f64]; 2],
    arithmetic: Arithmetic,
    most_pivots: usize,
    watch: &Watch,
) -> Result<Option<[Quotients; 2]>> {
    ensure!(games[0].spaces == games[1].spaces, Invalid, "the two games have different spaces");
    let spaces = [&*games[0].spaces[0], &*games[0].spaces[1]];
    let mut equations = Equations::new(spaces);
    watch.begin(0);
    for player in 0..2 {
        let prior = spaces[1 - player].apportion(priors[1 - player], GRID)?;
        let payoffs = equations.add_payoffs(player, games[player], &prior, watch)?;
        equations.add_space(player, payoffs)?;
    }
    let solution = equations.finished().solve(arithmetic, most_pivots, watch)?;
    Ok(solution.map(|Quotients { numerators, denominator }| {
        let mut weights = numerators.into_iter();
        spaces.map(|space| Quotients {
            numerators: weights.by_ref().take(space.sequences()).collect(),
            denominator: denominator.clone(),
        })
    }))
}

/// The rows are one for each sequence, one for each set, and one that shares out the weight.
///
/// The variables are x, r, 1 - z, z over the grid, and u. The first player's come first in each.
struct Equations<'a> {
    spaces: [&'a Space; 2],
    problem: Complementarity,
    chance: Xoshiro256PlusPlus,
}

impl<'a> Equations<'a> {
    fn new(spaces: [&'a Space; 2]) -> Self {
        let pairs = spaces[0].sequences() + spaces[1].sequences();
        let rows = pairs + spaces[0].sets() + spaces[1].sets() + 1;
        let problem = Complementarity {
            columns: vec![vec![]; rows + pairs + 1],
            limits: vec![vec![IBig::ZERO; rows]; 3],
            pairs,
            start: vec![],
        };
        Self { spaces, problem, chance: Xoshiro256PlusPlus::seed_from_u64(0) }
    }

    fn first_sequence(&self, player: usize) -> usize {
        player * self.spaces[0].sequences()
    }

    fn add(&mut self, row: usize, variable: usize, entry: impl Into<IBig>) {
        self.problem.columns[variable].push((row as u32, entry.into()));
    }

    /// Adds A, and returns what the player's sequences earn against the prior, times the grid.
    fn add_payoffs(
        &mut self,
        player: usize,
        game: &Bordered,
        prior: &[u64],
        watch: &Watch,
    ) -> Result<Vec<IBig>> {
        let (own, opposing) = (self.first_sequence(player), self.first_sequence(1 - player));
        let mut earned = vec![IBig::ZERO; self.spaces[player].sequences()];
        for (row, line) in game.rows.iter().enumerate() {
            for (column, entry) in line {
                let place = [row, *column as usize];
                let (sequence, other) = (place[player], place[1 - player]);
                let payoff = if player == 0 { entry.clone() } else { -entry };
                match (earned.get_mut(sequence), prior.get(other)) {
                    (Some(earned), Some(&weight)) => {
                        *earned += &payoff * weight;
                        self.add(own + sequence, opposing + other, payoff);
                    }
                    (Some(_), None) => self.problem.limits[0][own + sequence] = -payoff,
                    (None, _) => {}
                }
            }
            watch.check()?;
        }
        for (row, earned) in (own..).zip(&mut earned) {
            if !earned.is_zero() {
                self.add(row, self.problem.closer(), earned.clone());
            }
            *earned -= &self.problem.limits[0][row] * GRID;
        }
        Ok(earned)
    }

    /// Adds E, and starts the player at his best reply to the prior.
    ///
    /// Every other action is made a little worse, and then every set is reached by far less. So the
    /// start is the only solution with z = 1, and no u is ever free to grow without bound.
    fn add_space(&mut self, player: usize, against_prior: Vec<IBig>) -> Result<()> {
        let (space, first) = (self.spaces[player], self.first_sequence(player));
        let (pairs, opener) = (self.problem.pairs, self.problem.opener());
        let reply = space.best_reply(against_prior, &vec![false; space.sequences()])?;
        for (set, parent) in space.parents().iter().enumerate() {
            let sum = pairs + player * self.spaces[0].sets() + set;
            let earning = sum + pairs + 2;
            self.add(sum, parent.map_or(opener, |parent| first + parent as usize), -1);
            parent.inspect(|&parent| self.add(first + parent as usize, earning, 1));
            self.problem.start.push(earning);
            self.nudge(2, sum);
            for action in space.actions(set) {
                let (weight, regret) = (first + action, pairs + first + action);
                self.add(sum, weight, 1);
                self.add(weight, regret, 1);
                self.add(weight, earning, -1);
                let is_best = action == reply.choices[set] as usize;
                self.problem.start.push(if is_best { weight } else { regret });
                if !is_best {
                    self.nudge(1, weight);
                }
            }
        }
        Ok(())
    }

    /// The amounts are uneven, so that they seldom leave a tie.
    fn nudge(&mut self, order: usize, row: usize) {
        self.problem.limits[order][row] = self.chance.random_range(GRID..2 * GRID).into();
    }

    fn finished(mut self) -> Complementarity {
        let last = self.problem.limits[0].len() - 1;
        self.add(last, self.problem.opener(), 1);
        self.add(last, self.problem.closer(), GRID);
        let mut problem = self.problem;
        problem.limits[0][last] = IBig::ONE;
        problem.start.push(problem.closer());
        problem.columns.iter_mut().for_each(|column: &mut Line<_>| column.sort_by_key(|e| e.0));
        problem
    }
}
