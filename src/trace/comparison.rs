//! The result of comparing a trace with its reference algorithm.

use super::difference::Difference;
use super::{Misconception, SearchVariant};
use crate::i18n::Message;
use crate::scenario::json_writer::ExactCost;
use crate::search::{Cost, Named, StateId, Textbook, Timeline};
use serde::ser::{Serialize, SerializeMap, Serializer};

/// The maximum number of mistakes that are described. Many can reproduce a very short trace.
const MAX_DESCRIBED_MISTAKES: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
pub enum Verdict {
    /// The reference could have made every expansion, and ended in the same way.
    #[strum(serialize = "correct")]
    Correct,
    /// The trace has a first difference.
    #[strum(serialize = "different_expansion")]
    DifferentExpansion,
    /// The expansions are correct, but not what the search returned.
    #[strum(serialize = "wrong_result")]
    WrongResult,
    /// An error or a limit ended the search, which had no difference until then.
    #[strum(serialize = "unfinished")]
    Unfinished,
    /// No difference is proven, but the trace is too large or too ambiguous to be verified.
    #[strum(serialize = "unverified")]
    Unverified,
}

/// The path that the reference finds under the scenario's own tie-breaking.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReferenceSolution {
    pub path: Vec<StateId>,
    pub cost: Cost,
}

impl ReferenceSolution {
    /// Returns the first solution of `run`, or `None` unless it has terminated with one.
    pub(super) fn from_run(run: &dyn Timeline) -> Option<ReferenceSolution> {
        let goal = *run.solutions().first().filter(|_| run.is_complete())?;
        let path = run.path(goal, run.step_count()).into_iter().map(|id| run.state(id)).collect();
        Some(ReferenceSolution { path, cost: run.path_info(goal, run.step_count()).g })
    }
}

#[derive(Clone, Debug)]
pub struct TraceComparison {
    pub verdict: Verdict,
    /// The one-based number of the first expansion that the reference could not have made, or that is missing.
    pub first_difference: Option<u32>,
    /// The details of `first_difference`.
    pub difference: Option<Difference>,
    /// Each reproduces the whole trace when it is applied to the reference. Most likely first.
    pub likely_mistakes: Vec<Misconception>,
    /// The other textbooks under which a trace that does not pass is correct.
    pub matching_textbooks: Vec<Textbook>,
    /// Another textbook and a mistake that reproduce the trace together, if neither does alone.
    pub textbook_mistake: Option<(Textbook, Misconception)>,
    /// A search that reproduces the expansions: the reference if the trace passes.
    pub reproducing_variant: Option<SearchVariant>,
    /// `None` unless the search returned a path.
    pub is_path_valid: Option<bool>,
    /// The cost of the returned path, if that is valid.
    pub returned_cost: Option<Cost>,
    /// `None` if the reference finds no solution, or reaches a limit.
    pub reference_solution: Option<ReferenceSolution>,
    /// Such as "First difference: after step 4".
    pub headline: Message,
    /// What the search did, and what the reference does instead and why.
    pub explanation: Message,
    /// The names of the states in `difference`, for serialization.
    pub(super) found_name: Option<String>,
    pub(super) expected_names: Vec<String>,
}

impl TraceComparison {
    pub fn passes(&self) -> bool {
        self.verdict == Verdict::Correct
    }

    /// Returns a paragraph for each of the most likely mistakes, with its fix. The first is "Likely mistake: …".
    pub fn describe_mistakes(&self) -> Vec<Message> {
        let combination = self.textbook_mistake.map(|(textbook, mistake)| {
            let sentence = Message::new("trace.textbook_mistake")
                .with_message("textbook", Message::from_variant("textbook", textbook))
                .with_message("mistake", mistake.describe_cause());
            append_fix(sentence, mistake)
        });
        describe_mistakes(&self.likely_mistakes).chain(combination).collect()
    }
}

fn append_fix(sentence: Message, mistake: Misconception) -> Message {
    Message::joined(vec![sentence, mistake.describe_fix()], "join.sentences")
}

/// Returns a paragraph for each of the first few `mistakes`, with its fix.
pub fn describe_mistakes(mistakes: &[Misconception]) -> impl Iterator<Item = Message> {
    mistakes.iter().take(MAX_DESCRIBED_MISTAKES).enumerate().map(|(index, &mistake)| {
        let alternative = Message::new("trace.alternative_mistake").with_message("mistake", mistake.describe_cause());
        append_fix(if index == 0 { mistake.describe() } else { alternative }, mistake)
    })
}

/// Returns the sentence that a search is correct under `textbooks`, or `None` if that is empty.
pub fn describe_matching_textbooks(textbooks: &[Textbook]) -> Option<Message> {
    let names = textbooks.iter().map(|&textbook| Message::from_variant("textbook", textbook));
    let message = Message::new("trace.matching_textbooks").count(textbooks.len());
    (!textbooks.is_empty()).then(|| message.with_all("textbooks", names.collect(), "trace.separator"))
}

fn list_names<T: Named>(values: &[T]) -> Vec<&'static str> {
    values.iter().map(|value| value.name()).collect()
}

/// The `comparison` object of a report.
impl Serialize for TraceComparison {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("first_difference", &self.first_difference)?;
        map.serialize_entry("likely_mistakes", &list_names(&self.likely_mistakes))?;
        map.serialize_entry("verdict", self.verdict.name())?;
        map.serialize_entry("found", &self.found_name)?;
        map.serialize_entry("expected", &self.expected_names)?;
        map.serialize_entry("path_valid", &self.is_path_valid)?;
        let expected_cost = self.reference_solution.as_ref().map(|solution| ExactCost(solution.cost));
        map.serialize_entry("expected_cost", &expected_cost)?;
        map.serialize_entry("matching_textbooks", &list_names(&self.matching_textbooks))?;
        map.serialize_entry("explanation", &self.explanation.text(crate::i18n::Lang::En))?;
        map.end()
    }
}
