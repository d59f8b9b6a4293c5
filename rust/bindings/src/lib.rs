//! The private module `blockgames._native`. Its classes are described in `_native.pyi`.

mod anchor;
mod betting;
mod bidding;
mod bridge;
mod deck;
mod ending;
mod es;
mod foreign;
mod formats;
mod integers;
mod interior;
mod interrupt;
mod memory;
mod nash;
mod operator;
mod poker;
mod programs;
mod replay;
mod run;
mod sequence_form;
mod showdown;
mod solvers;
mod tree;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        anchor::{Anchor, Subgame},
        betting::BettingDeal,
        bidding::{
            BidDeal, Bidder, BoundRow, CallMeaning, CheckReport, Finding, LiveChoice, LiveTurn,
            OffSystem, Reading, RowError, RuleAction, RuleChoice, RuleExpr, RuleRemoval, RuleRow,
            RuleTable, Terms, Turn, Yardsticks,
        },
        bridge::{HandLimits, HandSet, deal, first_illegal_call, hand_shapes, shortage},
        deck::Hands,
        ending::{EndingTree, ReducedEnding, double_dummy_blocks},
        es::{Deck, PTable, Staircases, safe_classes, unanswered_move},
        formats::{TableFile, TreeFile, read_efg, read_nfg},
        integers::Integers,
        interior::{Bordered, Interior},
        interrupt::{add_draft, exit_after_interrupt, forget_draft},
        memory::release_memory,
        nash::{ExtremePairs, extreme_pairs, trace_equilibrium},
        operator::Operator,
        poker::{PokerDeck, PokerHoldings, PokerLeaks, PokerOperator},
        programs::{PyQuotients, optimise},
        replay::{Chooser, NamedSet, Replay, Step},
        run::processors,
        sequence_form::{Space, SparseMatrix},
        showdown::{Settings, Showdown},
        solvers::{Regrets, settle_hands},
        tree::{FractionMatrix, Tree, TreeForm, TreeSet},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_init]
    fn init(_module: &pyo3::Bound<'_, pyo3::types::PyModule>) -> pyo3::PyResult<()> {
        crate::memory::size_arenas();
        Ok(())
    }
}
