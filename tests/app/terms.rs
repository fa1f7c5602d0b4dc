//! The page states completeness, optimality, dominance and the meaning of h in the textbooks' terms.

use crate::driver::Driver;
use searchlab::analysis::{HeuristicCheck, guarantee_messages, heuristic_messages};
use searchlab::i18n::{Lang, Locale, Message, Vocabulary};
use searchlab::problems::{BuiltinHeuristic, Heuristic};
use searchlab::scenario::Example;
use searchlab::search::{Algorithm, Formula, Textbook};
use searchlab::state::{Edit, ExplorerAction};

fn format_narration(example: &str, step: u32, lang: Lang) -> String {
    Driver::open_example(example).dispatch(ExplorerAction::Seek(step)).0.explorer().narration().text(lang)
}

#[test]
fn the_first_sentence_states_the_task() {
    assert_eq!(
        format_narration("lecture-ordered", 0, Lang::En),
        "Slide tiles to reach the goal. A* starts from this board: 0 moves made + 4 tiles misplaced gives f = 4. \
         Press Play."
    );
    assert_eq!(
        format_narration("lecture-ordered", 0, Lang::Zh),
        "目标：把初始棋局变成目标棋局。已走 0 步，错放 4 个棋子，f = 4。点“播放”开始。"
    );
}

#[test]
fn narration_says_what_h_counts() {
    for (example, step, expected) in [
        ("lecture-ordered", 6, "node 6, which had the lowest f: 4 moves so far + 1 misplaced tile = 5."),
        ("romania", 3, "Rimnicu, which had the lowest f: 220 so far + 193 estimated = 413."),
    ] {
        let narration = format_narration(example, step, Lang::En);
        assert!(narration.contains(expected), "{narration}");
    }
}

#[test]
fn guarantees_are_summarized() {
    use {Algorithm::*, Textbook::*};
    for (example, textbook, algorithm, expected) in [
        ("romania", Nilsson, Astar, "Complete and optimal"),
        ("romania", Nilsson, Ucs, "Complete and optimal"),
        ("romania", Nilsson, IdaStar, "Complete and optimal"),
        ("romania", Nilsson, Bidirectional, "Complete and optimal"),
        ("lecture-ordered", Nilsson, Bfs, "Complete and optimal"),
        ("romania", Nilsson, Bfs, "Complete, not optimal"),
        ("romania", Nilsson, Iddfs, "Complete, not optimal"),
        ("overestimate", Nilsson, Astar, "Complete, not optimal"),
        ("romania", Nilsson, BranchAndBound, "Complete on finite graphs, optimal"),
        ("romania", Aima3, Dfs, "Complete on finite graphs, not optimal"),
        ("romania", Aima3, Greedy, "Complete on finite graphs, not optimal"),
        ("romania", Poole, Dfs, "Not complete, not optimal"),
        ("romania", Nilsson, HillClimbing, "Not complete, not optimal"),
        ("romania", Mit6034, HillClimbing, "Complete on finite graphs, not optimal"),
        ("romania", Nilsson, Beam, "Not complete, not optimal"),
        ("lecture-dfs-5", Nilsson, Dfs, "Not complete, not optimal"),
    ] {
        let mut driver = Driver::open_example(example);
        driver.apply_edit(Edit::Textbook(textbook)).apply_edit(Edit::Algorithm(algorithm));
        let summary = guarantee_messages::summarize_guarantee(driver.0.explorer().guarantee().unwrap());
        assert_eq!(summary.text(Lang::En), expected, "{example} {textbook:?} {algorithm:?}");
    }
}

#[test]
fn only_an_admissible_heuristic_dominates() {
    let scenario = Example::find("romania").unwrap().load_scenario().unwrap();
    let describe = |first: Heuristic, second: Heuristic| {
        let report = HeuristicCheck::new(&scenario.problem, first).compare(second).finish().unwrap();
        let dominance = report.dominance.unwrap();
        let message = heuristic_messages::describe_dominance(&dominance, ["h₁", "h₂"].map(Message::verbatim));
        message.text(Locale { lang: Lang::En, vocabulary: Vocabulary::Aima4 })
    };
    let table = || Heuristic::from(BuiltinHeuristic::Table);
    let doubled = || Heuristic::Formula(Formula::parse("2 * table").unwrap());
    assert!(describe(table(), BuiltinHeuristic::Zero.into()).starts_with("h₁ strictly dominates h₂"));
    assert!(describe(doubled(), table()).starts_with("h₁ is never lower than h₂, but it is not admissible"));
    assert!(describe(table(), doubled()).starts_with("h₂ is never lower than h₁, but it is not admissible"));
}

#[test]
fn theory_names_the_other_heuristic() {
    let mut driver = Driver::navigate("example=romania&aside=theory");
    let results = driver.seek_end().0.explorer().theorem_results().unwrap().to_vec();
    for result in &results[4..] {
        assert!(result.explanation.text(Lang::En).contains("with h = 0"), "{result:?}");
    }
}
