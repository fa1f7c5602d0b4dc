use super::successors::OutcomeCategory;
use super::{test_fixtures, *};
use crate::search::{Frame, FrameData, Progress, Status};

/// Renders a message in both languages, which fails on a missing key or argument, and gives the English.
pub fn english(message: &Message) -> String {
    let [english, chinese] = [Lang::En, Lang::Zh].map(|lang| message.text(lang));
    assert!(!chinese.is_ascii() && !english.is_empty(), "{english} / {chinese}");
    assert!(!english.contains("  ") && !chinese.contains("  "), "{english} / {chinese}");
    english
}

#[test]
fn step_descriptions_fit_length_limit() {
    let mut met = Vec::new();
    for sample in test_fixtures::all() {
        for step in sample.steps() {
            let description = english(&sample.narrator().describe_step(step));
            assert!(description.chars().count() <= MAX_SENTENCE_LENGTH, "{description}");
            met.extend(sample.narrator().classify_successors(step).iter().map(|case| case.category));
        }
    }
    met.sort();
    met.dedup();
    assert_eq!(met, OutcomeCategory::VARIANTS);
}

#[test]
fn tie_is_reported_only_when_present() {
    for sample in test_fixtures::all() {
        let run = &*sample.run;
        let kind = sample.scenario.strategy.algorithm;
        let mut f_m = Cost::ZERO;
        for step in sample.steps().skip(1) {
            let chosen = run.node(run.step_record(step).unwrap().node, step.previous());
            let rank = |node: &Node| match kind {
                Algorithm::AstarFm if node.key < f_m => (0, node.g),
                Algorithm::LocalBest => (node.depth, node.key),
                _ => (1, node.key),
            };
            let others = run.open_rows(step.previous(), 0..usize::MAX).into_iter().filter(|&id| id != chosen.id);
            let mut tied = false;
            for other in others {
                let ties = kind != Algorithm::Manual && rank(&run.node(other, step.previous())) == rank(&chosen);
                let description = english(&sample.narrator().explain_wrong_guess(other, step));
                assert_eq!(description.contains(" tie"), ties, "{description}");
                tied |= ties;
            }
            let description = english(&sample.narrator().explain_selection(chosen.id, step));
            assert_eq!(
                description.contains("tied"),
                tied && !description.contains("front of the queue"),
                "{description}"
            );
            let is_below = kind == Algorithm::AstarFm && chosen.key < f_m;
            assert_eq!(description.contains(&format!("below fₘ = {f_m}")), is_below, "{description}");
            f_m = f_m.max(chosen.key);
        }
    }
}

#[test]
fn history_grows_and_reports_removal_from_open() {
    for sample in test_fixtures::all() {
        let narrator = sample.narrator();
        let last = sample.run.step_count();
        for id in (0..sample.run.counts(last).nodes as usize).map(NodeId::new) {
            let full_history = narrator.describe_history(id, last);
            let life = sample.run.open_interval(id);
            assert_eq!(full_history[0].0, life.generated_at);
            let description: Vec<String> = full_history.iter().map(|(_, event)| english(event)).collect();
            let leaves = |text: &String| ["Moved", "Replaced", "Popped"].iter().any(|word| text.starts_with(word));
            assert_eq!(
                description.iter().any(leaves),
                sample.run.node(id, last).status != Status::Open,
                "{description:?}"
            );
            let at_birth = narrator.describe_history(id, life.generated_at);
            assert_eq!(at_birth.len(), full_history.iter().filter(|(step, _)| *step == life.generated_at).count());
        }
    }
}

#[test]
fn specialized_algorithms_have_complete_narration() {
    for sample in test_fixtures::others() {
        let narrator = sample.narrator();
        let run = &*sample.run;
        let procedure = Procedure::new(run.config(), sample.scenario.textbook);
        assert!(procedure.lines.iter().all(|line| english(&line.text).chars().count() <= 120));
        for step in sample.steps() {
            let description = english(&narrator.describe_step(step));
            assert!(description.chars().count() <= MAX_SENTENCE_LENGTH, "{description}");
            let tells_of_pruning = ["prune", "minimum", "plateau"].iter().any(|word| description.contains(word));
            assert!(tells_of_pruning || run.counts(step).pruned == run.counts(step.previous()).pruned, "{description}");
            narrator.describe_headline(step).iter().for_each(|headline| drop(english(headline)));
            let line_steps = procedure.line_steps(&narrator, step);
            assert_eq!(line_steps.last().unwrap().ends, step == run.step_count() && run.is_complete(), "{description}");
            assert!(
                line_steps.iter().any(|line_step| line_step.line == procedure.main_line(run, step)),
                "{description}"
            );
            for LineStep { cleared, taken, successors, changes, sentence, .. } in line_steps {
                english(&sentence);
                let moment = FrameData::new(
                    run,
                    step,
                    Some(Progress { has_discarded_nodes: cleared, has_removed_node: taken, successors, changes }),
                );
                let frame = Frame { run, data: &moment };
                assert_eq!(frame.open_rows(0..usize::MAX).len(), frame.counts().open as usize, "{description}");
            }
            for guess in run.open_rows(step.previous(), 0..usize::MAX).into_iter().filter(|_| step > Step::START) {
                let is_right = english(&narrator.explain_wrong_guess(guess, step)).starts_with("That node is next");
                assert_eq!(is_right, run.step_record(step).unwrap().node == guess);
            }
        }
        for id in (0..run.counts(run.step_count()).nodes as usize).map(NodeId::new) {
            let history = narrator.describe_history(id, run.step_count());
            assert_eq!(
                history.iter().map(|(_, event)| english(event)).collect::<Vec<_>>().len(),
                1 + run.open_interval(id).removed_at.iter().count()
            );
        }
    }
}
