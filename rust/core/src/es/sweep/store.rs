//! Holds the strips that can still be read.
//!
//! Strips that are written at one level and last read at another share pages, so a page is freed
//! whole. While a level is solved its pages belong to the threads that write them.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};

use prefetch_index::prefetch_index;

use super::bits::{Block, SPARE};
use super::cut::Cut;

/// Blocks in a page.
pub const PAGE: usize = 1 << 11;

/// What 32-bit addresses reach.
pub const MOST_BYTES: u64 = (size_of::<Block>() as u64) << 32;

struct Page {
    number: usize,
    blocks: Vec<Block>,
}

pub struct Store {
    /// For each head, the page and the block at which its strip begins.
    addresses: Vec<AtomicU32>,
    /// By number. Those that are free or being written are empty here.
    pages: Vec<Vec<Block>>,
    /// The numbers of the pages that each level is the last to read.
    expiring: Vec<Vec<usize>>,
    free: Mutex<Vec<Page>>,
    made: AtomicUsize,
}

impl Store {
    pub fn new(cut: &Cut) -> Self {
        Self {
            addresses: (0..cut.heads()).map(|_| AtomicU32::new(0)).collect(),
            pages: vec![],
            expiring: vec![vec![]; cut.top_level() + 1],
            free: Mutex::default(),
            made: AtomicUsize::new(0),
        }
    }

    /// Says that [`Self::strip`] will soon be asked for this head.
    #[inline(always)]
    pub fn expect(&self, head: usize) {
        prefetch_index(&self.addresses, head);
    }

    /// The strip of a head of an earlier level, and whatever follows it in its page.
    #[inline(always)]
    pub fn strip(&self, head: usize) -> &[Block] {
        let address = self.addresses[head].load(Relaxed) as usize;
        &self.pages[address / PAGE][address % PAGE..]
    }

    /// Frees what no later level reads, and makes this level's strips readable.
    pub fn close_level<'a>(&mut self, level: usize, writers: impl Iterator<Item = &'a mut Writer>) {
        let expired = self.expiring[level].drain(..);
        let take = |number| Page { number, blocks: std::mem::take(&mut self.pages[number]) };
        self.free.get_mut().expect("no thread panics").extend(expired.map(take));
        self.pages.resize(*self.made.get_mut(), vec![]);
        for (reach, shelf) in writers.flat_map(|writer| writer.by_reach.iter_mut().enumerate()) {
            for page in shelf.pages.drain(..) {
                self.expiring[level - reach].push(page.number);
                self.pages[page.number] = page.blocks;
            }
        }
    }

    fn new_page(&self) -> Page {
        let free = self.free.lock().expect("no thread panics").pop();
        free.unwrap_or_else(|| Page {
            number: self.made.fetch_add(1, Relaxed),
            blocks: vec![Block::default(); PAGE],
        })
    }
}

/// The pages that one thread has written at this level.
#[derive(Default)]
pub struct Writer {
    by_reach: Vec<Shelf>,
}

#[derive(Default)]
struct Shelf {
    pages: Vec<Page>,
    /// The blocks used in the last page.
    used: usize,
}

impl Writer {
    /// Makes room for the strip of a head that is read for `reach` more levels.
    #[inline(always)]
    pub fn add(&mut self, store: &Store, head: usize, reach: usize, blocks: usize) -> &mut [Block] {
        if self.by_reach.len() <= reach {
            self.by_reach.resize_with(reach + 1, Shelf::default);
        }
        let shelf = &mut self.by_reach[reach];
        if shelf.pages.is_empty() || shelf.used + blocks + SPARE > PAGE {
            shelf.pages.push(store.new_page());
            shelf.used = 0;
        }
        let (page, start) = (shelf.pages.last_mut().expect("a page is open"), shelf.used);
        let address = u32::try_from(page.number * PAGE + start).expect("the board was checked");
        store.addresses[head].store(address, Relaxed);
        shelf.used += blocks;
        &mut page.blocks[start..shelf.used]
    }
}
