//! Laws of the core, checked on seeded random games against brute force.

mod betting;
mod brute_force;
mod deck;
mod es;
mod nash;
mod programs;
mod sequence_form;
mod showdown;
mod tree;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1990), failure_persistence: None, ..Config::default() }
}
