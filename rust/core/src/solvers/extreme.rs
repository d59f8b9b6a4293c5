//! Every extreme Nash equilibrium of a small table.
//!
//! A player's mixtures, each divided by the most that the opponent can earn against it, make a
//! polytope. A vertex has as its *labels* the player's unplayed actions and the opponent's best
//! replies. The extreme equilibria are the pairs of vertices that have every label between them
//! (Avis, Rosenberg, Savani and von Stengel, 2010).

use indexmap::IndexSet;

use crate::error::ensure;
use crate::programs::{Polytope, Variables, Vertex};
use crate::threads::both;
use crate::{IBig, Result, Watch};

/// The two players may have so many actions together.
const MOST_ACTIONS: usize = Variables::BITS as usize;

/// The extreme equilibria of a table.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ExtremeEquilibria {
    /// Each player's mixtures, as whole numbers in proportion to the probabilities.
    pub mixtures: [Vec<Vec<IBig>>; 2],
    /// For each equilibrium, the places of its two mixtures.
    pub pairs: Vec<[usize; 2]>,
}

/// `payoffs[player][own][opposing]` is what a player wins. More than `most` equilibria are refused.
///
/// The time grows exponentially with the size of the table.
pub fn extreme_equilibria(
    payoffs: [&[Vec<IBig>]; 2],
    most: usize,
    watch: &Watch,
) -> Result<ExtremeEquilibria> {
    let [rows, columns] = payoffs.map(<[_]>::len);
    let fits = |player: usize| payoffs[player].iter().all(|r| r.len() == payoffs[1 - player].len());
    ensure!(rows * columns > 0 && fits(0) && fits(1), Invalid, "the payoffs make no table");
    ensure!(rows + columns <= MOST_ACTIONS, TooLarge, "there are over {MOST_ACTIONS} actions");
    let polytopes = [best_reply_polytope(payoffs[1]), best_reply_polytope(payoffs[0])];
    watch.begin(0);
    let (first, second) =
        both(usize::MAX, || polytopes[0].vertices(watch), || polytopes[1].vertices(watch));
    let vertices = [first?, second?];

    // Labels list the rows first, but the second polytope's variables begin with the columns.
    let turned = |zeros: Variables| zeros >> columns | (zeros & ((1 << columns) - 1)) << rows;
    let mut first: Vec<_> = vertices[0].iter().map(|v| v.zeros).enumerate().collect();
    let mut second: Vec<_> = vertices[1].iter().map(|v| turned(v.zeros)).enumerate().collect();
    let mut matching = Matching { pairs: vec![], most, watch };
    matching.extend(&mut first, &mut second, rows + columns)?;

    let mut used = [IndexSet::new(), IndexSet::new()];
    let renumbered = |pair: [usize; 2]| [0, 1].map(|p| used[p].insert_full(pair[p]).0);
    let pairs = matching.pairs.into_iter().map(renumbered).collect();
    let mixtures = |player: usize| {
        let vertices = used[player].iter().map(|&at| vertices[player][at]);
        let mixture = |v: Vertex| watch.check().map(|()| polytopes[player].coordinates(v));
        vertices.map(mixture).collect::<Result<_>>()
    };
    let (first, second) = both(usize::MAX, || mixtures(0), || mixtures(1));
    Ok(ExtremeEquilibria { mixtures: [first?, second?], pairs })
}

/// The polytope of a player, from his opponent's payoffs. Making those positive changes no reply.
fn best_reply_polytope(opposing: &[Vec<IBig>]) -> Polytope {
    let floor = opposing.iter().flatten().min().expect("the table has a cell") - 1;
    let column = |action: usize| opposing.iter().map(|line| &line[action] - &floor).collect();
    Polytope::new((0..opposing[0].len()).map(column).collect())
}

/// The place of a vertex, and its labels.
type Labelled = (usize, Variables);

struct Matching<'a> {
    pairs: Vec<[usize; 2]>,
    most: usize,
    watch: &'a Watch,
}

impl Matching<'_> {
    /// Adds the pairs that have each of the first `labels` between them.
    fn extend(
        &mut self,
        one: &mut [Labelled],
        other: &mut [Labelled],
        labels: usize,
    ) -> Result<()> {
        if one.is_empty() || other.is_empty() {
            return self.watch.check();
        }
        let Some(label) = labels.checked_sub(1) else {
            let most = self.most;
            let is_few = self.pairs.len() + one.len() * other.len() <= most;
            ensure!(is_few, TooLarge, "the game has more than {most} extreme equilibria");
            self.pairs.extend(one.iter().flat_map(|a| other.iter().map(|b| [a.0, b.0])));
            return Ok(());
        };
        let (having, lacking) = split_by(label, one);
        self.extend(having, other, label)?;
        if lacking.is_empty() {
            return Ok(());
        }
        self.extend(lacking, split_by(label, other).0, label)
    }
}

/// The vertices that have a label, and those that lack it.
fn split_by(label: usize, vertices: &mut [Labelled]) -> (&mut [Labelled], &mut [Labelled]) {
    let mut having = 0;
    for at in 0..vertices.len() {
        if vertices[at].1 >> label & 1 == 1 {
            vertices.swap(having, at);
            having += 1;
        }
    }
    vertices.split_at_mut(having)
}
