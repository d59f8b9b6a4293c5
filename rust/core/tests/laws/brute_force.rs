//! Deals counted one physical pair of hands at a time.

use std::collections::BTreeMap;

use blockgames_core::deck::Kind;

/// Every physical hand, as a bit mask of cards and as its sorted kinds.
pub fn physical_hands(copies: &[u32], size: usize) -> Vec<(u32, Vec<Kind>)> {
    let cards: Vec<Kind> =
        (0..).zip(copies).flat_map(|(kind, &copies)| vec![kind; copies as usize]).collect();
    let kinds = |mask: u32| (0..cards.len()).filter(move |at| mask >> at & 1 == 1);
    (0..1_u32 << cards.len())
        .filter(|mask| mask.count_ones() as usize == size)
        .map(|mask| (mask, kinds(mask).map(|at| cards[at]).collect()))
        .collect()
}

/// The number of deals for each two hands that can meet.
pub fn deals(copies: &[u32], size: usize) -> BTreeMap<[Vec<Kind>; 2], u64> {
    let mut deals = BTreeMap::new();
    let hands = physical_hands(copies, size);
    for (first_mask, first) in &hands {
        for (_, second) in hands.iter().filter(|(mask, _)| mask & first_mask == 0) {
            *deals.entry([first.clone(), second.clone()]).or_default() += 1;
        }
    }
    deals
}
