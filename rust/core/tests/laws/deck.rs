use std::collections::BTreeMap;

use blockgames_core::Error;
use blockgames_core::deck::Hands;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::{brute_force, seeded};

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn hands_are_the_physical_hands_up_to_kind(copies in vec(0..4_u32, 1..5), size in 0..5_usize) {
        prop_assume!(size as u32 <= copies.iter().sum());
        let mut expected = BTreeMap::new();
        for (_, kinds) in brute_force::physical_hands(&copies, size) {
            *expected.entry(kinds).or_insert(0) += 1;
        }
        let hands = Hands::new(&copies, size)?;
        prop_assert_eq!(Hands::count(&copies, size)?, expected.len() as u64);
        prop_assert_eq!(hands.len(), expected.len());
        for (index, (kinds, &weight)) in expected.iter().enumerate() {
            prop_assert_eq!(hands.cards(index), kinds);
            prop_assert_eq!(hands.weights()[index], weight);
            prop_assert_eq!(hands.find(kinds), Some(index));
        }
    }

    #[test]
    fn deals_count_disjoint_physical_hands(copies in vec(1..5_u32, 2..4), size in 1..4_usize) {
        prop_assume!(size as u32 <= copies.iter().sum());
        let (hands, expected) = (Hands::new(&copies, size)?, brute_force::deals(&copies, size));
        for (h, g) in (0..hands.len()).flat_map(|h| (0..hands.len()).map(move |g| (h, g))) {
            let count = expected.get(&[hands.cards(h).to_vec(), hands.cards(g).to_vec()]);
            prop_assert_eq!(hands.deals(h, g), u128::from(*count.unwrap_or(&0)));
        }
    }
}

#[test]
fn a_deck_too_rich_for_64_bit_weights_is_refused() {
    assert!(matches!(Hands::new(&[1000, 1000], 10), Err(Error::TooLarge(_))));
}

#[test]
fn a_hand_of_nearly_the_whole_deck_is_listed_at_once() {
    assert_eq!(Hands::new(&[1; 64], 63).unwrap().len(), 64);
}
