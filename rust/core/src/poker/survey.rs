//! The exact payoffs of every setting that may be best against one way, and what follows.

use std::sync::Arc;

use super::RENAMINGS;
use super::contenders::Choices;
use super::deck::Holding;
use super::game::{Earnings, PaiGowPoker};
use super::groups::{Group, Groups};
use crate::sequence_form::{Operator, Plan, Player, Sequence, check_sequences};
use crate::solvers::{Anchor, Shortlist};
use crate::threads::in_parallel;
use crate::{IBig, Result, Watch};

/// No block has more classes than this.
const MOST_CLASSES: u16 = 715;
const HOLDINGS_A_TASK: usize = 1 << 12;

/// What a way loses with one holding, beside the best settings against the same opponent.
#[derive(Debug, Clone, Default)]
pub struct Leak {
    /// The loss over all the holding's deals, times the denominator of the way.
    pub total: IBig,
    /// The setting of one class that loses most.
    pub played: Sequence,
    /// The best setting of that class.
    pub better: Sequence,
    /// What one hand of that class loses by it, over all opposing hands.
    pub cost: i64,
}

/// The payoffs of some settings of each holding. They leave out the payoff for no place.
struct Survey<'a> {
    game: &'a PaiGowPoker,
    earnings: Earnings,
    /// For each holding, its settings in the running, and where their results begin if it has any.
    swept: Vec<(Choices, Option<u32>)>,
}

/// The payoffs of one holding, for one hand of each class.
#[derive(Default)]
struct Table {
    /// The places in the holding of the settings that were swept.
    settings: Vec<usize>,
    /// A row for each of those, and a column for each class.
    payoffs: Vec<i64>,
    /// The best payoff of each class, and the first setting that has it.
    best: Vec<(i64, usize)>,
}

impl Table {
    /// The settings of a class, with their payoffs.
    fn column(&self, class: usize) -> impl Iterator<Item = (usize, i64)> + Clone {
        let payoffs = self.payoffs[class..].iter().step_by(self.best.len());
        self.settings.iter().copied().zip(payoffs.copied())
    }

    /// The payoff of a setting that was swept.
    fn of(&self, (class, setting): (usize, usize)) -> i64 {
        self.column(class).find(|own| own.0 == setting).expect("the setting was swept").1
    }
}

impl<'a> Survey<'a> {
    /// Sweeps these settings of each holding. Where there is only one, it is taken to earn nothing,
    /// unless `in_full`.
    fn new(
        game: &'a PaiGowPoker,
        player: Player,
        (settings, in_full): (Vec<Choices>, bool),
        opposing: &Groups,
        watch: &Watch,
    ) -> Result<Self> {
        let (deck, mut next) = (&*game.deck, 0);
        let mut own = Groups { groups: vec![], patterns: (0..MOST_CLASSES).collect() };
        let mut swept = Vec::with_capacity(settings.len());
        for (holding, choices) in deck.holdings().iter().zip(settings) {
            let is_needed = in_full || choices.iter().nth(1).is_some();
            swept.push((choices, is_needed.then_some(next)));
            for setting in
                choices.iter().filter(|_| is_needed).map(|at| deck.settings_of(holding)[at])
            {
                let patterns = holding.patterns.start.into()..holding.patterns.end.into();
                own.groups.push(Group { block: holding.block, setting, weight: 1, patterns });
                next += holding.patterns.len() as u32;
            }
        }
        Ok(Self { game, earnings: game.earnings(player, [&own, opposing], false, watch)?, swept })
    }

    /// Visits every holding in order. Each run of them has its own result.
    fn visit<T: Default + Send>(
        &self,
        watch: &Watch,
        visit: impl Fn(&mut T, &Holding, &[u8], &Table) + Sync + Send,
    ) -> Result<Vec<T>> {
        let deck = &*self.game.deck;
        let runs = deck.holdings().chunks(HOLDINGS_A_TASK).zip(self.swept.chunks(HOLDINGS_A_TASK));
        in_parallel(&runs.collect::<Vec<_>>(), |&(holdings, swept)| {
            let (mut result, mut table) = (T::default(), Table::default());
            for (holding, &(choices, first)) in holdings.iter().zip(swept) {
                self.fill(&mut table, holding.patterns.len(), choices, first);
                visit(&mut result, holding, deck.sizes_in(holding), &table);
            }
            watch.check().map(|()| result)
        })
    }

    fn fill(&self, table: &mut Table, classes: usize, choices: Choices, first: Option<u32>) {
        let Table { settings, payoffs, best } = table;
        settings.clear();
        settings.extend(choices.iter());
        payoffs.clear();
        payoffs.resize(settings.len() * classes, 0);
        first.inspect(|&first| self.earnings.add_to(payoffs, first as usize));
        best.clear();
        best.resize(classes, (i64::MIN, 0));
        for (&setting, row) in settings.iter().zip(payoffs.chunks_exact(classes)) {
            for (best, &payoff) in best.iter_mut().zip(row) {
                *best = if payoff > best.0 { (payoff, setting) } else { *best };
            }
        }
    }

    /// The settings that trail the best of their class by at most `slack` for one hand, and the
    /// chosen ones. Also what the chosen ones earn.
    fn shortlist(
        &self,
        choices: &[Sequence],
        slack: i64,
        watch: &Watch,
    ) -> Result<(Shortlist, i128)> {
        let lists =
            self.visit(watch, |(list, earned): &mut (Shortlist, i128), holding, sizes, table| {
                let chosen = &choices[holding.first_class as usize..];
                for (class, (&size, &choice)) in sizes.iter().zip(chosen).enumerate() {
                    let (size, (best, _)) = (i64::from(size), table.best[class]);
                    *earned += i128::from(table.of(holding.class_and_setting(choice)) * size);
                    let all = table
                        .column(class)
                        .map(|(at, payoff)| (holding.sequence(class, at), payoff));
                    let near = all.filter(|&(at, payoff)| at == choice || best - payoff <= slack);
                    list.add(near.map(|(at, payoff)| (at, (payoff - best) * size)), choice);
                }
            })?;
        let earned = lists.iter().map(|(_, earned)| earned).sum();
        Ok((lists.into_iter().map(|(list, _)| list).collect(), earned))
    }

    /// The first of the best settings of each class.
    fn best(&self, watch: &Watch) -> Result<Vec<Sequence>> {
        let runs = self.visit(watch, |choices: &mut Vec<_>, holding, _, table| {
            let best = table.best.iter().enumerate();
            choices.extend(best.map(|(class, &(_, setting))| holding.sequence(class, setting)));
        })?;
        Ok(runs.concat())
    }
}

impl PaiGowPoker {
    /// Anchors every class at one of its settings, for subgames up to a radius.
    pub fn anchor(
        self: &Arc<Self>,
        choices: [&[Sequence]; 2],
        radius: u64,
        watch: &Watch,
    ) -> Result<Anchor> {
        let slack = self.slack(radius);
        let side = |player: Player| {
            let (own, opposing) =
                (choices[player.index()], self.way(choices[player.other().index()])?);
            let settings = self.contenders(player, &opposing, slack, &[own], watch)?;
            let in_full = player == Player::First;
            Survey::new(self, player, (settings, in_full), &opposing, watch)?
                .shortlist(own, slack, watch)
        };
        choices.iter().try_for_each(|own| self.deck.check_way(own))?;
        let ((first, earned), (second, _)) = (side(Player::First)?, side(Player::Second)?);
        let hands: u64 = self.deck.kinds.weights().iter().sum();
        let value = IBig::from(self.payoffs[0]) * hands * self.deck.opposing_hands() + earned;
        Anchor::of_shortlists(self.clone(), [first, second], radius, value)
    }

    /// The best setting of each class against a plan. Ties go to the better low.
    pub fn best_reply(
        &self,
        player: Player,
        against: &Plan,
        watch: &Watch,
    ) -> Result<Vec<Sequence>> {
        // The pure classes are swept. The others have at least two sequences each.
        let (slack, opposing) =
            (self.slack(against.mixed.len().div_ceil(2) as u64), self.way(&against.pure)?);
        let settings = self.contenders(player, &opposing, slack, &[], watch)?;
        let survey = Survey::new(self, player, (settings, false), &opposing, watch)?;
        let mut choices = survey.best(watch)?;
        if against.mixed.is_empty() {
            return Ok(choices);
        }
        let (near, _) = survey.shortlist(&choices, slack, watch)?;
        let rest = self.exact_payoffs(player, &near.sequences, &against.mixed, watch)?;
        let payoff = |&at: &usize| &against.denominator * near.payoffs[at] + &rest[at];
        let best = near.hands().filter_map(|hand| hand.rev().max_by_key(payoff));
        let best: Vec<_> = best.map(|at| near.sequences[at]).collect();
        for (holding, sequences) in self.deck.by_holding(&best) {
            for &sequence in sequences {
                choices[holding.first_class as usize + holding.class_and_setting(sequence).0] =
                    sequence;
            }
        }
        Ok(choices)
    }

    /// What a plan loses with each holding, against an opponent who plays one setting of each class.
    pub fn leaks(
        &self,
        player: Player,
        own: &Plan,
        against: &[Sequence],
        watch: &Watch,
    ) -> Result<Vec<Leak>> {
        let (opposing, mixing) =
            (self.way(against)?, Vec::from_iter(own.mixed.iter().map(|entry| entry.0)));
        let settings = self.contenders(player, &opposing, 0, &[&own.pure, &mixing], watch)?;
        let survey = Survey::new(self, player, (settings, false), &opposing, watch)?;
        let runs = survey.visit(watch, |leaks: &mut Vec<Leak>, holding, sizes, table| {
            let mut leak = Leak::default();
            let mut loss = |played: Sequence| {
                let (class, setting) = holding.class_and_setting(played);
                let (best, better) = table.best[class];
                let cost = best - table.of((class, setting));
                if cost > leak.cost {
                    (leak.played, leak.better, leak.cost) =
                        (played, holding.sequence(class, better), cost);
                }
                i128::from(cost) * i128::from(sizes[class])
            };
            let pure = within(&own.pure, holding, |&at| at).iter().map(|&at| loss(at));
            let mut total = &own.denominator * pure.sum::<i128>();
            for (played, weight) in within(&own.mixed, holding, |entry| entry.0) {
                total += weight * loss(*played);
            }
            leaks.push(Leak { total, ..leak });
        })?;
        Ok(runs.concat())
    }

    /// By how much a setting of one hand may trail and yet be best, if so many opposing classes
    /// change theirs. Each of their hands moves either payoff by at most the spread of the payoffs.
    fn slack(&self, classes: u64) -> i64 {
        let hands = classes.saturating_mul(RENAMINGS as u64).min(self.deck.opposing_hands());
        2 * (self.payoffs[2] - self.payoffs[0]) * hands as i64
    }

    fn way(&self, sequences: &[Sequence]) -> Result<Groups> {
        check_sequences(sequences.iter().copied(), self.deck.sequences())?;
        Ok(Groups::of_way(&self.deck, sequences))
    }
}

/// The entries of an ascending list whose sequences belong to a holding.
fn within<'a, T>(list: &'a [T], holding: &Holding, sequence: impl Fn(&T) -> Sequence) -> &'a [T] {
    let before = |end: Sequence| list.partition_point(|entry| sequence(entry) < end);
    &list[before(holding.sequences().start)..before(holding.sequences().end)]
}
