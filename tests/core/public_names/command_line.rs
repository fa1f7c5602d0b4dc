//! The subcommands and their flags.

use super::run_command;

/// Asserts that `subcommand` has exactly the sorted, space-separated `expected` long flags.
#[track_caller]
fn assert_flags(subcommand: &str, expected: &str) {
    let help = run_command(&[subcommand, "--help"]);
    let option_lines = help.lines().filter(|line| line.trim_start().starts_with('-'));
    let mut flags: Vec<_> =
        option_lines.filter_map(|line| line.split(' ').find_map(|word| word.strip_prefix("--"))).collect();
    flags.sort_unstable();
    assert_eq!(flags.join(" "), expected);
}

#[test]
fn flags_are_unchanged() {
    assert_flags(
        "run",
        "direction encoding f goal h-file help heuristic max-selected merge-names merge-roads positions read-as \
         start strategy tables textbook",
    );
    assert_flags(
        "check",
        "direction encoding goal h-file help heuristic merge-names merge-roads positions read-as start",
    );
    assert_flags("convert", "direction encoding goal h-file help merge-names merge-roads positions read-as start to");
    assert_flags("grade", "earlier help replaced reworded");
}
