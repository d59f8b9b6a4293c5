//! Looks for one winning strategy for all widths of a board with a fixed height.
//!
//! A staircase is a list of *gaps*: the differences from the width to the first row, from each row
//! to the next, and from the last to zero. A move takes from one gap and adds to a later one. A
//! gap's class is its value below a threshold, and from there on its residue modulo a period. Of
//! the last gap it matters only whether it is zero.
//!
//! The search finds the largest sets of *safe* and *good* classes such that every move from a safe
//! position is to a good one, and every good position has a move to a safe one.

use crate::error::ensure;
use crate::{Result, Watch};

/// The most classes that a search goes through.
pub const MOST_CLASSES: usize = 1 << 27;

/// How gaps are put into classes.
#[derive(Debug, Clone, Copy)]
pub struct Scheme {
    /// The board's rows.
    pub height: usize,
    /// The least gap that shares its class. At least 1.
    pub threshold: usize,
    /// The step between the gaps of one class. At least 1.
    pub period: usize,
}

/// One player's way to win at many widths.
#[derive(Debug, Clone)]
pub struct Strategy {
    /// Whether it is the first player's.
    pub first_player_wins: bool,
    /// The safe classes that he needs, each given as its least gaps.
    pub classes: Vec<Vec<usize>>,
}

/// A strategy with which either player wins at all the `widths`. Each stands for its whole class.
pub fn discover(scheme: Scheme, widths: &[usize], watch: &Watch) -> Result<Option<Strategy>> {
    let classes = Classes::new(scheme)?;
    let (mut safe, mut good) = (vec![true; classes.count], vec![true; classes.count]);
    let starts: Vec<_> = widths.iter().map(|&width| classes.of(width) * classes.steps[0]).collect();
    let starts_in = |set: &[bool]| starts.iter().all(|&start| set[start]);
    let mut changed = true;
    while changed {
        changed = false;
        watch.begin(classes.count);
        // Most moves lower a class's number, so deletions spread far within one pass.
        for class in 0..classes.count {
            if safe[class] && !classes.children(class).all(|child| good[child]) {
                (safe[class], changed) = (false, true);
            }
            if good[class] && classes.winning_gap(class, &safe).is_none() {
                (good[class], changed) = (false, true);
            }
            watch.advance(1)?;
        }
        if !starts_in(&good) && !starts_in(&safe) {
            return Ok(None);
        }
    }
    let first_player_wins = starts_in(&good);
    let (mut needed, mut to_answer) = (vec![false; classes.count], starts.clone());
    if !first_player_wins {
        starts.iter().for_each(|&start| needed[start] = true);
        to_answer = starts.iter().flat_map(|&start| classes.children(start)).collect();
    }
    classes.answer(to_answer, &safe, &mut needed, watch)?;
    let gaps = |class| (0..=scheme.height).map(|gap| classes.digit(class, gap)).collect();
    let classes = (0..classes.count).filter(|&class| needed[class]).map(gaps).collect();
    Ok(Some(Strategy { first_player_wins, classes }))
}

/// Numbers the classes of positions, with a digit for each gap.
struct Classes {
    scheme: Scheme,
    /// What one unit of each digit adds to the number.
    steps: Vec<usize>,
    count: usize,
}

impl Classes {
    fn new(scheme: Scheme) -> Result<Self> {
        let Scheme { height, threshold, period } = scheme;
        ensure!(height.min(threshold).min(period) > 0, Invalid, "a scheme's numbers are positive");
        let base = threshold.saturating_add(period);
        let count = base.saturating_pow(height.min(64) as u32).saturating_mul(2);
        ensure!(count <= MOST_CLASSES, TooLarge, "there are more than {MOST_CLASSES} classes");
        let steps = (0..height).rev().map(|later| 2 * base.pow(later as u32)).chain([1]);
        Ok(Self { scheme, steps: steps.collect(), count })
    }

    /// The class of a gap, which is its least value.
    fn of(&self, value: usize) -> usize {
        let Scheme { threshold, period, .. } = self.scheme;
        if value < threshold { value } else { threshold + (value - threshold) % period }
    }

    fn digit(&self, class: usize, gap: usize) -> usize {
        class % gap.checked_sub(1).map_or(self.count, |before| self.steps[before]) / self.steps[gap]
    }

    /// Values of a gap that between them have all the sets of moves that its class has.
    fn values(&self, digit: usize) -> impl Iterator<Item = usize> {
        let Scheme { threshold, period, .. } = self.scheme;
        let largest = if digit < threshold { digit } else { 2 * (threshold + period) };
        (digit..=largest).step_by(period)
    }

    /// The classes after the moves that take from one gap, which has this value.
    fn moves(&self, class: usize, gap: usize, value: usize) -> impl Iterator<Item = usize> {
        let height = self.scheme.height;
        let emptied = class - self.digit(class, gap) * self.steps[gap];
        let shift = move |cells: usize, to: usize| {
            let old = self.digit(class, to);
            let new = if to == height { 1 } else { self.of(old + cells) };
            emptied + self.of(value - cells) * self.steps[gap] + new * self.steps[to]
                - old * self.steps[to]
        };
        let longest = if gap == 0 { value.min(1) } else { value };
        let along_row = (1..=longest).map(move |cells| shift(cells, gap + 1));
        let may_go_down = value > 0 && !class.is_multiple_of(self.steps[gap]);
        let down_column = (gap + 2..=height)
            .take_while(move |&to| may_go_down && self.digit(class, to - 1) == 0)
            .map(move |to| shift(1, to));
        along_row.chain(down_column)
    }

    fn children(&self, class: usize) -> impl Iterator<Item = usize> {
        (0..self.scheme.height).flat_map(move |gap| {
            self.values(self.digit(class, gap)).flat_map(move |value| self.moves(class, gap, value))
        })
    }

    /// A gap that offers a move to one of the `targets`, whatever its value.
    fn winning_gap(&self, class: usize, targets: &[bool]) -> Option<usize> {
        (0..self.scheme.height).find(|&gap| {
            let offers = |value| self.moves(class, gap, value).any(|child| targets[child]);
            self.values(self.digit(class, gap)).all(offers)
        })
    }

    /// Marks the safe classes that play reaches when each reply goes, if it can, to a marked one.
    fn answer(
        &self,
        mut to_answer: Vec<usize>,
        safe: &[bool],
        needed: &mut [bool],
        watch: &Watch,
    ) -> Result<()> {
        while let Some(class) = to_answer.pop() {
            watch.check()?;
            let gap = self.winning_gap(class, needed).or_else(|| self.winning_gap(class, safe));
            let gap = gap.expect("a good class has a winning gap");
            for value in self.values(self.digit(class, gap)) {
                let replies = self.moves(class, gap, value).filter(|&reply| safe[reply]);
                let reply = replies.min_by_key(|&reply| (!needed[reply], reply));
                let reply = reply.expect("the gap wins at every value");
                if !std::mem::replace(&mut needed[reply], true) {
                    to_answer.extend(self.children(reply));
                }
            }
        }
        Ok(())
    }
}
