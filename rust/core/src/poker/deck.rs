//! Every class of hands, with its settings.
//!
//! A setting is a low with the best high that can go with it. The settings of a class are its
//! sequences, from the best low down. Classes are numbered block by block and holding by holding.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::cards::ranks_in;
use super::patterns::{Patterns, Shapes};
use super::ranking::{JOKER, Setting, Wheel};
use super::subsets::Subsets;
use super::{HAND_SIZE, MOST_SETTINGS, SUITS};
use crate::Result;
use crate::deck::{Hands, Kind, choose, holdings};
use crate::error::ensure;
use crate::sequence_form::{Sequence, Space};

/// With fewer, the deck has no two hands.
const FEWEST_RANKS: usize = 4;

/// The top few ranks in four suits, and the joker.
#[derive(Debug)]
pub struct Deck {
    pub(super) wheel: Wheel,
    /// The kinds in each block.
    pub(super) kinds: Arc<Hands>,
    pub(super) blocks: Vec<Block>,
    holdings: Vec<Holding>,
    settings: Vec<Setting>,
    subsets: OnceLock<Subsets>,
}

#[derive(Debug)]
pub(super) struct Block {
    /// A bit for each rank that is held.
    pub ranks: u16,
    pub has_joker: bool,
    pub patterns: Arc<Patterns>,
    /// The first holding has no flush.
    pub holdings: Range<u32>,
}

/// The classes that have the same ranks and the same flush, and so the same settings.
#[derive(Debug, Clone)]
pub struct Holding {
    /// Its place among the holdings.
    pub(super) number: u32,
    pub(super) block: u32,
    /// Its classes among those of the block.
    pub patterns: Range<u16>,
    /// A bit for each rank in the suit of the flush. There is none without a flush.
    pub flush: u16,
    /// How many hands it stands for.
    pub hands: u32,
    /// The number of its first class.
    pub first_class: u32,
    /// The number of the first setting of that class.
    pub first_sequence: Sequence,
    /// Its places in [`Deck::settings`].
    pub settings: Range<u32>,
}

impl Holding {
    /// The class and the setting of one of its sequences, each counted within the holding.
    pub(super) fn class_and_setting(&self, sequence: Sequence) -> (usize, usize) {
        let (within, count) =
            (sequence - self.first_sequence, self.settings.end - self.settings.start);
        ((within / count) as usize, (within % count) as usize)
    }

    /// The sequence of a setting and a class, each counted within the holding.
    pub(super) fn sequence(&self, class: usize, setting: usize) -> Sequence {
        self.first_sequence + (class * self.settings.len() + setting) as Sequence
    }

    pub(super) fn sequences(&self) -> Range<Sequence> {
        self.first_sequence..self.sequence(self.patterns.len(), 0)
    }

    pub(super) fn classes(&self) -> Range<u32> {
        self.first_class..self.first_class + self.patterns.len() as u32
    }
}

/// A sequence, taken apart.
#[derive(Debug, Clone, Copy)]
pub(super) struct Played {
    pub block: u32,
    pub pattern: u16,
    pub setting: Setting,
}

/// One way to take two kinds out of a block.
struct Split {
    plain: Setting,
    /// The ranks in the high, and the setting if they are of one suit. None if a rank repeats.
    suited: Option<(u16, Setting)>,
}

impl Deck {
    /// Lists the classes of the deck that has the top `ranks` ranks.
    pub fn new(ranks: usize, wheel: Wheel) -> Result<Self> {
        let most = usize::from(JOKER);
        let is_possible = (FEWEST_RANKS..=most).contains(&ranks);
        ensure!(is_possible, Invalid, "a deck has {FEWEST_RANKS} to {most} ranks, not {ranks}");
        let copies = (0..most).map(|rank| if rank + ranks < most { 0 } else { SUITS as u32 });
        let kinds = Arc::new(Hands::new(&copies.chain([1]).collect::<Vec<_>>(), HAND_SIZE)?);
        let (blocks, holdings, settings, subsets) = Default::default();
        let mut deck = Self { wheel, kinds: kinds.clone(), blocks, holdings, settings, subsets };
        let mut shapes = Shapes::default();
        (0..kinds.len()).for_each(|block| deck.add_block(kinds.cards(block), &mut shapes));
        Ok(deck)
    }

    fn add_block(&mut self, kinds: &[Kind], shapes: &mut Shapes) {
        let naturals = kinds.strip_suffix(&[JOKER]).unwrap_or(kinds);
        let shape: Vec<u8> = holdings(naturals).map(|(_, cards)| cards as u8).collect();
        let (patterns, has_joker) = (shapes.patterns(&shape), naturals.len() < kinds.len());
        let ranks = naturals.iter().fold(0, |ranks, kind| ranks | 1 << kind);
        let (splits, first) = (splits(kinds, self.wheel), self.holdings.len());
        for (rows, own) in patterns.holdings(has_joker) {
            let (flush, sizes) =
                (ranks_in(rows, ranks), &patterns.sizes[own.start.into()..own.end.into()]);
            let holding = Holding {
                number: self.holdings.len() as u32,
                block: self.blocks.len() as u32,
                patterns: own,
                flush,
                hands: sizes.iter().fold(0, |hands: u32, &size| hands.wrapping_add(size.into())),
                first_class: self.classes() as u32,
                first_sequence: self.sequences() as Sequence,
                settings: self.add_settings(&splits, flush),
            };
            self.holdings.push(holding);
        }
        let holdings = first as u32..self.holdings.len() as u32;
        self.blocks.push(Block { ranks, has_joker, patterns, holdings });
    }

    fn add_settings(&mut self, splits: &[Split], flush: u16) -> Range<u32> {
        let with_flush = |split: &Split| match split.suited {
            Some((ranks, setting)) if ranks & !flush == 0 => setting,
            _ => split.plain,
        };
        let first = self.settings.len() as u32;
        // The joker and an ace make the same low, but may leave different highs.
        let by_low = splits.chunk_by(|one, other| one.plain.low == other.plain.low);
        let best = by_low.filter_map(|alike| alike.iter().map(with_flush).max());
        self.settings.extend(best.filter(|setting| !setting.is_fouled()));
        first..self.settings.len() as u32
    }

    /// The number of classes.
    pub fn classes(&self) -> usize {
        self.holdings.last().map_or(0, |last| last.classes().end as usize)
    }

    /// The number of settings of all the classes.
    pub fn sequences(&self) -> usize {
        self.holdings.last().map_or(0, |last| last.sequences().end as usize)
    }

    /// Every holding, in order.
    pub fn holdings(&self) -> &[Holding] {
        &self.holdings
    }

    /// The settings of every holding, one holding after another.
    pub fn settings(&self) -> &[Setting] {
        &self.settings
    }

    /// The kinds in a holding, from the lowest.
    pub fn kinds_of(&self, holding: &Holding) -> &[Kind] {
        self.kinds.cards(holding.block as usize)
    }

    /// The strategy space of either player.
    pub fn space(&self) -> Result<Space> {
        let starts =
            self.holdings.iter().flat_map(|own| own.sequences().step_by(own.settings.len()));
        Space::flat(starts.chain([self.sequences() as Sequence]).collect())
    }

    /// The sequences of the way that plays one setting of each holding, given by its place there.
    pub fn sequences_of(&self, choices: &[u8]) -> Result<Vec<Sequence>> {
        ensure!(choices.len() == self.holdings.len(), Invalid, "every holding needs a setting");
        let mut sequences = Vec::with_capacity(self.classes());
        for (holding, &choice) in self.holdings.iter().zip(choices) {
            let (choice, settings) = (usize::from(choice), holding.settings.len());
            ensure!(choice < settings, Invalid, "a holding has no setting {choice}");
            sequences
                .extend((0..holding.patterns.len()).map(|class| holding.sequence(class, choice)));
        }
        Ok(sequences)
    }

    /// Checks that sequences are one of each class, in order.
    pub(super) fn check_way(&self, sequences: &[Sequence]) -> Result<()> {
        let is_own = |holding: &Holding| {
            let own = sequences[holding.first_class as usize..].iter().take(holding.patterns.len());
            let settings = |class| holding.sequence(class, 0)..holding.sequence(class + 1, 0);
            own.enumerate().all(|(class, sequence)| settings(class).contains(sequence))
        };
        let is_way = sequences.len() == self.classes() && self.holdings.iter().all(is_own);
        ensure!(is_way, Invalid, "a way needs one setting of each class");
        Ok(())
    }

    /// Takes a sequence apart.
    pub(super) fn played(&self, sequence: Sequence) -> Played {
        let holding = &self.holdings[self.holding_of(sequence, 0)];
        let (class, setting) = holding.class_and_setting(sequence);
        let (pattern, setting) =
            (holding.patterns.start + class as u16, self.settings_of(holding)[setting]);
        Played { block: holding.block, pattern, setting }
    }

    /// Cuts ascending sequences into those of each holding. None may be past the last.
    pub(super) fn by_holding<'a>(
        &'a self,
        mut sequences: &'a [Sequence],
    ) -> impl Iterator<Item = (&'a Holding, &'a [Sequence])> {
        let mut index = 0;
        std::iter::from_fn(move || {
            index = self.holding_of(*sequences.first()?, index);
            let (holding, end) = (&self.holdings[index], self.holdings[index].sequences().end);
            Some((holding, sequences.split_off(..gallop(sequences, |&at| at < end))?))
        })
    }

    /// The holding of a sequence, which is quickest to find if it is soon after `earlier`.
    fn holding_of(&self, sequence: Sequence, earlier: usize) -> usize {
        earlier + gallop(&self.holdings[earlier..], |next| next.first_sequence <= sequence) - 1
    }

    pub(super) fn holdings_of(&self, block: u32) -> &[Holding] {
        let own = &self.blocks[block as usize].holdings;
        &self.holdings[own.start as usize..own.end as usize]
    }

    pub(super) fn settings_of(&self, holding: &Holding) -> &[Setting] {
        &self.settings[holding.settings.start as usize..holding.settings.end as usize]
    }

    /// The settings of a holding, with their places, that no other beats in both high and low.
    pub(super) fn undominated(&self, holding: &Holding) -> impl Iterator<Item = (usize, Setting)> {
        let mut best = 0;
        self.settings_of(holding).iter().copied().enumerate().filter(move |(_, setting)| {
            let is_better = setting.high > best;
            best = best.max(setting.high);
            is_better
        })
    }

    /// How many hands each class of a block stands for.
    pub(super) fn sizes(&self, block: u32) -> &[u8] {
        &self.blocks[block as usize].patterns.sizes
    }

    /// How many hands each class of a holding stands for.
    pub(super) fn sizes_in(&self, holding: &Holding) -> &[u8] {
        &self.sizes(holding.block)[holding.patterns.start.into()..holding.patterns.end.into()]
    }

    /// How many hands the opponent can have beside any one.
    pub(super) fn opposing_hands(&self) -> u64 {
        let size = HAND_SIZE as u64;
        choose(self.kinds.deck_size() - size, size).expect("the deck is small")
    }

    pub(super) fn subsets(&self) -> &Subsets {
        self.subsets.get_or_init(|| Subsets::new(&self.kinds))
    }
}

/// The ways to take two kinds out of a block, from the best low down.
fn splits(kinds: &[Kind], wheel: Wheel) -> Vec<Split> {
    let is_first = |at: usize, from: usize| at == from || kinds[at] != kinds[at - 1];
    let mut splits = Vec::with_capacity(MOST_SETTINGS);
    for one in (0..HAND_SIZE).filter(|&at| is_first(at, 0)) {
        for other in (one + 1..HAND_SIZE).filter(|&at| is_first(at, one + 1)) {
            let mut rest = (0..HAND_SIZE).filter(|&at| at != one && at != other);
            let high: [Kind; 5] = std::array::from_fn(|_| rest.next().map_or(0, |at| kinds[at]));
            let setting =
                |is_suited| Setting::of(high, is_suited, [kinds[one], kinds[other]], wheel);
            let held = high.iter().fold(0_u16, |held, kind| held | 1 << kind);
            let suited = (held.count_ones() == 5).then(|| (held & !(1 << JOKER), setting(true)));
            splits.push(Split { plain: setting(false), suited });
        }
    }
    splits.sort_unstable_by_key(|split| Reverse(split.plain.low));
    splits
}

/// Like `partition_point`, in time that grows only with the answer.
fn gallop<T>(list: &[T], is_before: impl Fn(&T) -> bool) -> usize {
    let mut end = 1;
    while list.get(end).is_some_and(&is_before) {
        end *= 2;
    }
    end / 2 + list[end / 2..end.min(list.len())].partition_point(is_before)
}
