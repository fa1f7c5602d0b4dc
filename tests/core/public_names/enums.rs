//! The serialized names of enum variants.

use searchlab::comparison::CostMetric;
use searchlab::export::graph::GraphFormat;
use searchlab::homework::generate::HeuristicQuality;
use searchlab::homework::questions::QuestionKind;
use searchlab::homework::questions::count::CountKind;
use searchlab::homework::questions::counterexample::{CounterexampleGoal, EditableValues};
use searchlab::homework::questions::value::ValueKind;
use searchlab::homework::{Feedback, FileKind, TiePolicy};
use searchlab::i18n::Lang;
use searchlab::import::common::InputFormat;
use searchlab::import::{EdgeDirection, Encoding};
use searchlab::problems::algebra::Law;
use searchlab::problems::numeric_condition::ComparisonOperator;
use searchlab::problems::{BuiltinHeuristic, ProblemKind};
use searchlab::search::{
    Algorithm, Ancestors, GoalTest, Named, OnClosed, OnOpen, Outcome, SuccessorOrder, Textbook, Tie,
};
use searchlab::state::compare::ComparePart;
use searchlab::state::homework::Pane;
use searchlab::state::{Aside, PayloadKind, Permission, Region, StepUnit, Tab, Theme, UrlFlag, View};

/// Asserts that the variants of `T`, in order, have the space-separated `expected` names.
#[track_caller]
fn assert_names<T: Named>(expected: &str) {
    let actual: Vec<_> = T::all().iter().map(|variant| variant.name()).collect();
    assert_eq!(actual.join(" "), expected);
}

#[test]
fn public_enum_names_are_unchanged() {
    assert_names::<Algorithm>(
        "bfs dfs ucs greedy astar astar_fm ordered local_best manual backtracking iddfs ida_star \
         branch_and_bound hill_climbing beam bidirectional",
    );
    assert_names::<searchlab::trace::Verdict>("correct different_expansion wrong_result unfinished unverified");
    assert_names::<searchlab::trace::Misconception>(
        "order_as_path path_as_order other_count tie_order stopped_at_generation late_goal_test no_update \
         not_reopened reopened kept_twins successor_order off_by_one counted_blank only_h only_g added_g last_arc \
         newest_children other_heuristic arcs_out_only marked_on_generation no_visited_set stack_for_queue \
         queue_for_stack accumulated_h unsorted_open highest_first ignored_costs parent_h start_not_marked \
         start_not_tested expanded_goal expanded_skipped overwritten_parent parent_not_updated reversed_path \
         missing_goal",
    );
    assert_names::<Ancestors>("keep drop");
    assert_names::<Aside>("steps flowchart tables theory");
    assert_names::<BuiltinHeuristic>(
        "zero exact misplaced misplaced_with_blank manhattan linear_conflict nilsson table straight_line \
         octile cheapest_edge spanning_tree people_left queens_left unmatched problem",
    );
    assert_names::<ComparePart>("side_by_side survey experiment");
    assert_names::<ComparisonOperator>("equal at_most at_least below above");
    assert_names::<CostMetric>("generated successors");
    assert_names::<CountKind>("expanded selected generated");
    assert_names::<CounterexampleGoal>("inconsistent greedy_misses astar_misses expands_fewer");
    assert_names::<EdgeDirection>("as_written two_way one_way");
    assert_names::<EditableValues>("h costs");
    assert_names::<Encoding>("utf8 gbk big5 sjis korean latin1 cp1250 cp1251 unicode");
    assert_names::<Feedback>("full check after none");
    assert_names::<GoalTest>("selection generation after_expansion");
    assert_names::<GraphFormat>("edge_list csv dot python");
    assert_names::<HeuristicQuality>("consistent inconsistent inadmissible mixed");
    assert_names::<InputFormat>(
        "roads neighbours matrix h positions dictionary dot aispace tsplib moving_ai h_matrix maze board graphml \
         mermaid prolog cs188",
    );
    assert_names::<Lang>("en zh");
    assert_names::<Law>("distributive associative commutative cancellation extension");
    assert_names::<OnClosed>("ignore skip drop reopen redirect");
    assert_names::<OnOpen>("keep_both drop add_if_better replace");
    assert_names::<Pane>("practise answer set mark");
    assert_names::<Permission>("problem strategy rules");
    assert_names::<ProblemKind>(
        "puzzle graph conditional_puzzle family salesman monkey missionaries queens algebra jugs maze python",
    );
    assert_names::<QuestionKind>("order lists tree path count value solvable audit range strategies build choice");
    assert_names::<Region>("lists procedure setup views sentence controls");
    assert_names::<StepUnit>("line node layer");
    assert_names::<SuccessorOrder>("listed reversed by_name");
    assert_names::<Tab>("explore compare heuristics code homework");
    assert_names::<searchlab::state::code::CodePane>("search heuristic problem trace");
    assert_names::<Textbook>("nilsson nilsson_tree graphsearch cost_tree aima3 aima4 cs188 mit6034 poole");
    assert_names::<Theme>("system light dark");
    assert_names::<Tie>("goal name low_g high_g oldest newest");
    assert_names::<TiePolicy>("ruled open");
    assert_names::<UrlFlag>("autoplay predict dropped whole_run notes trees");
    assert_names::<ValueKind>("h f");
    assert_names::<View>("map tree both graph space table solution");
    assert_names::<Outcome>("found limit cutoff exhausted invalid_path");
    assert_names::<FileKind>("assignment hand-in");
    assert_names::<PayloadKind>("s homework");
}
