//! What every setting of every hand earns against one way, and what follows from that.

use super::deck::Holding;
use super::game::{Earnings, PaiGowPoker};
use super::groups::{Group, Groups};
use super::ranking::Setting;
use crate::error::ensure;
use crate::sequence_form::{Operator, Plan, Player, Sequence, check_sequences};
use crate::solvers::{Anchor, Shortlist};
use crate::threads::in_parallel;
use crate::{Error, IBig, Result, Watch};

/// No block has more classes than this.
const MOST_CLASSES: u16 = 715;
const HOLDINGS_A_TASK: usize = 1 << 12;
const NOT_SWEPT: u32 = u32::MAX;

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

/// The payoffs of all classes. They leave out the payoff for winning no place.
struct Survey<'a> {
    game: &'a PaiGowPoker,
    earnings: Earnings,
    /// For each setting of each holding, where the results of its classes begin.
    firsts: Vec<u32>,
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

    /// The payoff of one of the holding's sequences, and the class that it belongs to.
    fn of(&self, holding: &Holding, sequence: Sequence) -> Result<(i64, usize)> {
        let (within, count) =
            ((sequence - holding.first_sequence) as usize, holding.settings.len());
        let found = self.column(within / count).find(|&(setting, _)| setting == within % count);
        let (_, payoff) = found.ok_or_else(|| Error::Invalid("a setting is dominated".into()))?;
        Ok((payoff, within / count))
    }
}

impl<'a> Survey<'a> {
    /// Sweeps the undominated settings, or `every` one, against at most one sequence of each class.
    fn new(
        game: &'a PaiGowPoker,
        player: Player,
        against: &[Sequence],
        every: bool,
        watch: &Watch,
    ) -> Result<Self> {
        let deck = &*game.deck;
        ensure!(every || game.payoffs.is_sorted(), Invalid, "to win a place must never cost");
        check_sequences(against.iter().copied(), deck.sequences())?;
        let mut own = Groups { groups: vec![], patterns: (0..MOST_CLASSES).collect() };
        let (mut firsts, mut next) = (vec![NOT_SWEPT; deck.settings().len()], 0);
        for block in 0..deck.blocks.len() as u32 {
            // A setting without a flush is swept once for all the classes of the block.
            let mut shared: Vec<(Setting, u32)> = vec![];
            for holding in deck.holdings_of(block) {
                let swept: Vec<_> = match every {
                    true => deck.settings_of(holding).iter().copied().enumerate().collect(),
                    false => deck.undominated(holding).collect(),
                };
                for (at, setting) in swept {
                    let first = &mut firsts[holding.settings.start as usize + at];
                    if let Some((_, of_block)) = shared.iter().find(|known| known.0 == setting) {
                        *first = of_block + u32::from(holding.patterns.start);
                        continue;
                    }
                    let mut patterns = holding.patterns.start.into()..holding.patterns.end.into();
                    if holding.flush == 0 {
                        patterns = 0..deck.sizes(block).len() as u32;
                        shared.push((setting, next));
                    }
                    (*first, next) = (next, next + patterns.len() as u32);
                    own.groups.push(Group { block, setting, sign: 1, patterns });
                }
            }
            watch.check()?;
        }
        let opposing = Groups::of_way(deck, against);
        Ok(Self { game, earnings: game.earnings(player, [&own, &opposing], false, watch)?, firsts })
    }

    /// Visits every holding in order. Each run of them has its own result.
    fn visit<T: Default + Send>(
        &self,
        watch: &Watch,
        visit: impl Fn(&mut T, &Holding, &[u8], &Table) -> Result<()> + Sync + Send,
    ) -> Result<Vec<T>> {
        let deck = &*self.game.deck;
        let tasks: Vec<_> = deck.holdings().chunks(HOLDINGS_A_TASK).collect();
        in_parallel(&tasks, |holdings| {
            let (mut result, mut table) = (T::default(), Table::default());
            for holding in *holdings {
                let classes = usize::from(holding.patterns.start)..holding.patterns.end.into();
                self.fill(&mut table, holding);
                visit(&mut result, holding, &deck.sizes(holding.block)[classes], &table)?;
            }
            watch.check().map(|()| result)
        })
    }

    fn fill(&self, table: &mut Table, holding: &Holding) {
        let Table { settings, payoffs, best } = table;
        let classes = holding.patterns.len();
        let firsts = &self.firsts[holding.settings.start as usize..holding.settings.end as usize];
        settings.clear();
        settings.extend((0..firsts.len()).filter(|&at| firsts[at] != NOT_SWEPT));
        payoffs.clear();
        payoffs.resize(settings.len() * classes, 0);
        best.clear();
        best.resize(classes, (i64::MIN, 0));
        for (&setting, row) in settings.iter().zip(payoffs.chunks_exact_mut(classes)) {
            self.earnings.add_to(row, firsts[setting] as usize);
            for (best, &payoff) in best.iter_mut().zip(&*row) {
                *best = if payoff > best.0 { (payoff, setting) } else { *best };
            }
        }
    }

    /// The settings that trail the best of their class by at most `slack` over all its deals, and
    /// the chosen ones. Also what the chosen ones earn.
    fn shortlist(
        &self,
        choices: &[Sequence],
        slack: i64,
        watch: &Watch,
    ) -> Result<(Shortlist, i128)> {
        let lists =
            self.visit(watch, |(list, earned): &mut (Shortlist, i128), holding, sizes, table| {
                for (class, (&size, &(best, _))) in sizes.iter().zip(&table.best).enumerate() {
                    let (size, choice) =
                        (i64::from(size), choices[holding.first_class as usize + class]);
                    let is_own = (holding.sequence(class, 0)..holding.sequence(class + 1, 0))
                        .contains(&choice);
                    ensure!(is_own, Invalid, "a way needs one setting of each class");
                    *earned += i128::from(table.of(holding, choice)?.0) * i128::from(size);
                    let behind = table.column(class).map(|(setting, payoff)| {
                        (holding.sequence(class, setting), (payoff - best) * size)
                    });
                    list.add(
                        behind.filter(|&(at, payoff)| at == choice || -payoff <= slack),
                        choice,
                    );
                }
                Ok(())
            })?;
        let earned = lists.iter().map(|(_, earned)| earned).sum();
        Ok((lists.into_iter().map(|(list, _)| list).collect(), earned))
    }

    /// The first of the best settings of each class.
    fn best(&self, watch: &Watch) -> Result<Vec<Sequence>> {
        let runs = self.visit(watch, |choices: &mut Vec<_>, holding, _, table| {
            let best = table.best.iter().enumerate();
            choices.extend(best.map(|(class, &(_, setting))| holding.sequence(class, setting)));
            Ok(())
        })?;
        Ok(runs.concat())
    }
}

impl PaiGowPoker {
    /// Anchors every class at an undominated setting, for subgames up to a radius.
    pub fn anchor(
        self: &std::sync::Arc<Self>,
        choices: [&[Sequence]; 2],
        radius: u64,
        watch: &Watch,
    ) -> Result<Anchor> {
        let is_whole = choices.iter().all(|own| own.len() == self.deck.classes());
        ensure!(is_whole, Invalid, "a way needs one setting of each class");
        let slack = i64::try_from(Anchor::slack(&**self, radius)).unwrap_or(i64::MAX);
        let side = |player: Player| {
            let survey = Survey::new(self, player, choices[player.other().index()], false, watch)?;
            survey.shortlist(choices[player.index()], slack, watch)
        };
        let ((first, earned), (second, _)) = (side(Player::First)?, side(Player::Second)?);
        let hands: u64 = self.deck.holdings().iter().map(|holding| u64::from(holding.hands)).sum();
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
        let survey = Survey::new(self, player, &against.pure, false, watch)?;
        let mut choices = survey.best(watch)?;
        if against.mixed.is_empty() {
            return Ok(choices);
        }
        // A class that mixes has at least two sequences, and moves no payoff by more than an entry.
        let slack = i64::try_from(self.largest_entry() * against.mixed.len()).unwrap_or(i64::MAX);
        let (near, _) = survey.shortlist(&choices, slack, watch)?;
        drop(survey);
        let rest = self.exact_payoffs(player, &near.sequences, &against.mixed, watch)?;
        for hand in near.hands() {
            let payoff = |&at: &usize| &against.denominator * near.payoffs[at] + &rest[at];
            let best = hand.rev().max_by_key(payoff).map(|at| near.sequences[at]);
            let best = best.expect("a hand has settings");
            let holding = &self.deck.holdings()[self.deck.holding_of(best)];
            let class = (best - holding.first_sequence) as usize / holding.settings.len();
            choices[holding.first_class as usize + class] = best;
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
        let survey = Survey::new(self, player, against, true, watch)?;
        let runs = survey.visit(watch, |leaks: &mut Vec<Leak>, holding, sizes, table| {
            let mut leak = Leak::default();
            let mut loss = |played: Sequence| {
                let (payoff, class) = table.of(holding, played)?;
                let (best, setting) = table.best[class];
                if best - payoff > leak.cost {
                    (leak.played, leak.better) = (played, holding.sequence(class, setting));
                    leak.cost = best - payoff;
                }
                Ok(i128::from(best - payoff) * i128::from(sizes[class]))
            };
            let pure = within(&own.pure, holding, |&at| at).iter().map(|&at| loss(at));
            let mut total = &own.denominator * pure.sum::<Result<i128>>()?;
            for (played, weight) in within(&own.mixed, holding, |entry| entry.0) {
                total += weight * loss(*played)?;
            }
            leaks.push(Leak { total, ..leak });
            Ok(())
        })?;
        Ok(runs.concat())
    }

    /// What each setting of each holding earns over all its deals, less a constant of the holding.
    pub fn worths(&self, player: Player, against: &[Sequence], watch: &Watch) -> Result<Vec<f64>> {
        let survey = Survey::new(self, player, against, true, watch)?;
        let runs = survey.visit(watch, |worths: &mut Vec<f64>, _, sizes, table| {
            let total = |row: &[i64]| -> f64 {
                row.iter().zip(sizes).map(|(&payoff, &size)| payoff as f64 * f64::from(size)).sum()
            };
            worths.extend(table.payoffs.chunks_exact(sizes.len()).map(total));
            Ok(())
        })?;
        Ok(runs.concat())
    }
}

/// The entries of an ascending list whose sequences belong to a holding.
fn within<'a, T>(list: &'a [T], holding: &Holding, sequence: impl Fn(&T) -> Sequence) -> &'a [T] {
    let before = |end: Sequence| list.partition_point(|entry| sequence(entry) < end);
    &list[before(holding.sequences().start)..before(holding.sequences().end)]
}
