//! The payoff operator of a showdown, which never builds the matrix.
//!
//! Let f(n) be the payoff for n places won. By Newton's formula f(n) = Σ Δ^|S| f(0), summed over
//! the sets S of places that are all won. So a payoff is a sum of counts that [`Sweep`] can make.
//! Where f is linear, as in the tile games without commission, only single places are needed.

use std::array::from_fn;

use dashu_int::UBig;
use dashu_int::ops::{Abs, BitTest, UnsignedAbs};

use super::sweep::{Amount, Sides, Sweep};
use super::{MOST_PLACES, Showdown};
use crate::deck::MOST_CARDS_TO_SET;
use crate::sequence_form::{
    Operator, Player, Sequence, SparseMatrix, Wholes, check_sequences, float_shift, ones,
};
use crate::solvers::Shortcuts;
use crate::threads::{in_parallel, threads};
use crate::{IBig, Result, Watch};

/// Fewer own settings than this are not worth a thread.
const SETTINGS_A_THREAD: usize = 1 << 12;

impl Showdown {
    /// What a showdown's shape tells [`settle_hands`](crate::solvers::settle_hands).
    ///
    /// This one has the first player's payoffs and `second` the other's, with the same settings.
    pub fn shortcuts<'a>(&'a self, second: &'a Self) -> Shortcuts<'a> {
        let are_ranks_good = self.payoffs.is_sorted() && second.payoffs.is_sorted();
        Shortcuts {
            candidates: are_ranks_good.then(|| self.settings.frontier()),
            rough: self.rough(second),
        }
    }

    /// Δ^d f(0) for each d, where f is the payoff to `player`.
    fn differences(&self, player: Player) -> Vec<IBig> {
        let mut differences = self.payoffs_to(player);
        for degree in 1..differences.len() {
            for at in (degree..differences.len()).rev() {
                differences[at] = &differences[at] - &differences[at - 1];
            }
        }
        differences
    }

    /// [`Self::differences`] in the units of [`Operator::float_payoffs`].
    pub(super) fn float_differences(&self, player: Player) -> Vec<f64> {
        let shift = float_shift(&self.largest_entry());
        self.differences(player).iter().map(|whole| (whole >> shift).to_f64().value()).collect()
    }

    /// Each own setting's payoff for one physical hand, times the scale of the overlaps.
    ///
    /// `differences[d]` stands for Δ^d f(0). The mass of an opposing setting is its weight in the
    /// plan times the weight of its hand.
    fn sums<T: Amount>(
        &self,
        player: Player,
        own: &[Sequence],
        (opposing, masses): (&[Sequence], &[T]),
        differences: &[T],
        watch: &Watch,
    ) -> Result<Vec<T>> {
        let settings = &*self.settings;
        for sequences in [own, opposing] {
            check_sequences(sequences.iter().copied(), settings.space().sequences())?;
        }
        let sweep = |sides: &Sides<T>| {
            let mut sums = match (settings.hands().size(), settings.places()) {
                (..=4, ..=2) => Sweep::<T, 4, 2>::new(settings, watch).sums(*sides, differences),
                _ => Sweep::<T, MOST_CARDS_TO_SET, MOST_PLACES>::new(settings, watch)
                    .sums(*sides, differences),
            }?;
            self.add_whole_hands(sides, differences, &mut sums);
            Ok(sums)
        };
        let whole = Sides { own, bonus: self.bonus(player), opposing, masses };
        // Threads share out the longer side. Floats depend on how the opposing side is split, so
        // that must not depend on the number of threads.
        if opposing.len() > (2 * own.len()).max(2 * SETTINGS_A_THREAD) {
            let half = opposing.len().div_ceil(2);
            let halves = opposing.chunks(half).zip(masses.chunks(half));
            let halves: Vec<_> =
                halves.map(|(opposing, masses)| Sides { opposing, masses, ..whole }).collect();
            let sums = in_parallel(&halves, sweep)?;
            return Ok(sums[0].iter().zip(&sums[1]).map(|(&one, &other)| one + other).collect());
        }
        let parts = threads().min(own.len() / SETTINGS_A_THREAD).max(1);
        let parts = own.chunks(own.len().div_ceil(parts).max(1));
        let parts: Vec<_> = parts.map(|own| Sides { own, ..whole }).collect();
        Ok(in_parallel(&parts, sweep)?.concat())
    }

    /// The term that the sweep leaves out: both players hold the same hand, as a subset of itself.
    fn add_whole_hands<T: Amount>(&self, sides: &Sides<T>, differences: &[T], sums: &mut [T]) {
        let (settings, mut first) = (&self.settings, 0);
        // Newton's formula gives back f(n) for each n.
        let mut payoffs = differences.to_vec();
        for degree in (1..payoffs.len()).rev() {
            (degree..payoffs.len()).for_each(|at| payoffs[at] = payoffs[at] + payoffs[at - 1]);
        }
        // The places that the game lacks have rank 0 on both sides, so without a bonus they are lost.
        let bonus: [_; MOST_PLACES] =
            from_fn(|at| if at < settings.places() { sides.bonus } else { 0 });
        for (&theirs, &mass) in sides.opposing.iter().zip(sides.masses) {
            let (hand, their_ranks) = (settings.hand(theirs), settings.ranks(theirs));
            let same = settings.space().actions(hand);
            while sides.own.get(first).is_some_and(|&own| (own as usize) < same.start) {
                first += 1;
            }
            let own = sides.own[first..].iter().take_while(|&&own| (own as usize) < same.end);
            for (&setting, sum) in own.zip(&mut sums[first..]) {
                let ranks = settings.ranks(setting);
                let beats = |at: usize| ranks[at].wrapping_add(bonus[at]) > their_ranks[at];
                let payoff = payoffs[(0..MOST_PLACES).filter(|&at| beats(at)).count()];
                let coefficient = settings.overlaps().whole_coefficient(settings.hands(), hand);
                *sum = sum.plus(mass.times(payoff).times(T::from_whole(coefficient)));
            }
        }
    }

    /// How many bits wider than a mass times a difference a sum can be.
    ///
    /// A sum has at most 2^places terms, each over 2^size subsets. An opposing setting adds at most
    /// its mass times the scale to a total, since a hand holds no more copies of a subset than the
    /// deck does.
    fn headroom(&self, opposing: usize) -> usize {
        let settings = &self.settings;
        let scale = settings.overlaps().scale as u64;
        settings.places() + settings.hands().size() + opposing.bit_len() + scale.bit_len()
    }

    /// The exact payoffs, if masses of so many bits let a sweep run in 64.
    fn narrow_payoffs(
        &self,
        player: Player,
        own: &[Sequence],
        opposing: &[Sequence],
        (mass_bits, mass): (usize, impl Fn(usize) -> i64),
        watch: &Watch,
    ) -> Result<Option<Vec<i64>>> {
        let differences = self.differences(player);
        if mass_bits + widest(&differences) + self.headroom(opposing.len()) >= i64::BITS as usize {
            return Ok(None);
        }
        let differences: Vec<i64> = differences.iter().map(fitted).collect();
        let masses: Vec<i64> = (0..opposing.len()).map(mass).collect();
        let mut sums = self.sums(player, own, (opposing, &masses), &differences, watch)?;
        for (sum, &setting) in sums.iter_mut().zip(own) {
            // Most hands have the full weight, and dividing is slow.
            if self.weight(setting) != self.settings.overlaps().scale as u64 {
                *sum /= self.divisor(setting);
            }
        }
        Ok(Some(sums))
    }

    /// The exact payoffs for any masses, which are cut into limbs that are each swept in 128 bits.
    fn wide_payoffs(
        &self,
        player: Player,
        own: &[Sequence],
        (opposing, masses): (&[Sequence], &[IBig]),
        watch: &Watch,
    ) -> Result<Vec<IBig>> {
        let differences = self.differences(player);
        let room = i128::BITS as usize - 1 - self.headroom(opposing.len());
        // Long differences multiply the sums afterwards, so each degree is swept by itself.
        let parts: Vec<(Vec<IBig>, IBig)> = if widest(&differences) <= room / 3 {
            vec![(differences, IBig::ONE)]
        } else {
            let alone =
                |degree| (0..differences.len()).map(|at| IBig::from(at == degree)).collect();
            let used = differences.iter().enumerate().filter(|(_, by)| !by.is_zero());
            used.map(|(degree, by)| (alone(degree), by.clone())).collect()
        };
        let mut sums = vec![IBig::ZERO; own.len()];
        for (differences, factor) in parts {
            let width = room - widest(&differences);
            let differences: Vec<i128> = differences.iter().map(fitted).collect();
            for (shift, masses) in limbs(masses, width) {
                let found = self.sums(player, own, (opposing, &masses), &differences, watch)?;
                let factor = &factor << shift;
                sums.iter_mut().zip(found).for_each(|(sum, part)| *sum += &factor * part);
            }
        }
        sums.iter_mut().zip(own).for_each(|(sum, &setting)| *sum /= self.divisor(setting));
        Ok(sums)
    }

    /// By what to divide a sum of [`Self::sums`] to count deals. The scale is a multiple of every
    /// weight.
    fn divisor(&self, setting: Sequence) -> i64 {
        self.settings.overlaps().scale / self.weight(setting) as i64
    }

    /// The settings in a plan, and the mass of each.
    fn masses<S, T>(
        &self,
        against: &[(Sequence, S)],
        mass: impl Fn(&S, u64) -> T,
    ) -> Result<(Vec<Sequence>, Vec<T>)> {
        check_sequences(against.iter().map(|entry| entry.0), self.settings.space().sequences())?;
        Ok(against.iter().map(|(at, share)| (*at, mass(share, self.weight(*at)))).unzip())
    }
}

impl Operator for Showdown {
    fn float_payoffs(
        &self,
        player: Player,
        own: &[Sequence],
        against: &[(Sequence, f64)],
        watch: &Watch,
    ) -> Result<Vec<f64>> {
        let (opposing, masses) = self.masses(against, |share, weight| share * weight as f64)?;
        let differences = self.float_differences(player);
        let mut sums = self.sums(player, own, (&opposing, &masses), &differences, watch)?;
        let unit = 1.0 / self.settings.overlaps().scale as f64;
        sums.iter_mut().zip(own).for_each(|(sum, &s)| *sum *= self.weight(s) as f64 * unit);
        Ok(sums)
    }

    fn exact_payoffs(
        &self,
        player: Player,
        own: &[Sequence],
        against: &[(Sequence, IBig)],
        watch: &Watch,
    ) -> Result<Vec<IBig>> {
        let (opposing, masses) = self.masses(against, |share, weight| share * weight)?;
        let narrow = (widest(&masses), |at: usize| fitted(&masses[at]));
        match self.narrow_payoffs(player, own, &opposing, narrow, watch)? {
            Some(payoffs) => Ok(payoffs.into_iter().map(IBig::from).collect()),
            None => self.wide_payoffs(player, own, (&opposing, &masses), watch),
        }
    }

    fn pure_payoffs(
        &self,
        player: Player,
        own: &[Sequence],
        against: &[Sequence],
        watch: &Watch,
    ) -> Result<Wholes> {
        check_sequences(against.iter().copied(), self.settings.space().sequences())?;
        let bits = self.settings.hands().heaviest().bit_len();
        let masses = (bits, |at: usize| self.weight(against[at]) as i64);
        match self.narrow_payoffs(player, own, against, masses, watch)? {
            Some(payoffs) => Ok(Wholes::Narrow(payoffs)),
            None => self.exact_payoffs(player, own, &ones(against), watch).map(Wholes::Wide),
        }
    }

    fn largest_entry(&self) -> IBig {
        let heaviest = IBig::from(self.settings.hands().heaviest());
        self.payoffs.iter().map(Abs::abs).fold(IBig::ONE, IBig::max) * &heaviest * &heaviest
    }

    fn block(
        &self,
        rows: &[Sequence],
        columns: &[Sequence],
        watch: &Watch,
    ) -> Result<SparseMatrix> {
        let (settings, hands) = (&self.settings, self.settings.hands());
        for sequences in [rows, columns] {
            check_sequences(sequences.iter().copied(), settings.space().sequences())?;
        }
        let mut entries = vec![];
        for (row, &first) in (0..).zip(rows) {
            watch.check()?;
            for (column, &second) in (0..).zip(columns) {
                let payoff = &self.payoffs[self.places_won(first, second)];
                if !payoff.is_zero() {
                    let deals = hands.deals(settings.hand(first), settings.hand(second));
                    entries.push((row, column, payoff * deals));
                }
            }
        }
        SparseMatrix::new([rows.len(), columns.len()], entries)
    }
}

/// The bits in the largest magnitude.
fn widest(values: &[IBig]) -> usize {
    values.iter().map(|value| value.unsigned_abs().bit_len()).max().unwrap_or(0)
}

fn fitted<T: for<'a> TryFrom<&'a IBig>>(value: &IBig) -> T {
    T::try_from(value).ok().expect("the caller chose a width that fits")
}

/// For each shift in steps of `width`: so many bits of each value's magnitude, with its sign.
fn limbs(values: &[IBig], width: usize) -> impl Iterator<Item = (usize, Vec<i128>)> {
    (0..widest(values)).step_by(width).map(move |shift| {
        let limb = |value: &IBig| {
            let magnitude: UBig = value.unsigned_abs() >> shift;
            fitted(&IBig::from_parts(value.sign(), magnitude.split_bits(width).0))
        };
        (shift, values.iter().map(limb).collect())
    })
}
