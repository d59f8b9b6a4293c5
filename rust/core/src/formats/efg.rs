//! Parses an `.efg` file, and hands its nodes to a [`TreeBuilder`].

use std::borrow::Cow;
use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::lexer::Lexer;
use super::number::{brief, excerpt, unrounded};
use super::{Sum, Sums};
use crate::sequence_form::Player;
use crate::tree::{Fault, Tree, TreeBuilder};
use crate::{Error, RBig, Result, Watch};

/// The game in an `.efg` file.
#[derive(Debug)]
pub struct TreeFile {
    /// The game's name.
    pub title: String,
    /// The players' names.
    pub players: [String; 2],
    /// The game itself.
    pub tree: Tree,
    /// What the two payoffs add up to at the leaves.
    pub sum: Sum,
    /// Where probabilities were first taken to be rounded, if any were, and in how many lists.
    pub rounded: Option<(String, usize)>,
}

/// Reads the text of an `.efg` file.
pub fn read_efg(text: &str, watch: &Watch) -> Result<TreeFile> {
    let mut lexer = Lexer::new(text);
    let (title, players) = lexer.header("EFG", "2")?;
    lexer.optional_string()?;
    let mut reader = Reader {
        lexer,
        builder: TreeBuilder::default(),
        lotteries: HashMap::new(),
        outcomes: HashMap::new(),
        sums: Sums::default(),
        rounded: vec![],
    };
    watch.begin(text.len());
    while !reader.builder.is_complete() {
        let at = reader.lexer.at();
        reader.node(at)?;
        watch.advance(reader.lexer.at() - at)?;
    }

    let Reader { lexer, builder, sums, rounded, .. } = reader;
    if !lexer.is_at_end() {
        return lexer.expected("the end of the file, since the tree is complete");
    }
    let tree = builder.finish().expect("the tree is complete");
    let rounded = rounded.first().map(|&at| (lexer.place(at), rounded.len()));
    Ok(TreeFile { title, players, tree, sum: sums.finish(), rounded })
}

/// An information set, a player's or chance's, as one node writes it.
struct WrittenSet<'a, Action> {
    number: u64,
    name: Cow<'a, str>,
    actions: Option<Vec<Action>>,
}

type ChanceResult<'a> = (Cow<'a, str>, RBig);

/// A lottery as it was first written.
struct KnownLottery<'a> {
    index: u32,
    at: usize,
    results: Vec<ChanceResult<'a>>,
}

/// By its number, where each outcome was first written and what it pays.
type Outcomes = HashMap<u64, (usize, [RBig; 2])>;

struct Reader<'a> {
    lexer: Lexer<'a>,
    builder: TreeBuilder,
    lotteries: HashMap<u64, KnownLottery<'a>>,
    outcomes: Outcomes,
    sums: Sums,
    rounded: Vec<usize>,
}

impl<'a> Reader<'a> {
    fn node(&mut self, at: usize) -> Result<()> {
        let kind = self.lexer.keyword(&["c", "p", "t"], "a node ('c', 'p' or 't')")?;
        self.lexer.string("the node's label")?;
        [Self::chance, Self::choice, Self::leaf][kind](self, at)
    }

    fn chance(&mut self, at: usize) -> Result<()> {
        let set = self.information_set(|lexer| {
            Ok((lexer.string("an action")?, lexer.number("a probability")?))
        })?;
        let lottery = self.lottery(set, at).map_err(|fault| explain(fault, &self.lexer, at))?;
        let pays = outcome(&mut self.lexer, &mut self.outcomes)?;
        self.builder.chance(lottery, pays).map_err(|fault| explain(fault, &self.lexer, at))
    }

    fn choice(&mut self, at: usize) -> Result<()> {
        let player = Player::BOTH[self.lexer.keyword(&["1", "2"], "player 1 or 2")?];
        let WrittenSet { number, name, actions } =
            self.information_set(|lexer| lexer.string("an action"))?;
        let pays = outcome(&mut self.lexer, &mut self.outcomes)?;
        let added = self.builder.choice(player, number, &name, actions.as_deref(), pays, at);
        added.map_err(|fault| explain(fault, &self.lexer, at))
    }

    fn leaf(&mut self, at: usize) -> Result<()> {
        let pays = outcome(&mut self.lexer, &mut self.outcomes)?;
        let payoffs = self.builder.leaf(pays).map_err(|fault| explain(fault, &self.lexer, at))?;
        self.sums.note(&self.lexer, at, payoffs);
        Ok(())
    }

    fn information_set<Action>(
        &mut self,
        action: impl Fn(&mut Lexer<'a>) -> Result<Action>,
    ) -> Result<WrittenSet<'a, Action>> {
        let number = self.lexer.whole("the number of an information set")?;
        let name = self.lexer.optional_string()?;
        let actions = if name.is_some() || self.lexer.sees(b'{') {
            self.lexer.open_brace("the actions")?;
            Some(self.lexer.until_brace(action)?)
        } else {
            None
        };
        Ok(WrittenSet { number, name: name.unwrap_or_default(), actions })
    }

    /// The builder's index for a lottery, which a file may write once and then use by its number.
    fn lottery(
        &mut self,
        set: WrittenSet<'a, ChanceResult<'a>>,
        at: usize,
    ) -> std::result::Result<u32, Fault> {
        let WrittenSet { number, actions, .. } = set;
        if let Some(known) = self.lotteries.get(&number) {
            let is_same = actions.is_none_or(|results| results == known.results);
            return is_same
                .then_some(known.index)
                .ok_or(Fault::OtherActions { number, earlier: known.at });
        }
        let results =
            actions.filter(|results| !results.is_empty()).ok_or(Fault::NoActions { number })?;
        let names = || results.iter().map(|(name, _)| name.to_string());
        let written = || results.iter().map(|(_, probability)| probability.clone());
        let index = match self.builder.lottery(names().zip(written()).collect()) {
            Err(fault @ Fault::ChanceSum(_)) => {
                let nearby = unrounded(&written().collect::<Vec<_>>()).ok_or(fault)?;
                self.rounded.push(at);
                self.builder.lottery(names().zip(nearby).collect())?
            }
            other => other?,
        };
        self.lotteries.insert(number, KnownLottery { index, at, results });
        Ok(index)
    }
}

/// Reads a node's outcome, which may also be written once and then used by its number.
fn outcome<'o>(lexer: &mut Lexer, outcomes: &'o mut Outcomes) -> Result<Option<&'o [RBig; 2]>> {
    let at = lexer.at();
    let number = lexer.whole("the number of an outcome")?;
    let written = if lexer.optional_string()?.is_some() || lexer.sees(b'{') {
        lexer.open_brace("the payoffs")?;
        Some(lexer.payoffs()?)
    } else {
        None
    };
    let (first_at, payoffs) = match (number, outcomes.entry(number), &written) {
        (0, _, None) => return Ok(None),
        (0, _, Some(_)) => return lexer.fail(at, "outcome 0 means none, and has no payoffs"),
        (_, Entry::Vacant(_), None) => {
            return lexer.fail(at, format_args!("outcome {number} has no payoffs yet"));
        }
        (_, Entry::Vacant(entry), Some(payoffs)) => entry.insert((at, payoffs.clone())),
        (_, Entry::Occupied(entry), _) => entry.into_mut(),
    };
    if written.is_some_and(|written| written != *payoffs) {
        let earlier = lexer.place(*first_at);
        return lexer.fail(at, format_args!("outcome {number} had other payoffs at {earlier}"));
    }
    Ok(Some(payoffs))
}

/// Words a fault of the node that begins `at`.
fn explain(fault: Fault, lexer: &Lexer, at: usize) -> Error {
    let cause = match fault {
        Fault::NoActions { number } => format!("information set {number} has no actions"),
        Fault::OtherActions { number, earlier } => {
            format!("information set {number} had other actions at {}", lexer.place(earlier))
        }
        Fault::ImperfectRecall { player, number, name, earlier } => format!(
            "imperfect recall at information set {number}{} of player {}: \
             his own earlier moves here differ from those at {}",
            if name.is_empty() { name } else { format!(" {:?}", excerpt(&name)) },
            player.index() + 1,
            lexer.place(earlier)
        ),
        Fault::NegativeProbability => "a probability is negative".into(),
        Fault::ChanceSum(sum) => {
            format!("chance sums to {}, not 1; write fractions such as 1/3", brief(&sum))
        }
        Fault::NodeCount => unreachable!("reading stops when the tree is complete"),
        Fault::Limit(error) => return error.at(lexer.place(at)),
    };
    Error::Invalid(cause).at(lexer.place(at))
}
