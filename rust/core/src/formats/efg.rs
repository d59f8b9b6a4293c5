use std::borrow::Cow;
use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::ConstantSum;
use super::lexer::Lexer;
use super::number::{brief, excerpt, unrounded};
use crate::sequence_form::{Player, Sequence};
use crate::tree::{Allowance, InformationSet, Lottery, Node, Tree};
use crate::{RBig, Result, Watch};

/// Reads the text of an `.efg` file. The second result says where probabilities were first taken
/// to be rounded, if any were, and how many lists of them.
pub fn read_efg(text: &str, watch: &Watch) -> Result<(Tree, Option<(String, usize)>)> {
    let mut lexer = Lexer::new(text);
    let (title, players) = lexer.header("EFG", "2")?;
    lexer.optional_string()?;
    let mut reader = Reader {
        lexer,
        tree: Tree { title, players, ..Tree::default() },
        known: Default::default(),
        outcomes: HashMap::new(),
        sum: ConstantSum::default(),
        allowance: Allowance::default(),
        rounded: vec![],
    };

    // The nodes whose subtrees are still being read, each with the number of those begun.
    let mut open: Vec<(Node, Path, usize)> = vec![];
    let mut path = Path::default();
    watch.begin(text.len());
    'nodes: loop {
        let at = reader.lexer.at();
        let node = reader.node(&mut path)?;
        watch.advance(reader.lexer.at() - at)?;
        reader.tree.nodes.push(node);
        open.push((node, path, 0));
        path = loop {
            let Some((node, above, begun)) = open.last_mut() else { break 'nodes };
            if *begun < reader.tree.children(*node) {
                let mut below = above.clone();
                if let Node::Move(player, set) = *node {
                    let first = reader.tree.sets[player.index()][set as usize].first;
                    below.last[player.index()] = Some(first + *begun as Sequence);
                }
                *begun += 1;
                break below;
            }
            open.pop();
        };
    }

    let Reader { lexer, tree, sum, rounded, .. } = reader;
    if !lexer.is_at_end() {
        return lexer.expected("the end of the file, since the tree is complete");
    }
    let rounded = rounded.first().map(|&at| (lexer.place(at), rounded.len()));
    Ok((Tree { total: sum.total(), ..tree }, rounded))
}

/// What the way from the root to a node has brought.
#[derive(Clone, Default)]
struct Path {
    payoffs: [RBig; 2],
    /// Each player's last action.
    last: [Option<Sequence>; 2],
}

/// An information set as it was first written.
struct Known<'a> {
    index: u32,
    at: usize,
    actions: Actions<'a>,
}

/// Names, with probabilities for chance.
type Actions<'a> = Vec<(Cow<'a, str>, Option<RBig>)>;

struct Reader<'a> {
    lexer: Lexer<'a>,
    tree: Tree,
    /// By owner, where `None` is chance, and number.
    known: HashMap<(Option<Player>, u64), Known<'a>>,
    outcomes: HashMap<u64, (usize, [RBig; 2])>,
    sum: ConstantSum,
    allowance: Allowance,
    rounded: Vec<usize>,
}

impl<'a> Reader<'a> {
    /// Reads one node, and adds its outcome to the path.
    fn node(&mut self, path: &mut Path) -> Result<Node> {
        let at = self.lexer.at();
        let kind = self.lexer.keyword(&["c", "p", "t"], "a node ('c', 'p' or 't')")?;
        self.lexer.string("the node's label")?;
        let inner = match kind {
            0 => Some(Node::Chance(self.information_set(at, None, path)?)),
            1 => {
                let player = Player::BOTH[self.lexer.keyword(&["1", "2"], "player 1 or 2")?];
                Some(Node::Move(player, self.information_set(at, Some(player), path)?))
            }
            _ => None,
        };
        self.outcome(path)?;
        for payoff in &path.payoffs {
            self.allowance.spend(payoff).map_err(|error| error.at(self.lexer.place(at)))?;
        }
        inner.map_or_else(|| self.leaf(at, path), Ok)
    }

    fn leaf(&mut self, at: usize, path: &Path) -> Result<Node> {
        self.sum.check(&self.lexer, at, &path.payoffs)?;
        self.tree.payoffs.push(path.payoffs[0].clone());
        Ok(Node::Leaf(self.tree.payoffs.len() as u32 - 1))
    }

    fn information_set(&mut self, at: usize, owner: Option<Player>, path: &Path) -> Result<u32> {
        let number = self.lexer.whole("the number of an information set")?;
        let name = self.lexer.optional_string()?;
        let actions = if name.is_some() || self.lexer.sees(b'{') {
            self.lexer.open_brace("the actions")?;
            Some(self.lexer.until_brace(|lexer| {
                let action = lexer.string("an action")?;
                Ok((action, owner.is_none().then(|| lexer.number("a probability")).transpose()?))
            })?)
        } else {
            None
        };

        let Some(known) = self.known.get(&(owner, number)) else {
            let Some(actions) = actions.filter(|actions| !actions.is_empty()) else {
                return self
                    .lexer
                    .fail(at, format_args!("information set {number} has no actions"));
            };
            let index = match owner {
                None => self.add_lottery(at, &actions)?,
                Some(player) => self.add_set(player, number, name, &actions, path),
            };
            self.known.insert((owner, number), Known { index, at, actions });
            return Ok(index);
        };
        let earlier = || self.lexer.place(known.at);
        if actions.is_some_and(|actions| actions != known.actions) {
            let cause = format!("information set {number} had other actions at {}", earlier());
            return self.lexer.fail(at, cause);
        }
        if let Some(player) = owner {
            let set = &self.tree.sets[player.index()][known.index as usize];
            if set.parent != path.last[player.index()] {
                let name = match set.name.as_str() {
                    "" => String::new(),
                    name => format!(" {:?}", excerpt(name)),
                };
                let cause = format!(
                    "imperfect recall at information set {number}{name} of player {}: \
                     his own earlier moves here differ from those at {}",
                    player.index() + 1,
                    earlier()
                );
                return self.lexer.fail(at, cause);
            }
        }
        Ok(known.index)
    }

    fn add_set(
        &mut self,
        player: Player,
        number: u64,
        name: Option<Cow<str>>,
        actions: &Actions,
        path: &Path,
    ) -> u32 {
        let sets = &mut self.tree.sets[player.index()];
        sets.push(InformationSet {
            number,
            name: name.unwrap_or_default().into_owned(),
            actions: names(actions),
            first: sets.last().map_or(0, InformationSet::end),
            parent: path.last[player.index()],
        });
        sets.len() as u32 - 1
    }

    fn add_lottery(&mut self, at: usize, actions: &Actions) -> Result<u32> {
        let mut probabilities: Vec<RBig> = actions.iter().flat_map(|(_, p)| p.clone()).collect();
        let mut sum = RBig::ZERO;
        for probability in &probabilities {
            if *probability < RBig::ZERO {
                return self.lexer.fail(at, "a probability is negative");
            }
            sum += probability;
            self.allowance.spend(&sum).map_err(|error| error.at(self.lexer.place(at)))?;
        }
        if !sum.is_one() {
            let Some(nearby) = unrounded(&probabilities) else {
                let sum = brief(&sum);
                let cause = format!("chance sums to {sum}, not 1; write fractions such as 1/3");
                return self.lexer.fail(at, cause);
            };
            probabilities = nearby;
            self.rounded.push(at);
        }
        self.tree.lotteries.push(Lottery { actions: names(actions), probabilities });
        Ok(self.tree.lotteries.len() as u32 - 1)
    }

    fn outcome(&mut self, path: &mut Path) -> Result<()> {
        let lexer = &mut self.lexer;
        let at = lexer.at();
        let number = lexer.whole("the number of an outcome")?;
        let written = if lexer.optional_string()?.is_some() || lexer.sees(b'{') {
            lexer.open_brace("the payoffs")?;
            Some(lexer.payoffs()?)
        } else {
            None
        };
        let (first_at, payoffs) = match (number, self.outcomes.entry(number), &written) {
            (0, _, None) => return Ok(()),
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
        path.payoffs.iter_mut().zip(payoffs).for_each(|(sum, payoff)| *sum += &*payoff);
        Ok(())
    }
}

fn names(actions: &Actions) -> Vec<String> {
    actions.iter().map(|(name, _)| name.to_string()).collect()
}
