//! The payoff operator of a showdown, which never builds the matrix.
//!
//! Let f(n) be the payoff for n places won. By Newton's formula f(n) = Σ Δ^|S| f(0), summed over
//! the sets S of places that are all won. So a payoff is a sum of counts that [`Sweep`] can make.
//! Where f is linear, as in the tile games without commission, only single places are needed.

use std::convert::identity;

use dashu_int::UBig;
use dashu_int::ops::{BitTest, UnsignedAbs};

use super::Showdown;
use super::sweep::{Amount, Event, Sweep};
use super::threads::{in_parallel, map_in_parallel, threads};
use crate::sequence_form::{Operator, Player, Sequence, SparseMatrix, check_sequences};
use crate::solvers::{Payoffs, Shortcuts};
use crate::{IBig, Result, Watch};

/// Fewer own settings than this are not worth a thread.
const SETTINGS_A_THREAD: usize = 1 << 12;
/// Larger payoffs are divided by a power of two before they become floats.
const FLOAT_BITS: usize = 64;

impl Showdown {
    /// What a showdown's shape tells [`settle_hands`](crate::solvers::settle_hands).
    pub fn shortcuts(&self) -> Shortcuts<'_> {
        let rough = |player, own: &_, against: &_| Ok(self.rough_payoffs(player, own, against));
        Shortcuts {
            candidates: self.payoffs.is_sorted().then(|| self.settings.frontier()),
            rough_payoffs: self.has_rough_payoffs().then(|| Box::new(rough) as Box<Payoffs>),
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

    /// Each own setting's payoff for one physical hand, times the scale of the overlaps.
    ///
    /// `masses[d]` holds, for each opposing setting, Δ^d f(0) times its weight in the plan times
    /// the weight of its hand. It is empty where that difference is zero.
    fn sums<T: Amount>(
        &self,
        player: Player,
        own: &[Sequence],
        opposing: &[Sequence],
        masses: &[Vec<T>],
        watch: &Watch,
    ) -> Result<Vec<T>> {
        let settings = &*self.settings;
        check_sequences(own.iter().copied(), settings.space().sequences())?;
        let event =
            |slot, setting, ranks| Event { hand: settings.hand(setting) as u32, slot, ranks };
        let opposing = map_in_parallel(opposing.len(), |slot| {
            event(slot as u32, opposing[slot], settings.ranks(opposing[slot]))
        });
        let terms: Vec<(Vec<usize>, &[T])> = (0..1_usize << settings.places())
            .map(|mask| (0..settings.places()).filter(|place| mask >> place & 1 == 1).collect())
            .map(|places: Vec<usize>| (places.len(), places))
            .filter(|(degree, _)| !masses[*degree].is_empty())
            .map(|(degree, places)| (places, &masses[degree][..]))
            .collect();

        let sweep_part = |own: &&[Sequence]| {
            let own = map_in_parallel(own.len(), |slot| {
                event(slot as u32, own[slot], self.thresholds(player, own[slot]))
            });
            let mut by_term = in_parallel(&terms, |(places, masses)| {
                let mut sums = vec![T::default(); own.len()];
                Sweep::new(settings, &mut sums, watch).count(places, &own, &opposing, masses)?;
                Ok(sums)
            })?;
            let mut sums = by_term.pop().unwrap_or_else(|| vec![T::default(); own.len()]);
            for term in by_term {
                sums.iter_mut().zip(term).for_each(|(sum, part)| *sum += part);
            }
            self.add_whole_hands(&own, &opposing, &terms, &mut sums);
            Ok(sums)
        };
        // Each part sweeps all of `opposing`, so threads first share out the terms that cost alike.
        // No sum depends on how the settings are split.
        let alike = if self.is_linear() { settings.places() } else { 1 };
        let parts = threads().div_ceil(alike).min(own.len() / SETTINGS_A_THREAD).max(1);
        let parts: Vec<_> = own.chunks(own.len().div_ceil(parts).max(1)).collect();
        let joined = |mut all: Vec<T>, part| {
            all.extend(part);
            all
        };
        Ok(in_parallel(&parts, sweep_part)?.into_iter().reduce(joined).unwrap_or_default())
    }

    /// The term that the sweep leaves out: both players hold the same hand, as a subset of itself.
    /// Both lists are in order of hand.
    fn add_whole_hands<T: Amount>(
        &self,
        mut own: &[Event],
        opposing: &[Event],
        terms: &[(Vec<usize>, &[T])],
        sums: &mut [T],
    ) {
        for theirs in opposing {
            own = &own[own.iter().take_while(|event| event.hand < theirs.hand).count()..];
            for event in own.iter().take_while(|event| event.hand == theirs.hand) {
                let coefficient = (self.settings.overlaps())
                    .whole_coefficient(self.settings.hands(), event.hand as usize);
                for (places, masses) in terms {
                    if places.iter().all(|&place| event.ranks[place] > theirs.ranks[place]) {
                        sums[event.slot as usize] +=
                            masses[theirs.slot as usize].times(coefficient);
                    }
                }
            }
        }
    }

    /// How many bits wider than the widest mass a sum can be.
    ///
    /// A sum has at most 2^places terms, each over 2^size subsets. An opposing setting adds at most
    /// its mass times the scale to a total, since a hand holds no more copies of a subset than the
    /// deck does.
    fn headroom(&self, opposing: usize) -> usize {
        let settings = &self.settings;
        let scale = settings.overlaps().scale as u64;
        settings.places() + settings.hands().size() + opposing.bit_len() + scale.bit_len()
    }

    /// [`Self::sums`] in the machine integer `T`, which must have the headroom.
    fn sums_in<T: Amount + for<'a> TryFrom<&'a IBig>>(
        &self,
        player: Player,
        own: &[Sequence],
        against: &[(Sequence, IBig)],
        cut: impl Fn(IBig) -> IBig + Sync,
        watch: &Watch,
    ) -> Result<Vec<T>> {
        let opposing = self.sequences_of(against)?;
        let masses = self.masses(player, |difference| {
            map_in_parallel(against.len(), |at| {
                let (setting, share) = &against[at];
                let mass = cut(difference * share * self.weight(*setting));
                T::try_from(&mass).ok().expect("the caller chose a width that fits")
            })
        });
        self.sums(player, own, &opposing, &masses, watch)
    }

    fn sequences_of<T>(&self, weighted: &[(Sequence, T)]) -> Result<Vec<Sequence>> {
        let sequences = weighted.iter().map(|entry| entry.0);
        check_sequences(sequences.clone(), self.settings.space().sequences())?;
        Ok(sequences.collect())
    }

    /// The `masses` of [`Self::sums`], from a function that makes them for one difference.
    fn masses<T>(&self, player: Player, scaled_by: impl Fn(&IBig) -> Vec<T>) -> Vec<Vec<T>> {
        let unless_zero = |by: &IBig| if by.is_zero() { vec![] } else { scaled_by(by) };
        self.differences(player).iter().map(unless_zero).collect()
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
        let opposing = self.sequences_of(against)?;
        let bits = self.payoffs.iter().map(IBig::bit_len).max().unwrap_or(0);
        let masses = self.masses(player, |difference| {
            let difference = (difference >> bits.saturating_sub(FLOAT_BITS)).to_f64().value();
            against.iter().map(|&(s, share)| difference * share * self.weight(s) as f64).collect()
        });
        let mut sums = self.sums(player, own, &opposing, &masses, watch)?;
        let unit = 1.0 / self.settings.overlaps().scale as f64;
        sums.iter_mut().zip(own).for_each(|(sum, &s)| *sum *= self.weight(s) as f64 * unit);
        Ok(sums)
    }

    /// Masses too wide for the sweep are cut into limbs, and each limb is swept by itself.
    fn exact_payoffs(
        &self,
        player: Player,
        own: &[Sequence],
        against: &[(Sequence, IBig)],
        watch: &Watch,
    ) -> Result<Vec<IBig>> {
        let widest = |all: &mut dyn Iterator<Item = usize>| all.max().unwrap_or(0);
        let bits = widest(&mut self.differences(player).iter().map(IBig::bit_len))
            + widest(&mut against.iter().map(|(_, share)| share.bit_len()))
            + widest(&mut self.settings.hands().weights().iter().map(u64::bit_len));
        let headroom = self.headroom(against.len());
        let width = i128::BITS as usize - 1 - headroom;
        // Exact, since the scale is a multiple of every weight and the result counts deals.
        let divisor = |at: usize| self.settings.overlaps().scale / self.weight(own[at]) as i64;
        if bits + headroom < i64::BITS as usize {
            let sums = self.sums_in::<i64>(player, own, against, identity, watch)?;
            return Ok(map_in_parallel(own.len(), |at| (sums[at] / divisor(at)).into()));
        }
        if bits <= width {
            let sums = self.sums_in::<i128>(player, own, against, identity, watch)?;
            return Ok(map_in_parallel(own.len(), |at| {
                (sums[at] / i128::from(divisor(at))).into()
            }));
        }
        let mut sums = vec![IBig::ZERO; own.len()];
        for shift in (0..bits).step_by(width) {
            let cut = |mass| limb(&mass, shift, width);
            let parts = self.sums_in::<i128>(player, own, against, cut, watch)?;
            sums.iter_mut().zip(parts).for_each(|(sum, part)| *sum += IBig::from(part) << shift);
        }
        Ok(map_in_parallel(own.len(), |at| &sums[at] / divisor(at)))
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

/// `width` bits of the magnitude of `value`, from bit `shift` up, with its sign.
fn limb(value: &IBig, shift: usize, width: usize) -> IBig {
    let magnitude: UBig = value.unsigned_abs() >> shift;
    IBig::from_parts(value.sign(), magnitude.split_bits(width).0)
}
