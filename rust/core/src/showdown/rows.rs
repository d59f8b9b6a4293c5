//! The rows of a showdown's matrix, written out with vector instructions.

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::{MOST_PLACES, Rank, Showdown};
use crate::deck::{Kind, holdings};
use crate::error::ensure;
use crate::sequence_form::{Operator, Player, Sequence};
use crate::solvers::{Cell, DominanceTest, Rows, undominated};
use crate::{IBig, Result, Watch};

/// A machine integer for matrix entries.
///
/// Its arithmetic wraps, so that loops over it vectorise. [`Showdown::fits`] is checked before any
/// row is written, and then nothing wraps.
pub trait Word: Cell + Copy + TryFrom<IBig> + TryFrom<u64> {
    /// `self * other`.
    fn times(self, other: Self) -> Self;
}

impl Word for i16 {
    #[inline(always)]
    fn times(self, other: Self) -> Self {
        self.wrapping_mul(other)
    }
}

impl Word for i64 {
    #[inline(always)]
    fn times(self, other: Self) -> Self {
        self.wrapping_mul(other)
    }
}

impl Showdown {
    /// Whether every entry of the matrix, and the difference of any two, fits in `T`.
    pub fn fits<T: Word>(&self) -> bool {
        T::try_from(2 * self.largest_entry()).is_ok()
    }

    /// Writes the first player's whole matrix into `cells`, row by row.
    pub fn fill_matrix<T: Word>(&self, mut cells: &mut [T], watch: &Watch) -> Result<()> {
        let rows = self.rows::<T>()?;
        let space = self.settings.space();
        let width = space.sequences();
        ensure!(cells.len() == width * width, Invalid, "the matrix is {width} by {width}");
        let all: Vec<Sequence> = (0..width as Sequence).collect();
        let columns = rows.columns(Player::First, &all);
        let bands: Vec<_> = (0..space.sets())
            .map(|hand| &all[space.actions(hand)])
            .map(|own| (own, cells.split_off_mut(..own.len() * width).expect("length checked")))
            .collect();
        watch.begin(bands.len());
        bands.into_par_iter().try_for_each_init(Stem::default, |stem, (own, band)| {
            rows.fill(&columns, stem, own, band);
            watch.advance(1)
        })
    }

    /// Removes dominated settings from `alive`; see [`undominated`].
    pub fn undominated(
        &self,
        alive: [Vec<bool>; 2],
        test: DominanceTest,
        watch: &Watch,
    ) -> Result<[Vec<bool>; 2]> {
        let spaces = [self.settings.space().as_ref(); 2];
        if self.fits::<i16>() {
            undominated(&self.rows::<i16>()?, spaces, alive, test, watch)
        } else {
            undominated(&self.rows::<i64>()?, spaces, alive, test, watch)
        }
    }

    fn rows<T: Word>(&self) -> Result<WordRows<'_, T>> {
        let bits = 8 * size_of::<T>();
        ensure!(self.fits::<T>(), TooLarge, "payoffs times deals need more than {bits} bits");
        let payoffs = Player::BOTH.map(|p| self.payoffs_to(p).into_iter().map(narrow).collect());
        Ok(WordRows { game: self, payoffs })
    }
}

fn narrow<T: TryFrom<N>, N>(number: N) -> T {
    T::try_from(number).ok().expect("no larger than an entry, and entries fit")
}

/// A showdown whose entries are known to fit in `T`.
struct WordRows<'a, T> {
    game: &'a Showdown,
    payoffs: [Vec<T>; 2],
}

/// Opposing settings, with one vector for each thing that a row needs of them.
struct Columns<T> {
    player: Player,
    ranks: Vec<Vec<Rank>>,
    weights: Vec<T>,
    /// `ways[kind][n - 1]` counts the ways to take `n` of a kind beside the opposing hand.
    ways: Vec<Vec<Vec<T>>>,
}

/// The deals of a hand without its last kind, which the hands that follow it in order share.
#[derive(Default)]
struct Stem<T> {
    cards: Vec<Kind>,
    deals: Vec<T>,
}

impl<T: Word> Rows<T> for WordRows<'_, T> {
    type Columns = Columns<T>;
    type Scratch = Stem<T>;

    fn columns(&self, player: Player, opposing: &[Sequence]) -> Columns<T> {
        let settings = self.game.settings();
        let hands = settings.hands();
        let their_hands = || opposing.iter().map(|&setting| settings.hand(setting));
        let untouched = |(kind, &copies): (usize, &u32)| -> Vec<Vec<T>> {
            let takes = 1..=hands.size().min(copies as usize);
            takes.map(|taken| vec![narrow(hands.ways(kind, 0, taken)); opposing.len()]).collect()
        };
        let mut ways: Vec<_> = hands.copies().iter().enumerate().map(untouched).collect();
        for (column, hand) in their_hands().enumerate() {
            for (kind, gone) in holdings(hands.cards(hand)) {
                for (taken, ways) in (1..).zip(&mut ways[kind]) {
                    ways[column] = narrow(hands.ways(kind, gone, taken));
                }
            }
        }
        Columns {
            player,
            ranks: (0..settings.places())
                .map(|place| opposing.iter().map(|&s| settings.ranks(s)[place]).collect())
                .collect(),
            weights: their_hands().map(|hand| narrow(hands.weights()[hand])).collect(),
            ways,
        }
    }

    fn fill(&self, columns: &Columns<T>, stem: &mut Stem<T>, own: &[Sequence], rows: &mut [T]) {
        let settings = self.game.settings();
        let cards = settings.hands().cards(settings.hand(own[0]));
        let (last_kind, last_taken) = holdings(cards).last().expect("a hand has a card");
        let earlier = &cards[..cards.len() - last_taken];
        if stem.deals.is_empty() || stem.cards != earlier {
            earlier.clone_into(&mut stem.cards);
            stem.deals.clone_from(&columns.weights);
            for (kind, taken) in holdings(earlier) {
                multiply(&mut stem.deals, &columns.ways[kind][taken - 1]);
            }
        }
        let deals = [&stem.deals[..], &columns.ways[last_kind][last_taken - 1]];
        let fill_row = match settings.places() {
            1 => fill_row::<T, 1>,
            2 => fill_row::<T, 2>,
            3 => fill_row::<T, 3>,
            _ => fill_row::<T, MOST_PLACES>,
        };
        let payoffs = &self.payoffs[columns.player.index()];
        for (&setting, row) in own.iter().zip(rows.chunks_exact_mut(columns.weights.len())) {
            let thresholds = self.game.thresholds(columns.player, setting);
            fill_row(row, deals, &columns.ranks, thresholds, payoffs);
        }
    }
}

fn multiply<T: Word>(products: &mut [T], factors: &[T]) {
    dispatch!(Level::new(), _ => for (product, &factor) in products.iter_mut().zip(factors) {
        *product = product.times(factor);
    });
}

fn fill_row<T: Word, const PLACES: usize>(
    row: &mut [T],
    deal_factors: [&[T]; 2],
    ranks: &[Vec<Rank>],
    thresholds: [Rank; MOST_PLACES],
    payoffs: &[T],
) {
    let level = Level::new();
    dispatch!(level, _ => fill_cells::<T, PLACES>(row, deal_factors, ranks, thresholds, payoffs));
}

/// Inlined, so that it is compiled for each level of vector instructions that calls it.
#[inline(always)]
fn fill_cells<T: Word, const PLACES: usize>(
    row: &mut [T],
    deal_factors: [&[T]; 2],
    ranks: &[Vec<Rank>],
    thresholds: [Rank; MOST_PLACES],
    payoffs: &[T],
) {
    let width = row.len();
    let [stem, last] = deal_factors.map(|factor| &factor[..width]);
    let ranks: [&[Rank]; PLACES] = std::array::from_fn(|place| &ranks[place][..width]);
    let (for_none, for_more): (T, [T; PLACES]) =
        (payoffs[0], std::array::from_fn(|n| payoffs[n + 1]));
    for column in 0..width {
        let mut won = 0_u16;
        for place in 0..PLACES {
            won += u16::from(ranks[place][column] < thresholds[place]);
        }
        // Comparisons vectorise where a table look-up would not.
        let mut payoff = for_none;
        for (fewer, &next) in for_more.iter().enumerate() {
            payoff = if won > fewer as u16 { next } else { payoff };
        }
        row[column] = payoff.times(stem[column].times(last[column]));
    }
}
