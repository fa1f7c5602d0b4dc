use super::*;
use crate::narration::test_fixtures;
use crate::narration::test_fixtures::Sample;
use crate::narration::tests::english;
use crate::search::{Algorithm, GoalTest, Overrides, Step, StopReason, Strategy};

fn procedure_of(sample: &Sample) -> Procedure {
    Procedure::new(sample.run.config(), sample.scenario.textbook)
}

/// The steps that each of the course's procedures has, whatever the rules.
fn course(textbook: Textbook, kind: Algorithm) -> Option<(usize, &'static [(Role, usize)])> {
    use Role::*;
    Some(match (textbook, kind) {
        (Textbook::Graphsearch, _) => (
            9,
            &[
                (EmptyClosed, 2),
                (OpenIsEmpty, 3),
                (Take, 4),
                (IsGoal, 5),
                (Expand, 6),
                (New, 7),
                (Propagate, 7),
                (Reorder, 8),
            ],
        ),
        (Textbook::Nilsson | Textbook::NilssonTree, kind) => match kind {
            Algorithm::Bfs => {
                (6, &[(OpenIsEmpty, 2), (Take, 3), (Expand, 4), (NoSuccessors, 4), (New, 5), (ChildIsGoal, 6)])
            }
            Algorithm::Dfs | Algorithm::LocalBest => {
                (6, &[(OpenIsEmpty, 2), (Take, 3), (AtBound, 4), (Expand, 5), (New, 5), (ChildIsGoal, 6)])
            }
            Algorithm::Ucs => {
                (7, &[(OpenIsEmpty, 2), (Take, 3), (IsGoal, 4), (Expand, 5), (NoSuccessors, 5), (New, 6)])
            }
            Algorithm::Greedy => {
                (8, &[(OpenIsEmpty, 2), (Take, 3), (IsGoal, 4), (NoSuccessors, 5), (Expand, 6), (New, 7), (Reorder, 7)])
            }
            _ => (7, &[(OpenIsEmpty, 2), (Choose, 3), (Close, 4), (IsGoal, 5), (Expand, 6), (New, 6), (Repeat, 7)]),
        },
        _ => return None,
    })
}

#[test]
fn steps_are_numbered_as_in_the_course() {
    for sample in test_fixtures::all() {
        let procedure = procedure_of(&sample);
        let numbers: Vec<_> = procedure.lines.iter().filter(|line| line.indent == 0).map(|line| &line.number).collect();
        assert!(numbers.iter().zip(1..).all(|(number, step)| **number == format!("{step}")));
        for line in &procedure.lines {
            assert!(english(&line.text).chars().count() <= 120, "{}", english(&line.text));
        }
        let Some((steps, roles)) = course(sample.scenario.textbook, sample.scenario.strategy.algorithm) else {
            continue;
        };
        assert_eq!(numbers.len(), steps);
        for &(role, step) in roles {
            let optional = matches!(role, Role::IsGoal | Role::ChildIsGoal | Role::AtBound | Role::Propagate);
            assert!(procedure.find(role).map_or(optional, |line| procedure.lines[line].step == step), "{role:?}");
        }
    }
}

#[test]
fn ordered_search_has_the_parts_of_step_6() {
    let procedure = Procedure::new(&SearchConfig::standard(Algorithm::Astar), Textbook::Nilsson);
    let numbers: Vec<&str> = procedure.lines.iter().map(|line| line.number.as_str()).collect();
    assert_eq!(numbers, ["1", "2", "3", "4", "5", "6", "6a", "6b", "6c", "6c i", "6c ii", "6c iii", "7"]);
    let romania = Sample::example("romania");
    assert_eq!(numbers[procedure.main_line(&*romania.run, Step(5))], "6c ii");
}

#[test]
fn the_goal_test_changes_both_lines_and_stages() {
    let under = |goal_test| {
        let overrides = Overrides { goal_test: Some(goal_test), ..Overrides::default() };
        let plan = SearchConfig::new(Strategy::new(Algorithm::Ucs), Textbook::Nilsson, &overrides, false).unwrap();
        let Procedure { lines, stages } = Procedure::new(&plan, Textbook::Nilsson);
        let lines: String = lines.iter().map(|line| english(&line.text)).collect();
        let stages: String = stages.iter().flat_map(|stage| &stage.texts).map(english).collect();
        [lines, stages].map(|text| {
            (
                text.contains("n is a goal") || text.contains("n a goal"),
                text.contains("any successor is a goal") || text.contains("successor a goal"),
            )
        })
    };
    assert_eq!(under(GoalTest::Selection), [(true, false); 2]);
    assert_eq!(under(GoalTest::AfterExpansion), [(false, true); 2]);
}

#[test]
fn line_steps_apply_each_effect_once_in_order() {
    for sample in test_fixtures::all() {
        let procedure = procedure_of(&sample);
        let run = &*sample.run;
        for step in sample.steps() {
            let line_steps = procedure.line_steps(&sample.narrator(), step);
            let mut done = (false, 0, 0);
            for line_step in &line_steps {
                english(&line_step.sentence);
                let (taken, successors, changes) = done;
                done = (line_step.taken, line_step.successors, line_step.changes);
                let next = [(true, successors, changes), (true, successors + 1, 0), (true, successors, changes + 1)];
                assert!(done == (taken, successors, changes) || next.contains(&done));
            }
            assert_eq!(done, (step != Step::START, run.successors(step).len(), run.changes_at(step).len()));
            let last = line_steps.last().unwrap();
            assert_eq!(last.ends, step == run.step_count() && run.is_complete());
            assert_eq!(
                last.ends && last.line == procedure.head(),
                last.ends && run.stop_reason() == Some(StopReason::OpenEmpty)
            );
            let main = procedure.main_line(run, step);
            assert!(line_steps.iter().any(|line_step| line_step.line == main), "{:?} {step:?}", sample.scenario);
        }
    }
}
