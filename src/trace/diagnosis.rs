//! Finds the misconceptions and the other textbooks that reproduce a trace which differs from its reference.

use super::matcher::{ClaimedEnding, IndexedTrace, MatchPurpose, MatchResult, TraceMatcher};
use super::program_variants::list_program_variants;
use super::{Misconception, SearchVariant, TiePolicy};
use crate::search::{Named, SuccessorOrder, Textbook};
use crate::task::Task;
use std::collections::VecDeque;
use std::rc::Rc;

/// The textbooks whose graph searches most programs resemble, in the order in which they are tried.
const COMMON_TEXTBOOKS: [Textbook; 3] = [Textbook::Cs188, Textbook::Aima4, Textbook::Aima3];

/// The length up to which a trace is also tried against the misconceptions under [`COMMON_TEXTBOOKS`].
const MAX_EXTENDED_DIAGNOSIS_LENGTH: usize = 10_000;

#[derive(Clone, PartialEq, Eq)]
enum Hypothesis {
    Mistake(Misconception),
    /// The trace is correct under these textbooks, whose rules are equivalent.
    Textbooks(Vec<Textbook>),
    MistakeUnderTextbook(Misconception, Textbook),
}

/// A hypothesis, which holds if `variant` can produce the trace with `ending`.
struct Trial {
    hypothesis: Hypothesis,
    variant: SearchVariant,
    ending: ClaimedEnding,
}

#[derive(Clone, Debug, Default)]
pub struct Findings {
    /// Most likely first.
    pub mistakes: Vec<Misconception>,
    pub textbooks: Vec<Textbook>,
    /// A textbook and a mistake that reproduce the trace together. Only sought if neither does alone.
    pub textbook_mistake: Option<(Textbook, Misconception)>,
    /// The variant of the first hypothesis that held.
    pub variant: Option<SearchVariant>,
}

pub struct Diagnosis {
    trace: Rc<IndexedTrace>,
    trials: VecDeque<Trial>,
    active: Option<(Trial, TraceMatcher)>,
    findings: Findings,
}

impl Diagnosis {
    /// Returns a diagnosis of `trace` with no hypothesis yet.
    pub fn new(trace: Rc<IndexedTrace>) -> Diagnosis {
        Diagnosis { trace, trials: VecDeque::new(), active: None, findings: Findings::default() }
    }

    /// Records `misconception`, which needs no simulation.
    pub fn add_mistake(&mut self, misconception: Misconception) {
        self.findings.mistakes.push(misconception);
    }

    /// Adds the hypothesis that `reference` found the path of `repaired_ending`, and `misconception` then altered it.
    pub fn add_path_trial(
        &mut self,
        reference: &SearchVariant,
        misconception: Misconception,
        repaired_ending: ClaimedEnding,
    ) {
        let hypothesis = Hypothesis::Mistake(misconception);
        self.trials.push_back(Trial { hypothesis, variant: reference.clone(), ending: repaired_ending });
    }

    /// Adds each change of `reference` by one misconception or to another textbook, for a trace that has `ending`.
    pub fn add_search_trials(&mut self, reference: &SearchVariant, ending: &ClaimedEnding) {
        self.add_mistake_trials(reference, ending, Hypothesis::Mistake);
        let groups = group_other_textbooks(reference);
        // No textbook returns an invalid path.
        for (textbooks, variant) in groups.iter().filter(|_| *ending != ClaimedEnding::InvalidPath).cloned() {
            let hypothesis = Hypothesis::Textbooks(textbooks);
            self.trials.push_back(Trial { hypothesis, variant, ending: ending.clone() });
        }
        if self.trace.expansions.len() > MAX_EXTENDED_DIAGNOSIS_LENGTH {
            return;
        }
        for textbook in COMMON_TEXTBOOKS {
            if let Some((_, variant)) = groups.iter().find(|(textbooks, _)| textbooks.contains(&textbook)) {
                self.add_mistake_trials(variant, ending, |mistake| Hypothesis::MistakeUnderTextbook(mistake, textbook));
            }
        }
    }

    fn add_mistake_trials(
        &mut self,
        base: &SearchVariant,
        ending: &ClaimedEnding,
        create_hypothesis: impl Fn(Misconception) -> Hypothesis,
    ) {
        for &misconception in Misconception::IN_PROGRAMS {
            for variant in list_program_variants(base, misconception) {
                let hypothesis = create_hypothesis(misconception);
                self.trials.push_back(Trial { hypothesis, variant, ending: ending.clone() });
            }
        }
    }

    /// Returns `true` if the findings so far leave nothing for `hypothesis` to add.
    fn is_redundant(&self, hypothesis: &Hypothesis) -> bool {
        let Findings { mistakes, variant, .. } = &self.findings;
        match hypothesis {
            Hypothesis::Mistake(misconception) => mistakes
                .iter()
                .any(|found| found == misconception || Some(*found) == misconception.programmer_synonym()),
            Hypothesis::Textbooks(_) => false,
            Hypothesis::MistakeUnderTextbook(..) => variant.is_some() || !mistakes.is_empty(),
        }
    }

    pub fn into_findings(self) -> Findings {
        let Findings { mistakes, textbooks, .. } = &self.findings;
        Findings {
            mistakes: Misconception::IN_PROGRAMS.iter().copied().filter(|item| mistakes.contains(item)).collect(),
            textbooks: Textbook::all().iter().copied().filter(|item| textbooks.contains(item)).collect(),
            ..self.findings
        }
    }
}

/// Returns the textbooks whose rules differ from those of `reference`, grouped by their rules, each with its variant.
fn group_other_textbooks(reference: &SearchVariant) -> Vec<(Vec<Textbook>, SearchVariant)> {
    let resolve_config = |variant: &SearchVariant| {
        let mut config = variant.scenario.search_config().ok()?;
        if variant.tie_policy == TiePolicy::Any {
            config.rules.ties.clear();
            config.rules.successor_order = SuccessorOrder::Listed;
        }
        Some(config)
    };
    let mut groups: Vec<(Vec<Textbook>, SearchVariant)> = Vec::new();
    for &textbook in Textbook::all() {
        let mut variant = reference.clone();
        variant.scenario.textbook = textbook;
        let config = resolve_config(&variant);
        match groups.iter_mut().find(|(_, other)| resolve_config(other) == config) {
            Some((textbooks, _)) => textbooks.push(textbook),
            None if config != resolve_config(reference) => groups.push((vec![textbook], variant)),
            None => {}
        }
    }
    groups
}

impl Task for Diagnosis {
    fn has_work(&self) -> bool {
        self.active.is_some() || !self.trials.is_empty()
    }

    fn advance(&mut self) {
        let Some((trial, mut matcher)) = self.active.take() else {
            self.active = self.trials.pop_front().filter(|trial| !self.is_redundant(&trial.hypothesis)).map(|trial| {
                let trace = Rc::clone(&self.trace);
                let matcher = TraceMatcher::new(trace, &trial.variant, trial.ending.clone(), MatchPurpose::Diagnosis);
                (trial, matcher)
            });
            return;
        };
        if matcher.has_work() {
            matcher.advance();
            self.active = Some((trial, matcher));
        } else if *matcher.result() == MatchResult::Match {
            match trial.hypothesis {
                Hypothesis::Mistake(misconception) => self.findings.mistakes.push(misconception),
                Hypothesis::Textbooks(textbooks) => self.findings.textbooks.extend(textbooks),
                Hypothesis::MistakeUnderTextbook(misconception, textbook) => {
                    self.findings.textbook_mistake = Some((textbook, misconception));
                }
            }
            self.findings.variant.get_or_insert(trial.variant);
        }
    }
}
