//! The payoff operator of Pai Gow Poker.
//!
//! A sweep counts hands, so it takes opposing sequences whose weights are equal but for their sign.
//! The plans that the engine asks about have one such weight on almost all their sequences, and the
//! few others are met one by one.

use std::hash::Hash;
use std::sync::Arc;

use dashu_int::ops::Abs;
use indexmap::IndexMap;

use super::RENAMINGS;
use super::apart::Apart;
use super::by_suits::count_by_suits;
use super::deck::{Deck, Played};
use super::groups::{Group, Groups};
use super::sweep::Count;
use crate::error::ensure;
use crate::sequence_form::{Operator, Player, Sequence, SparseMatrix, Wholes, check_sequences};
use crate::threads::{both, in_parallel};
use crate::{IBig, Result, Watch};

/// With payoffs up to this, what a class earns against any way fits in 63 bits.
const LARGEST_PAYOFF: i64 = 1_000_000_000;
/// To meet this many opposing sequences one by one takes about as long as a sweep.
const FEWEST_SWEPT: usize = 16;
/// Among fewer settings than this, single classes matter, which removal by rank blurs.
const FEWEST_ESTIMATED: usize = 5_000;
const GROUPS_A_TASK: usize = 1 << 7;

/// An entry of the matrix is the payoff times the number of deals of the two classes.
#[derive(Debug, Clone)]
pub struct PaiGowPoker {
    pub(super) deck: Arc<Deck>,
    pub(super) payoffs: [i64; 3],
    pub(super) takes_ties: Player,
}

/// What own hands earn against some opposing ones: a sum of counts, each times its factor.
pub(super) struct Earnings(Vec<(i64, Vec<i32>)>);

impl Earnings {
    /// What one hand of a class earns. Classes are in the order of the own groups.
    pub fn at(&self, class: usize) -> i128 {
        self.0.iter().map(|(by, counts)| i128::from(*by) * i128::from(counts[class])).sum()
    }

    /// Adds what each of a run of classes earns, if the opponent plays one setting of each of his.
    pub fn add_to(&self, sums: &mut [i64], first: usize) {
        for (by, counts) in &self.0 {
            let each = sums.iter_mut().zip(&counts[first..]);
            each.for_each(|(sum, &n)| *sum = sum.wrapping_add(by.wrapping_mul(n.into())));
        }
    }
}

/// A weight in a plan, and so also a payoff against it.
trait Weight: Clone + Default + Send + Sync {
    /// What is the same for two weights just if they are equal but for their sign.
    type Magnitude: Hash + Eq;

    fn magnitude(&self) -> Self::Magnitude;
    fn is_negative(&self) -> bool;
    fn add_times(&mut self, weight: &Self, times: i128);
}

impl Weight for f64 {
    type Magnitude = u64;

    fn magnitude(&self) -> u64 {
        self.abs().to_bits()
    }

    fn is_negative(&self) -> bool {
        *self < 0.0
    }

    fn add_times(&mut self, weight: &Self, times: i128) {
        *self += weight * to_float(times);
    }
}

impl Weight for IBig {
    type Magnitude = IBig;

    fn magnitude(&self) -> IBig {
        self.abs()
    }

    fn is_negative(&self) -> bool {
        *self < IBig::ZERO
    }

    fn add_times(&mut self, weight: &Self, times: i128) {
        if times != 0 {
            *self += weight * times;
        }
    }
}

impl PaiGowPoker {
    /// `payoffs[n]` goes to the first player when he wins `n` places.
    pub fn new(deck: Arc<Deck>, payoffs: [i64; 3], takes_ties: Player) -> Result<Self> {
        let is_small = |payoff| (-LARGEST_PAYOFF..=LARGEST_PAYOFF).contains(payoff);
        ensure!(payoffs.iter().all(is_small), TooLarge, "a payoff is past {LARGEST_PAYOFF}");
        Ok(Self { deck, payoffs, takes_ties })
    }

    /// What `player` receives, by the number of places that he wins.
    pub(super) fn payoffs_to(&self, player: Player) -> [i64; 3] {
        let [none, one, both] = self.payoffs;
        if player == Player::First { [none, one, both] } else { [-both, -one, -none] }
    }

    pub(super) fn bonus(&self, player: Player) -> u8 {
        u8::from(player == self.takes_ties)
    }

    /// The counts that make up a payoff, each with its factor. Unless `in_full`, the payoff for no
    /// place is left out, which all the settings of a hand share.
    pub(super) fn factors(
        &self,
        player: Player,
        in_full: bool,
    ) -> impl Iterator<Item = (i64, Count)> {
        let [none, one, both] = self.payoffs_to(player);
        let terms = [
            (if in_full { none } else { 0 }, Count::Hands),
            (one - none, Count::Places),
            (both - 2 * one + none, Count::Both),
        ];
        terms.into_iter().filter(|&(factor, _)| factor != 0)
    }

    /// Sweeps for what own hands earn against opposing ones.
    pub(super) fn earnings(
        &self,
        player: Player,
        sides: [&Groups; 2],
        in_full: bool,
        watch: &Watch,
    ) -> Result<Earnings> {
        let count = |count| count_by_suits(&self.deck, count, sides, self.bonus(player), watch);
        let terms = self.factors(player, in_full).map(|(factor, of)| Ok((factor, count(of)?)));
        terms.collect::<Result<_>>().map(Earnings)
    }

    /// The groups of own sequences, and where each of their results belongs.
    fn own_groups(&self, own: &[Sequence]) -> (Groups, Vec<u32>) {
        let mut slots = Vec::with_capacity(own.len());
        (Groups::of(&self.deck, own, |_| false, |slot| slots.push(slot)), slots)
    }

    /// The number of hands in each class of some groups.
    fn sizes<'a>(&'a self, own: &'a Groups) -> impl Iterator<Item = i128> + 'a {
        own.groups.iter().flat_map(|group| {
            let sizes = self.deck.sizes(group.block);
            own.classes(group).iter().map(|&class| sizes[usize::from(class)].into())
        })
    }

    fn payoffs<T: Weight>(
        &self,
        player: Player,
        own: &[Sequence],
        against: &[(Sequence, T)],
        watch: &Watch,
    ) -> Result<Vec<T>> {
        check_sequences(own.iter().copied(), self.deck.sequences())?;
        check_sequences(against.iter().map(|entry| entry.0), self.deck.sequences())?;
        let mut by_magnitude = IndexMap::<_, Vec<_>, rustc_hash::FxBuildHasher>::default();
        against
            .iter()
            .for_each(|entry| by_magnitude.entry(entry.1.magnitude()).or_default().push(entry));
        let (many, few): (Vec<_>, Vec<_>) =
            by_magnitude.into_values().partition(|alike| alike.len() >= FEWEST_SWEPT);

        let (groups, slots) = self.own_groups(own);
        let mut sums = self.one_by_one(player, &groups, &few.concat(), watch)?;
        for alike in many {
            let (sequences, (_, weight)) = (Vec::from_iter(alike.iter().map(|e| e.0)), alike[0]);
            let is_opposite = |at: usize| alike[at].1.is_negative() != weight.is_negative();
            let opposing = Groups::of(&self.deck, &sequences, is_opposite, drop);
            let in_full = !self.only_moves_hands(&sequences, is_opposite);
            let earnings = self.earnings(player, [&groups, &opposing], in_full, watch)?;
            for (at, (sum, size)) in sums.iter_mut().zip(self.sizes(&groups)).enumerate() {
                sum.add_times(weight, earnings.at(at) * size);
            }
        }
        Ok(in_slots(&slots, sums.into_iter()))
    }

    /// Whether the weights of every class add up to 0, as in the change from one way to another.
    fn only_moves_hands(
        &self,
        sequences: &[Sequence],
        is_negative: impl Fn(usize) -> bool,
    ) -> bool {
        let mut slots = 0..;
        self.deck.by_holding(sequences).all(|(holding, sequences)| {
            let class = |sequence: &Sequence| holding.class_and_setting(*sequence).0;
            sequences.chunk_by(|a, b| class(a) == class(b)).all(|own| {
                2 * slots.by_ref().take(own.len()).filter(|&at| is_negative(at)).count()
                    == own.len()
            })
        })
    }

    /// What own classes earn against a few opposing sequences, in the order of the groups.
    fn one_by_one<T: Weight>(
        &self,
        player: Player,
        own: &Groups,
        against: &[&(Sequence, T)],
        watch: &Watch,
    ) -> Result<Vec<T>> {
        let opposing: Vec<_> = against.iter().map(|entry| self.deck.played(entry.0)).collect();
        let hands: Vec<_> =
            opposing.iter().map(|one| self.deck.suits(one.block, one.pattern)).collect();
        let sums_of = |group: &Group| {
            let mut sums = vec![T::default(); group.patterns.len()];
            for ((&other, &hand), (_, weight)) in opposing.iter().zip(&hands).zip(against) {
                let entry = self.entry_for_each_hand(player, group, other);
                if entry != 0 {
                    let apart = Apart::new(&self.deck, hand, group.block);
                    for (sum, &class) in sums.iter_mut().zip(own.classes(group)) {
                        sum.add_times(weight, (entry * i64::from(apart.hands(class))).into());
                    }
                }
            }
            watch.check().map(|()| sums)
        };
        let tasks: Vec<_> = own.groups.chunks(GROUPS_A_TASK).collect();
        let sums =
            in_parallel(&tasks, |groups| groups.iter().map(sums_of).collect::<Result<Vec<_>>>())?;
        Ok(sums.into_iter().flatten().flatten().collect())
    }

    /// The payoff of a group's setting against a sequence, times the hands in that one's class.
    fn entry_for_each_hand(&self, player: Player, own: &Group, other: Played) -> i64 {
        let won = own.setting.places_won(other.setting, self.bonus(player));
        self.payoffs_to(player)[won]
            * i64::from(self.deck.sizes(other.block)[usize::from(other.pattern)])
    }
}

impl Operator for PaiGowPoker {
    fn float_payoffs(
        &self,
        player: Player,
        own: &[Sequence],
        against: &[(Sequence, f64)],
        watch: &Watch,
    ) -> Result<Vec<f64>> {
        self.payoffs(player, own, against, watch)
    }

    fn rough_payoffs(
        &self,
        player: Player,
        own: &[Sequence],
        against: &[(Sequence, f64)],
        watch: &Watch,
    ) -> Result<Vec<f64>> {
        self.payoffs_by_ranks(player, own, against, watch)
    }

    fn rough_from(&self) -> Option<usize> {
        Some(FEWEST_ESTIMATED)
    }

    fn exact_payoffs(
        &self,
        player: Player,
        own: &[Sequence],
        against: &[(Sequence, IBig)],
        watch: &Watch,
    ) -> Result<Vec<IBig>> {
        self.payoffs(player, own, against, watch)
    }

    fn pure_payoffs(
        &self,
        player: Player,
        own: &[Sequence],
        against: &[Sequence],
        watch: &Watch,
    ) -> Result<Wholes> {
        for sequences in [own, against] {
            check_sequences(sequences.iter().copied(), self.deck.sequences())?;
        }
        if own.is_empty() {
            return Ok(Wholes::Narrow(vec![]));
        }
        let ((groups, slots), opposing) = both(
            own.len() + against.len(),
            || self.own_groups(own),
            || Groups::of_way(&self.deck, against),
        );
        let earnings = self.earnings(player, [&groups, &opposing], true, watch)?;
        let payoffs = || (0..).zip(self.sizes(&groups)).map(|(at, size)| earnings.at(at) * size);
        let most = self.largest_entry() * against.len();
        Ok(if most < IBig::from(i64::MAX / 2) {
            Wholes::Narrow(in_slots(&slots, payoffs().map(|payoff| payoff as i64)))
        } else {
            Wholes::Wide(in_slots(&slots, payoffs().map(IBig::from)))
        })
    }

    fn largest_entry(&self) -> IBig {
        let largest = self.payoffs.into_iter().map(i64::abs).fold(1, i64::max);
        IBig::from(largest) * RENAMINGS * RENAMINGS
    }

    fn block(
        &self,
        rows: &[Sequence],
        columns: &[Sequence],
        watch: &Watch,
    ) -> Result<SparseMatrix> {
        for sequences in [rows, columns] {
            check_sequences(sequences.iter().copied(), self.deck.sequences())?;
        }
        let ((groups, slots), mut entries) = (self.own_groups(rows), vec![]);
        for (column, other) in (0..).zip(columns.iter().map(|&column| self.deck.played(column))) {
            let hand = self.deck.suits(other.block, other.pattern);
            for group in &groups.groups {
                let entry = self.entry_for_each_hand(Player::First, group, other);
                let apart = Apart::new(&self.deck, hand, group.block);
                for (at, &class) in group.patterns.clone().zip(groups.classes(group)) {
                    let payoff = entry * i64::from(apart.hands(class));
                    entries
                        .extend((payoff != 0).then(|| (slots[at as usize], column, payoff.into())));
                }
            }
            watch.check()?;
        }
        SparseMatrix::new([rows.len(), columns.len()], entries)
    }
}

/// Puts results where they belong.
fn in_slots<T: Clone + Default>(slots: &[u32], results: impl Iterator<Item = T>) -> Vec<T> {
    let mut all = vec![T::default(); slots.len()];
    slots.iter().zip(results).for_each(|(&slot, result)| all[slot as usize] = result);
    all
}

/// The cast from 128 bits is slow, and seldom needed.
pub(super) fn to_float(number: i128) -> f64 {
    #[cold]
    fn long(number: i128) -> f64 {
        number as f64
    }
    i64::try_from(number).map_or_else(|_| long(number), |short| short as f64)
}
