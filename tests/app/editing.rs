use crate::driver::Driver;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};
use searchlab::analysis::HeuristicCheck;

use searchlab::i18n::Lang;
use searchlab::layout::state_index::StateIndex;
use searchlab::problems::graph::{EdgeId, Graph, GraphEdit, Position, VertexId};
use searchlab::problems::puzzle::{Board, Shape};
use searchlab::problems::{BuiltinHeuristic, ProblemKind};
use searchlab::scenario::{EXAMPLES, Preset, Scenario};
use searchlab::search::{Algorithm, Cost, Formula, Named, NodeId, OnClosed, Overrides, Textbook};
use searchlab::state::{Action, BoardSide, Edit, ExplorerAction, View};
use searchlab::task::Task;

#[test]
fn edit_restarts_the_run_and_undo_restores_it() {
    let mut driver = Driver::open_example("five-cities");
    driver.seek_end().apply_edit(Edit::Graph(GraphEdit::SetCost { edge: EdgeId(5), cost: Cost::ONE }));
    assert_eq!((driver.step(), driver.format_result().as_str()), (0, ""));
    assert!(driver.seek_end().format_result().starts_with("Solution, cost 5: A → B → E."));
    assert!(driver.dispatch(Action::Undo).seek_end().format_result().starts_with("Solution, cost 8"));
    assert!(driver.dispatch(Action::Redo).seek_end().format_result().starts_with("Solution, cost 5"));
}

#[test]
fn drag_is_one_undo_step_and_preserves_the_step() {
    let mut driver = Driver::open_example("romania");
    driver.apply_edit(Edit::Heuristic(BuiltinHeuristic::StraightLine)).seek_end();
    let before = driver.0.scenario().clone();
    for x in [100.0, 200.0, 300.0] {
        driver.dispatch(Action::Adjust(Edit::Graph(GraphEdit::MoveVertex {
            vertex: VertexId(0),
            to: Position { x, y: 0.0 },
        })));
        assert!(driver.format_result().starts_with("Solution, cost 418"));
    }
    assert_eq!(driver.dispatch(Action::EndAdjusting).dispatch(Action::Undo).0.scenario(), &before);
}

#[test]
fn edits_survive_an_invalid_file_an_example_and_a_problem_switch() {
    let mut driver = Driver::open_example("five-cities");
    let edited = driver.apply_edit(Edit::Graph(GraphEdit::DeleteVertex(VertexId(1)))).0.scenario().clone();
    driver.dispatch(Action::OpenFile { name: "week3.json".into(), text: Ok("{\n\"version\"：1}".into()) });
    let notice = driver.0.notice().unwrap().text(Lang::En);
    assert!(notice.starts_with("Could not open week3.json. Line 2, column 10"), "{notice}");
    assert_eq!(driver.0.scenario(), &edited);
    driver.dispatch(Action::SwitchProblem(ProblemKind::Puzzle)).dispatch(Action::SwitchProblem(ProblemKind::Graph));
    assert_eq!(driver.0.scenario(), &edited);
    assert_eq!(driver.dispatch(Action::OpenExample(EXAMPLES[0])).dispatch(Action::Undo).0.scenario(), &edited);
}

#[test]
fn h_table_is_stale_for_other_goals_and_restored_with_its_own() {
    let mut driver = Driver::open_example("romania");
    let goal = |vertex| Edit::Graph(GraphEdit::SetGoals(vec![VertexId(vertex)]));
    assert_eq!(driver.apply_edit(goal(2)).format_open(), "Arad 0");
    assert_eq!(driver.apply_edit(goal(1)).format_open(), "Arad 366");
    assert_eq!(driver.apply_edit(goal(2)).apply_edit(Edit::Graph(GraphEdit::AdoptHTable)).format_open(), "Arad 366");
}

#[test]
fn incomplete_graph_reports_what_is_missing() {
    let mut driver = Driver::open_example("romania");
    driver.apply_edit(Edit::ReplaceGraph(Graph::default()));
    assert!(driver.0.explorer().frame().is_none());
    assert!(driver.0.explorer().narration().text(Lang::En).starts_with("The graph has no start node."));
}

#[test]
fn find_all_lists_every_loop_free_path() {
    let mut driver = Driver::open_example("five-cities");
    assert_eq!(
        driver.apply_edit(Edit::AllSolutions(true)).seek_end().format_result(),
        "4 solutions. The lowest cost is 8."
    );
    assert_eq!(driver.apply_edit(Edit::AllSolutions(false)).0.scenario().rules, Overrides::default());
}

#[test]
fn weight_drag_stays_at_the_last_step_and_is_one_undo_step() {
    let mut driver = Driver::open_example("romania");
    let before = driver.seek_end().0.scenario().clone();
    for (weight, cost) in [(0, 418), (2, 450), (3, 450)] {
        driver.dispatch(Action::Adjust(Edit::Weight(Cost::from_integer(weight))));
        assert!(driver.format_result().starts_with(&format!("Solution, cost {cost}")));
    }
    assert_eq!(driver.dispatch(Action::EndAdjusting).dispatch(Action::Undo).0.scenario(), &before);
}

#[test]
fn preset_follows_the_textbook_and_clears_its_overrides() {
    for &textbook in Textbook::all() {
        let [mut uninformed, mut ordered] = ["romania"; 2].map(Driver::open_example);
        uninformed.apply_edit(Edit::Algorithm(Algorithm::Bfs)).apply_edit(Edit::Textbook(textbook)).seek_end();
        ordered.apply_edit(Edit::Preset(Preset::Bfs)).apply_edit(Edit::Textbook(textbook)).seek_end();
        assert_eq!(
            (ordered.format_closed(), ordered.format_open()),
            (uninformed.format_closed(), uninformed.format_open())
        );
        assert_eq!(ordered.apply_edit(Edit::Algorithm(Algorithm::Astar)).0.scenario().rules, Overrides::default());
    }
}

#[test]
fn inapplicable_heuristic_reports_an_error_and_can_be_changed() {
    for (heuristic, reason) in [(BuiltinHeuristic::Exact, "at most"), (BuiltinHeuristic::Nilsson, "3×3")] {
        let mut driver = Driver::open_example("lecture-ordered");
        driver.apply_edit(Edit::Heuristic(heuristic)).apply_edit(Edit::Resize(Shape::new(4, 4).unwrap()));
        assert!(driver.0.explorer().narration().text(Lang::En).contains(reason));
        assert_eq!(&Scenario::from_json(&driver.0.scenario().to_json()).unwrap(), driver.0.scenario());
        assert!(
            driver.apply_edit(Edit::Heuristic(BuiltinHeuristic::Manhattan)).seek_end().frame().solution().is_some()
        );
    }
}

fn generate_action(rng: &mut Pcg32, driver: &Driver) -> Action {
    let mut sample_below = |bound: usize| rng.next_u32() as usize % bound.max(1);
    fn pick_random<T: Named>(index: usize) -> T {
        T::all()[index % T::all().len()]
    }
    let (vertex_count, edge_count) =
        driver.0.explorer().graph().map_or((0, 0), |graph| (graph.vertices.len(), graph.edges.len()));
    let vertex = VertexId(sample_below(vertex_count) as u32);
    let other = VertexId(sample_below(vertex_count) as u32);
    let edge = EdgeId(sample_below(edge_count) as u32);
    let n = sample_below(1000);
    let problem = driver.0.scenario().problem.kind();
    let cost = Cost::from_integer(n as u32 % 9);
    let node = NodeId::new(sample_below(40));
    let graph_edits = [
        GraphEdit::AddVertex { position: Position { x: n as f64, y: 5.0 } },
        GraphEdit::DeleteVertex(vertex),
        GraphEdit::DeleteEdge(edge),
        GraphEdit::AddEdge { from: vertex, to: other, cost, is_directed: n % 2 == 0 },
        GraphEdit::SetH { vertex, h: cost },
        GraphEdit::ToggleStart(vertex),
        GraphEdit::ToggleGoal(vertex),
        GraphEdit::MoveVertex { vertex, to: Position { x: 0.0, y: n as f64 } },
    ];
    let edits = [
        Edit::Graph(graph_edits[sample_below(graph_edits.len())].clone()),
        Edit::Algorithm(pick_random::<Algorithm>(n)),
        Edit::Textbook(pick_random(n)),
        Edit::Heuristic(problem.heuristics()[n % problem.heuristics().len()]),
        Edit::Rules(Overrides {
            on_closed: Some(pick_random::<OnClosed>(n)),
            goal_test: Some(pick_random(n / 7)),
            ..Overrides::default()
        }),
        Edit::AllSolutions(n % 2 == 0),
        Edit::Resize(Shape::new(2 + n % 2, 2 + n / 2 % 3).unwrap()),
        Edit::Board(BoardSide::Start, Board::parse("123450", Shape::new(2, 3)).unwrap()),
        Edit::DepthBound(Some(n as u32 % 6)),
        Edit::Weight(cost),
        // Each problem knows only some of these names.
        Edit::HFormula(Formula::parse(["2P", "max(W, S)", "h + 1", "0.5 straight_line", "zero"][n % 5]).unwrap()),
        Edit::FFormula(Formula::parse(["g + 2h", "d + W", "-d", "g + straight_line"][n % 4]).unwrap()),
        Edit::Preset(pick_random::<Preset>(n / 3)),
    ];
    let actions = [
        Action::Edit(edits[sample_below(edits.len())].clone()),
        Action::OpenExample(EXAMPLES[n % EXAMPLES.len()]),
        Action::Undo,
        Action::Redo,
        ExplorerAction::Seek(n as u32 % 40).into(),
        ExplorerAction::SetStepUnit(pick_random(n)).into(),
        ExplorerAction::SetView(View::for_problem(problem)[n % View::for_problem(problem).len()]).into(),
        ExplorerAction::TogglePredict.into(),
        ExplorerAction::TogglePlay.into(),
        ExplorerAction::Activate(node).into(),
        Action::SetLang(pick_random(n)),
        ExplorerAction::StepBack.into(),
        ExplorerAction::StepForward.into(),
        ExplorerAction::Tick.into(),
        Action::SetTab(pick_random(n / 3)),
    ];
    actions[if n % 3 == 0 { 0 } else { sample_below(actions.len()) }].clone()
}

#[test]
fn random_actions_keep_the_run_equal_to_the_saved_scenario() {
    for seed in 0..12 {
        let mut rng = Pcg32::seed_from_u64(seed);
        let mut driver = Driver::open_example("reopen-descendants");
        for _ in 0..250 {
            driver.0.update(generate_action(&mut rng, &driver));
            if driver.0.explorer().is_searching() {
                driver.0.update(Action::Edit(Edit::MaxSelected(200)));
            }
            driver.0.run_to_completion();
            let scenario = driver.0.scenario();
            let saved = Scenario::from_json(&scenario.to_json()).unwrap();
            assert_eq!((saved.search_config(), &saved.problem), (scenario.search_config(), &scenario.problem));
            let totals = |run: &dyn searchlab::search::Timeline| (run.totals(), run.counts(run.step_count()));
            assert_eq!(
                driver.0.explorer().frame().map(|frame| totals(frame.run)),
                saved.run().ok().map(|run| totals(&*run))
            );
            if let (Some(_), Some(actual)) = (driver.0.explorer().graph(), driver.0.heuristics_state().report()) {
                let expected =
                    HeuristicCheck::new(&scenario.problem, driver.0.heuristics_state().checked_heuristic()).finish();
                assert_eq!(actual, expected.as_ref());
            }
            assert!(!driver.0.explorer().narration().text(driver.0.lang()).is_empty());
            assert_eq!(
                driver.0.explorer().graph_overlay(&mut StateIndex::default()).is_some(),
                driver.0.explorer().editable_graph().is_some()
            );
        }
    }
}
