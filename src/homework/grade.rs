//! The result of grading: the correctness of each part of an answer, a score, and the likely misconceptions.

use super::Misconception;
use crate::i18n::Message;
use crate::search::StateId;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Correctness {
    #[strum(serialize = "right")]
    Correct,
    /// Incorrect, but consistent with an earlier error that has already been penalized.
    #[strum(serialize = "carried")]
    FollowThrough,
    #[strum(serialize = "wrong")]
    Incorrect,
    Missing,
}

impl Correctness {
    pub fn earns_credit(self) -> bool {
        matches!(self, Correctness::Correct | Correctness::FollowThrough)
    }

    /// Returns the correctness of a field that contains `text`: `Missing` if it is blank, else as `is_correct` says.
    pub fn from_input(text: &str, is_correct: bool) -> Correctness {
        match (text.trim().is_empty(), is_correct) {
            (true, _) => Correctness::Missing,
            (false, true) => Correctness::Correct,
            (false, false) => Correctness::Incorrect,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GradedPart {
    /// The row of the answer or, for an expansion order, the index in the list.
    pub step: usize,
    pub correctness: Correctness,
    /// Describes the error without revealing the correct answer.
    pub note: Option<Message>,
    /// The state to highlight in the diagram.
    pub state: Option<StateId>,
}

impl GradedPart {
    pub fn new(step: usize, correctness: Correctness) -> GradedPart {
        GradedPart { step, correctness, note: None, state: None }
    }

    /// Attaches `note`, unless the part earns credit.
    pub fn with_note(self, note: Message) -> GradedPart {
        GradedPart { note: (!self.correctness.earns_credit()).then_some(note), ..self }
    }

    pub fn with_state(self, state: Option<StateId>) -> GradedPart {
        GradedPart { state, ..self }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Grade {
    pub parts: Vec<GradedPart>,
    pub earned: u32,
    pub possible: u32,
    /// The misconceptions that each reproduce exactly this answer.
    pub misconceptions: Vec<Misconception>,
}

impl Grade {
    /// Creates a grade in which each of `parts` has weight 1.
    pub fn from_parts(parts: impl IntoIterator<Item = GradedPart>) -> Grade {
        let mut grade = Grade::default();
        for part in parts {
            grade.add_part(part, 1);
        }
        grade
    }

    /// Grades the `selected` options against the `correct` ones.
    ///
    /// Each incorrect selection cancels a correct one, so selecting every option gains nothing.
    pub(super) fn from_selections(selected: &[bool], correct: &[bool]) -> Grade {
        let count_selected = |expected: bool| {
            selected
                .iter()
                .zip(correct)
                .filter(|&(&is_selected, &is_correct)| is_selected && is_correct == expected)
                .count() as u32
        };
        let correct_count = count_selected(true);
        let incorrect_count = count_selected(false);
        let earned = correct_count.saturating_sub(incorrect_count);
        let possible = correct.iter().filter(|&&is_correct| is_correct).count() as u32;
        let part = match (correct_count, incorrect_count) {
            (0, 0) => GradedPart::new(0, Correctness::Missing),
            _ if earned == possible => GradedPart::new(0, Correctness::Correct),
            (_, 0) => GradedPart::new(0, Correctness::Incorrect).with_note(Message::new("hw.note.more_ticks")),
            _ => GradedPart::new(0, Correctness::Incorrect).with_note(Message::new("hw.note.wrong_tick")),
        };
        Grade { parts: vec![part], earned, possible, misconceptions: Vec::new() }
    }

    pub fn add_part(&mut self, part: GradedPart, weight: u32) {
        self.earned += if part.correctness.earns_credit() { weight } else { 0 };
        self.possible += weight;
        self.parts.push(part);
    }

    pub fn is_perfect(&self) -> bool {
        self.possible > 0 && self.earned == self.possible
    }

    pub fn is_better_than(&self, other: &Grade) -> bool {
        self.earned * other.possible.max(1) > other.earned * self.possible.max(1)
    }

    pub fn first_incorrect_part(&self) -> Option<&GradedPart> {
        self.parts.iter().find(|part| !part.correctness.earns_credit())
    }

    /// Scales the grade to `max_points`, rounded to a hundredth. Only a fully correct answer gets `max_points`.
    pub fn to_points(&self, max_points: u32) -> Points {
        let rounded = (max_points * 100 * self.earned + self.possible / 2) / self.possible.max(1);
        Points(rounded.min((max_points * 100).saturating_sub(u32::from(!self.is_perfect()))))
    }
}

/// A score in hundredths of a point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Points(pub u32);

impl Points {
    pub fn from_integer(points: u32) -> Points {
        Points(points * 100)
    }

    /// Returns this score as a percentage of `total` points.
    pub fn percent_of(self, total: u32) -> Points {
        Points((self.0 * 100 + total / 2) / total.max(1))
    }
}

impl std::iter::Sum for Points {
    fn sum<I: Iterator<Item = Points>>(points: I) -> Points {
        Points(points.map(|points| points.0).sum())
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::search::Cost::from_millionths(u64::from(self.0) * 10_000).fmt(f)
    }
}
