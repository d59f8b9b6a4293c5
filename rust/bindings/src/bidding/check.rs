//! What the checker finds, as records for Python.

use blockgames_core::bidding::{self as core, Vulnerability};
use pyo3::prelude::*;

use super::numbers;

#[pyclass(frozen, get_all, module = "blockgames._native")]
#[derive(Clone)]
pub struct Finding {
    kind: &'static str,
    subject: Option<usize>,
    rival: Option<usize>,
    calls: Vec<u8>,
    vulnerability: Vulnerability,
    count: u64,
    hand: Option<u64>,
    deal: Option<[u64; 4]>,
}

impl From<core::Finding> for Finding {
    fn from(finding: core::Finding) -> Self {
        Self {
            kind: finding.kind.into(),
            subject: finding.subject,
            rival: finding.rival,
            calls: numbers(&finding.calls),
            vulnerability: finding.vulnerability,
            count: finding.count,
            hand: finding.hand.map(|hand| hand.0),
            deal: finding.deal.map(|deal| deal.map(|hand| hand.0)),
        }
    }
}

#[pyclass(frozen, get_all, module = "blockgames._native")]
#[derive(Clone)]
pub struct RowError {
    row: usize,
    message: String,
}

impl From<core::RowError> for RowError {
    fn from(core::RowError { row, error }: core::RowError) -> Self {
        Self { row, message: error.to_string() }
    }
}

#[pyclass(frozen, get_all, module = "blockgames._native")]
pub struct CheckReport {
    findings: Vec<Finding>,
    errors: Vec<RowError>,
    auctions: usize,
    cut_short: usize,
    is_tried: Vec<bool>,
}

impl From<core::Report> for CheckReport {
    fn from(
        core::Report { findings, errors, auctions, is_tried, cut_short }: core::Report,
    ) -> Self {
        let findings = findings.into_iter().map(Finding::from).collect();
        let errors = errors.into_iter().map(RowError::from).collect();
        Self { findings, errors, auctions, cut_short, is_tried }
    }
}
