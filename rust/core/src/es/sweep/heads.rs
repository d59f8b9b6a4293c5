//! Lists the heads of one level, a batch at a time.

use super::bits::LANES;
use super::cut::Cut;

/// Up to [`LANES`] heads with the same number of rows. The last has the widest box of tails.
#[derive(Default)]
pub struct Heads {
    count: usize,
    pub rows: usize,
    lengths: Vec<usize>,
}

impl Heads {
    pub fn len(&self) -> usize {
        self.count
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> &[usize] {
        &self.lengths[lane * self.rows..][..self.rows]
    }
}

/// The heads of a level that are not yet handed out.
///
/// Those with a given number of rows are the partitions of one number into that many parts. They
/// come in lexicographic order from the last part, so a batch's boxes are alike, and neighbours
/// share many children.
pub struct Level<'a> {
    cut: &'a Cut<'a>,
    level: usize,
    next: Option<Vec<usize>>,
    /// Batches that are not full go last, so that the threads finish together.
    short: Vec<Heads>,
}

impl<'a> Level<'a> {
    pub fn new(cut: &'a Cut, level: usize) -> Self {
        let mut heads = Self { cut, level, next: None, short: vec![] };
        heads.next = if level == 0 { Some(vec![]) } else { heads.first_head(1) };
        heads
    }

    /// Puts the next batch into `heads`, and says whether there was one.
    pub fn fill(&mut self, heads: &mut Heads) -> bool {
        while self.fill_in_order(heads) {
            if heads.count == LANES {
                return true;
            }
            let place = self.short.partition_point(|batch| batch.count < heads.count);
            self.short.insert(place, std::mem::take(heads));
        }
        self.short.pop().map(|longest| *heads = longest).is_some()
    }

    fn fill_in_order(&mut self, heads: &mut Heads) -> bool {
        let Some(mut head) = self.next.take() else { return false };
        (heads.count, heads.rows) = (0, head.len());
        heads.lengths.clear();
        loop {
            heads.lengths.extend_from_slice(&head);
            heads.count += 1;
            if !self.step(&mut head) {
                self.next = self.first_head(head.len() + 1);
                return true;
            }
            if heads.count == LANES {
                self.next = Some(head);
                return true;
            }
        }
    }

    fn first_head(&self, fewest_rows: usize) -> Option<Vec<usize>> {
        let caps = &self.cut.caps;
        (fewest_rows..caps.len()).find_map(|rows| {
            let cells = self.level + caps[..rows].iter().sum::<usize>();
            let shortest = caps[rows - 1] + 1;
            (rows * shortest..=rows * self.cut.board.width()).contains(&cells).then(|| {
                let mut head = vec![0; rows];
                self.spread(&mut head, cells, shortest);
                head
            })
        })
    }

    /// Moves on to the next partition, if there is one.
    fn step(&self, head: &mut [usize]) -> bool {
        let mut cells = 0;
        for row in 0..head.len() {
            cells += head[row];
            let longer = head[row] + 1;
            if longer * (row + 1) <= cells {
                self.spread(&mut head[..=row], cells, longer);
                return true;
            }
        }
        false
    }

    /// Shares out the cells so that the lower rows are as short as they can be.
    fn spread(&self, rows: &mut [usize], mut cells: usize, shortest: usize) {
        for (above, length) in rows.iter_mut().enumerate().rev() {
            *length = cells.saturating_sub(above * self.cut.board.width()).max(shortest);
            cells -= *length;
        }
    }
}
