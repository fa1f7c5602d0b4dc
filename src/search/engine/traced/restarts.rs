//! Recognizes the trace of an iterative deepening search, whatever its reference is.

use crate::search::StateId;

fn is_proper_subsequence(shorter: &[StateId], longer: &[StateId]) -> bool {
    let mut remaining = longer.iter();
    shorter.len() < longer.len() && shorter.iter().all(|state| remaining.any(|other| other == state))
}

/// Returns `true` if `expansions` returns to its first state, and each part that begins there repeats the previous part
/// with more states. A search that merely lacks a visited set also returns there, but not in that pattern.
///
/// Of three or more parts, the last is not compared, since a solution may have ended it early.
pub fn has_growing_iterations(expansions: &[StateId]) -> bool {
    let iterations: Vec<&[StateId]> = expansions.chunk_by(|_, &next| next != expansions[0]).collect();
    let compared = &iterations[..iterations.len() - usize::from(iterations.len() > 2)];
    compared.len() > 1 && compared.array_windows().all(|[earlier, later]| is_proper_subsequence(earlier, later))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn growing_iterations_are_distinguished_from_cycles() {
        let is_iterative =
            |text: &str| has_growing_iterations(&text.bytes().map(|letter| StateId(letter.into())).collect::<Vec<_>>());
        assert_eq!(["AABC", "AABCABDECF", "AABCABDECFAB"].map(is_iterative), [true; 3]);
        assert_eq!(["", "ABC", "ABABAB", "ABCADE", "AAAA"].map(is_iterative), [false; 5]);
    }
}
