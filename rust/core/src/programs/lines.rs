//! Sparse vectors, and matrices that are lists of them.

use std::ops::AddAssign;

/// The entries of a row or a column that are not zero, each with its place, in ascending order.
pub type Line<T> = Vec<(u32, T)>;

/// The columns of a matrix that is given by its rows, or the other way round.
pub(crate) fn transposed<T: Clone>(lines: &[Line<T>], across: usize) -> Vec<Line<T>> {
    let mut lengths = vec![0; across];
    lines.iter().flatten().for_each(|(at, _)| lengths[*at as usize] += 1);
    let mut crossing: Vec<Line<T>> = lengths.into_iter().map(Vec::with_capacity).collect();
    for (index, line) in (0..).zip(lines) {
        line.iter().for_each(|(at, entry)| crossing[*at as usize].push((index, entry.clone())));
    }
    crossing
}

/// The line that has the sum of the terms at each place. The terms may come in any order.
pub(crate) fn combined<T>(mut terms: Vec<(u32, T)>) -> Line<T>
where
    T: Default + PartialEq + for<'a> AddAssign<&'a T>,
{
    terms.sort_by_key(|term| term.0);
    terms.dedup_by(|later, earlier| {
        let same_place = later.0 == earlier.0;
        if same_place {
            earlier.1 += &later.1;
        }
        same_place
    });
    terms.retain(|term| term.1 != T::default());
    terms
}
