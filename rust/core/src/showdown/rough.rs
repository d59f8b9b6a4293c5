//! A first-order estimate of a showdown's payoffs, for settling the clear hands of a large game.
//!
//! Two hands seldom share two cards. So whether they can be dealt together is nearly linear in the
//! number of cards that they share, and the best such line leaves a table by kind and rank, with
//! nothing to sort. What two places pay beyond their sum, as with commission, is read from a coarse
//! grid of both ranks.

use super::{MOST_PLACES, Rank, Settings, Showdown};
use crate::deck::{Hands, Kind};
use crate::sequence_form::{Player, Sequence};
use crate::solvers::Rough;
use crate::threads::map_in_parallel;

/// The deck must have this many cards for each one in a hand.
const FEWEST_CARDS: u64 = 6;
/// To fill this many cells of the table takes about as long as to sweep one setting.
const CELLS_A_SETTING: usize = 32;
/// Among fewer settings than this, single hands matter, which the estimate blurs.
const FEWEST_SETTINGS: usize = 500;
/// The grid is the weak part, and may be trusted with this share of what a place is worth.
const MOST_ON_THE_GRID: f64 = 0.25;
/// The grid has a few cells for each hand of the game, but no more bands of ranks than this.
const MOST_BANDS: usize = 256;

impl Showdown {
    /// The estimate, where it is near enough and its table small enough.
    pub(super) fn rough<'a>(&'a self, second: &'a Self) -> Option<Rough<'a>> {
        let (settings, hands, games) = (&self.settings, self.settings.hands(), [self, second]);
        let cells = hands.copies().len() * settings.rank_count();
        let is_fit = (games.iter().all(|game| game.is_linear()) || settings.places() == 2)
            && hands.deck_size() >= FEWEST_CARDS * hands.size() as u64
            && cells <= 4 * hands.len();
        is_fit.then(|| Rough {
            payoffs: Box::new(move |player, own, against| {
                Ok(games[player.index()].estimate(player, own, against))
            }),
            fewest_actions: (cells * settings.places() / CELLS_A_SETTING).max(FEWEST_SETTINGS),
            is_coarse: games.iter().filter(|game| !game.is_linear()).any(|game| {
                let differences = game.float_differences(Player::First);
                differences[2].abs() > MOST_ON_THE_GRID * differences[1].abs()
            }),
        })
    }

    /// About what each of `own` earns against weights on opposing settings, beyond what it would if
    /// it won no place.
    fn estimate(&self, player: Player, own: &[Sequence], against: &[(Sequence, f64)]) -> Vec<f64> {
        let tables = Tables::new(self, player, against);
        map_in_parallel(own, |own, payoffs| tables.fill(own, payoffs))
    }
}

/// What a player's settings win against one plan.
struct Tables<'a> {
    settings: &'a Settings,
    cards: &'a [Kind],
    weights: &'a [u64],
    bonus: Rank,
    kinds: usize,
    ranks: usize,
    /// By place, rank and kind: what one own card adds to the mass of lower settings.
    lower: Vec<f32>,
    grid: Option<Grid>,
    /// The tables hold payoffs in this unit, which keeps them in range.
    unit: f64,
}

impl<'a> Tables<'a> {
    fn new(game: &'a Showdown, player: Player, against: &[(Sequence, f64)]) -> Self {
        let (settings, hands) = (&*game.settings, game.settings.hands());
        let (kinds, ranks) = (hands.copies().len(), settings.rank_count() + 1);
        let differences = game.float_differences(player);
        let unit = differences[1..].iter().fold(f64::MIN_POSITIVE, |most, d| d.abs().max(most));
        let [first, more] = [1, 2].map(|at| (differences.get(at).unwrap_or(&0.0) / unit) as f32);
        // The table pays the lesser of what the first and the second place are worth. So the grid
        // has the rest to add, and its errors are never left over from terms that cancel.
        let for_each = if (first + more).abs() < first.abs() { first + more } else { first };

        // At first, the mass of lower settings, once for each card of each kind.
        let mut lower = vec![0.0_f32; settings.places() * ranks * kinds];
        let mut grid = (!game.is_linear()).then(|| Grid::new(ranks, hands.len()));
        for &(setting, share) in against {
            let mass = share as f32 * game.weight(setting) as f32;
            let (cards, own_ranks) = (hands.cards(settings.hand(setting)), settings.ranks(setting));
            for (place, &rank) in own_ranks[..settings.places()].iter().enumerate() {
                let row = &mut lower[(place * ranks + usize::from(rank) + 1) * kinds..][..kinds];
                cards.iter().for_each(|&kind| row[usize::from(kind)] += mass);
            }
            grid.iter_mut().for_each(|grid| grid.add(own_ranks, mass));
        }
        lower.chunks_exact_mut(ranks * kinds).for_each(|place| accumulate_rows(place, kinds));
        // Each own card gets its part of the whole mass, less what it removes.
        let [apart, intercept, slope] = removal(hands);
        let (intercept, slope) = (intercept * for_each, slope * for_each);
        let each: Vec<f32> = hands.copies().iter().map(|&n| slope / n.max(1) as f32).collect();
        for row in lower.chunks_exact_mut(kinds) {
            let part = intercept * sum(row) / hands.size().pow(2) as f32;
            row.iter_mut().zip(&each).for_each(|(mass, each)| *mass = part - *mass * each);
        }

        // The grid ignores removal, but for the share of all opposing hands that it leaves.
        let grid = grid.map(|grid| grid.paying(apart * (first - for_each), apart * more));
        let (cards, weights, bonus) = (hands.all_cards(), hands.weights(), game.bonus(player));
        Self { settings, cards, weights, bonus, kinds, ranks, lower, grid, unit }
    }

    fn fill(&self, own: &[Sequence], payoffs: &mut [f64]) {
        let each = own.iter().zip(payoffs);
        // Constants let the compiler unroll the loops for the tile games.
        match (self.settings.hands().size(), self.settings.places()) {
            (4, 2) => each.for_each(|(&setting, payoff)| *payoff = self.payoff(setting, 4, 2)),
            (size, places) => {
                each.for_each(|(&at, payoff)| *payoff = self.payoff(at, size, places))
            }
        }
    }

    #[inline(always)]
    fn payoff(&self, setting: Sequence, size: usize, places: usize) -> f64 {
        let hand = self.settings.hand(setting);
        let cards = &self.cards[hand * size..][..size];
        let thresholds = self.settings.ranks(setting).map(|rank| rank.wrapping_add(self.bonus));
        let mut payoff = self.grid.as_ref().map_or(0.0, |grid| grid.at(thresholds));
        for (place, &threshold) in thresholds[..places].iter().enumerate() {
            let row = (place * self.ranks + usize::from(threshold)) * self.kinds;
            let row = &self.lower[row..][..self.kinds];
            payoff += cards.iter().map(|&kind| row[usize::from(kind)]).sum::<f32>();
        }
        f64::from(payoff) * (self.unit * self.weights[hand] as f64)
    }
}

/// The chance that two physical hands share no card. Then the least-squares line for that event: its
/// value if they share none, and what each shared card takes off.
fn removal(hands: &Hands) -> [f32; 3] {
    let (deck, size) = (hands.deck_size() as f32, hands.size() as f32);
    let apart: f32 = (0..hands.size()).map(|dealt| 1.0 - size / (deck - dealt as f32)).product();
    let slope = apart * deck * (deck - 1.0) / (deck - size).powi(2);
    [apart, apart + slope * size * size / deck, slope]
}

/// Masses, and later payoffs, by bands of ranks in the first two places.
struct Grid {
    /// A band is the ranks that agree but for this many last bits.
    shift: u32,
    side: usize,
    cells: Vec<f32>,
}

impl Grid {
    fn new(ranks: usize, hands: usize) -> Self {
        let bands = (2 * hands.isqrt()).min(MOST_BANDS);
        let shift = ranks.div_ceil(bands).next_power_of_two().ilog2();
        let side = (ranks >> shift) + 2;
        Self { shift, side, cells: vec![0.0; side * side] }
    }

    fn cell(&self, ranks: [Rank; MOST_PLACES], offset: usize) -> usize {
        let band = |place: usize| (usize::from(ranks[place]) + offset) >> self.shift;
        band(0) * self.side + band(1)
    }

    fn add(&mut self, ranks: [Rank; MOST_PLACES], mass: f32) {
        let cell = self.cell(ranks, 1 << self.shift);
        self.cells[cell] += mass;
    }

    /// Makes each cell what is won from the masses below it: in each place, and in both at once.
    fn paying(mut self, for_each: f32, for_both: f32) -> Self {
        for row in self.cells.chunks_exact_mut(self.side) {
            row.iter_mut().fold(0.0, |total, cell| {
                *cell += total;
                *cell
            });
        }
        accumulate_rows(&mut self.cells, self.side);
        let in_second = self.cells[self.cells.len() - self.side..].to_vec();
        for row in self.cells.chunks_exact_mut(self.side) {
            let in_first = row[row.len() - 1];
            for (cell, in_second) in row.iter_mut().zip(&in_second) {
                *cell = for_both * *cell + for_each * (in_first + in_second);
            }
        }
        self
    }

    /// The payoff at the edges of bands that are nearest to some thresholds.
    fn at(&self, thresholds: [Rank; MOST_PLACES]) -> f32 {
        self.cells[self.cell(thresholds, (1 << self.shift) / 2)]
    }
}

/// Adds each row of a table to the next.
fn accumulate_rows(table: &mut [f32], width: usize) {
    table.chunks_exact_mut(width).reduce(|above, row| {
        row.iter_mut().zip(above).for_each(|(cell, above)| *cell += *above);
        row
    });
}

/// A sum in several lanes, which the compiler may vectorise.
fn sum(terms: &[f32]) -> f32 {
    let (chunks, rest) = terms.as_chunks::<8>();
    let add = |lanes: [f32; 8], chunk: &[f32; 8]| std::array::from_fn(|at| lanes[at] + chunk[at]);
    chunks.iter().fold([0.0; 8], add).iter().chain(rest).sum()
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::Watch;
    use crate::sequence_form::Operator;

    #[test]
    fn the_estimate_is_near_the_payoffs() {
        let ranks: Vec<_> = (0..32 * 32).map(|duo| (duo / 32 + duo % 32) % 10).collect();
        let settings = Arc::new(Settings::duos(&[2; 32], &ranks).unwrap().0);
        let all: Vec<_> = (0..settings.space().sequences() as Sequence).collect();
        let plan: Vec<_> = all.iter().step_by(3).map(|&setting| (setting, 1.0)).collect();
        for (player, payoffs) in
            [(Player::First, [0, 1, 2]), (Player::Second, [-2, -1, 0]), (Player::First, [0, 3, 5])]
        {
            let payoffs = payoffs.map(Into::into).into();
            let game = Showdown::new(settings.clone(), payoffs, Player::Second).unwrap();
            let fine = game.float_payoffs(player, &all, &plan, &Watch::default()).unwrap();
            let rough = game.estimate(player, &all, &plan);
            // To ignore removal altogether would be 23%.
            let error: f64 = fine.iter().zip(rough).map(|(fine, rough)| (fine - rough).abs()).sum();
            let share = error / fine.iter().sum::<f64>();
            assert!((0.0..0.02).contains(&share), "{share}");
        }
    }
}
