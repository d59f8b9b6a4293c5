//! Finds the few hands of a block game whose action is in doubt.
//!
//! At an equilibrium of a large block game almost every hand plays one action. So run a few damped
//! best replies, freeze the hands whose best action is far ahead, and go on with the rest, for
//! longer each time. The result is only a guess: the solver checks it against the whole game.

mod side;

use side::Side;

use crate::sequence_form::{Operator, Player, Sequence, Space};
use crate::{Result, Watch};

// Tuned on Pai Kau from 12 to 128 pairs and on Pai Gow, with commissions up to 99%. With fewer
// rounds, too many hands freeze wrongly, and repairing them costs more than was saved.
const MORE_ROUNDS_A_STAGE: f64 = 1.5;
const FEWER_HANDS_A_STAGE: f64 = 3.0;
/// In so many rounds of each stage, it is noted how far the payoffs swing.
const SWINGS_NOTED: usize = 3;
/// A coarse estimate serves for a trial that freezes no hand, and for one stage more.
const COARSE_STAGES: usize = 2;

/// The rounds of the first stage. A large game has more stages, through which an early error grows.
fn first_rounds(hands: usize) -> f64 {
    (0.5 * (hands as f64).ln()).round().max(5.0)
}

/// How many hands to leave to the linear program, whose time grows with the cube of their number.
fn hands_to_leave(hands: usize) -> f64 {
    (1.2 * (hands as f64).cbrt()).max(20.0)
}

/// A function like [`Operator::float_payoffs`](crate::sequence_form::Operator::float_payoffs).
pub type Payoffs<'a> = dyn Fn(Player, &[Sequence], &[(Sequence, f64)]) -> Result<Vec<f64>> + 'a;

/// What is known of a game beyond its payoffs, and saves work in settling it.
#[derive(Default)]
pub struct Shortcuts<'a> {
    /// The only actions that either player needs, where the two have the same space.
    pub candidates: Option<Vec<bool>>,
    /// A cheaper estimate of the payoffs.
    pub rough: Option<Rough<'a>>,
}

impl<'a> Shortcuts<'a> {
    /// Those that any two operators offer, of which each has one player's payoffs.
    pub fn of(operators: [&'a dyn Operator; 2], watch: &'a Watch) -> Self {
        let rough = operators[0].rough_from().map(|fewest_actions| Rough {
            payoffs: Box::new(move |player, own, against| {
                operators[player.index()].rough_payoffs(player, own, against, watch)
            }),
            fewest_actions,
            is_coarse: false,
        });
        Self { candidates: None, rough }
    }
}

/// An estimate of the payoffs that is good enough for the rounds of a stage. Its error is taken out
/// between stages, so only the error in what a stage changes is left.
pub struct Rough<'a> {
    /// The estimate. All the actions of a hand may be off by the same amount.
    pub payoffs: Box<Payoffs<'a>>,
    /// With fewer open actions than this, the true payoffs are used.
    pub fewest_actions: usize,
    /// Whether the estimate must be corrected before it may freeze any hand.
    pub is_coarse: bool,
}

/// Where to take up the settling again, after a guess has proved wrong.
#[derive(Clone, Copy)]
pub struct Resumption<'a> {
    /// The best plans so far.
    pub plans: [&'a [f64]; 2],
    /// How many times as many rounds to play as at first.
    pub effort: f64,
}

/// Guesses a plan for each player. Both spaces must be flat.
///
/// A settled hand plays its best action. Any other gives that half of its weight, and spreads the
/// rest evenly over the actions that are still in doubt.
pub fn settle_hands<'a>(
    fine: &Payoffs<'a>,
    shortcuts: &Shortcuts<'a>,
    spaces: [&Space; 2],
    resumption: Option<Resumption>,
    watch: &Watch,
) -> Result<[Vec<f64>; 2]> {
    let side = |player: Player| {
        let start = resumption.map(|from| from.plans[player.index()]);
        Side::new(player, spaces[player.index()], shortcuts.candidates.as_deref(), start)
    };
    let mut sides = [side(Player::First)?, side(Player::Second)?];

    let hands = spaces[0].sets().max(spaces[1].sets());
    let left = hands_to_leave(hands);
    let excess = sides[0].open_hands().max(sides[1].open_hands()) as f64 / left;
    let stages = if excess > 1.0 { excess.log(FEWER_HANDS_A_STAGE).round().max(1.0) } else { 0.0 };
    let mut rounds = first_rounds(hands) * resumption.map_or(1.0, |from| from.effort);
    let rough_for = |stage: usize, sides: &[Side; 2]| {
        let actions = sides[0].open_actions().max(sides[1].open_actions());
        let serves = |rough: &&Rough| {
            actions >= rough.fewest_actions && (stage < COARSE_STAGES || !rough.is_coarse)
        };
        shortcuts.rough.as_ref().filter(serves)
    };
    let trials = usize::from(stages > 0.0 && rough_for(0, &sides).is_some_and(|r| r.is_coarse));
    let stages = trials + stages as usize;

    watch.begin(stages);
    let mut was_rough = false;
    for stage in 0..stages {
        let rough = rough_for(stage, &sides);
        let payoffs = rough.map_or(fine, |rough| &*rough.payoffs);
        in_turn(&mut sides, |own, other| match stage {
            // Plans that are taken up again are too good for the error of an estimate.
            0 if resumption.is_some() && rough.is_some() => own.begin_checked(fine, other),
            0 => own.begin(payoffs, other),
            _ if was_rough => own.correct(fine, other),
            _ => Ok(()),
        })?;
        was_rough = rough.is_some();
        play(&mut sides, payoffs, rounds as usize, watch)?;
        if stage >= trials {
            in_turn(&mut sides, |own, other| {
                let open = own.open_hands().max(1) as f64;
                let kept = open * (left / open).powf(1.0 / (stages - stage) as f64);
                let change = own.reply_to_average();
                own.freeze_all_but(kept.round() as usize);
                other.meet(payoffs, &change, 0.0)
            })?;
            rounds *= MORE_ROUNDS_A_STAGE;
        }
        watch.advance(1)?;
    }
    Ok(Player::BOTH.map(|player| sides[player.index()].plan(spaces[player.index()])))
}

/// Best replies in turn, each to an average that gives recent replies more weight.
fn play(sides: &mut [Side; 2], payoffs: &Payoffs, rounds: usize, watch: &Watch) -> Result<()> {
    for round in 1..=rounds {
        in_turn(sides, |own, other| {
            other.meet(payoffs, &own.reply_to_average(), 2.0 / (round as f64 + 2.0))?;
            if round.is_multiple_of(rounds.div_ceil(SWINGS_NOTED)) {
                other.note_swings();
            }
            watch.check()
        })?;
    }
    Ok(())
}

fn in_turn(
    [first, second]: &mut [Side; 2],
    mut act: impl FnMut(&mut Side, &mut Side) -> Result<()>,
) -> Result<()> {
    act(first, second)?;
    act(second, first)
}
