//! An assignment as the instructor defines it.

use super::TiePolicy;
use super::generate::Generator;
use super::questions::QuestionType;
use crate::homework::QuestionError;
use crate::i18n::Lang;
use crate::scenario::{CodeDrafts, Scenario};

pub const MAX_QUESTIONS: usize = 40;
/// The maximum points of one question.
pub const MAX_POINTS: u32 = 100;
/// The maximum length of a title, a note or an option, in characters.
pub const MAX_TEXT_LENGTH: usize = 4000;

/// Text written by the instructor, in one language or both.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LocalizedText {
    pub en: String,
    pub zh: String,
}

impl LocalizedText {
    /// Returns the text in `lang`, or the text in the other language if that is empty.
    pub fn get(&self, lang: Lang) -> &str {
        if self.get_exact(lang).is_empty() { self.get_exact(lang.other()) } else { self.get_exact(lang) }
    }

    pub fn get_exact(&self, lang: Lang) -> &str {
        match lang {
            Lang::En => &self.en,
            Lang::Zh => &self.zh,
        }
    }

    pub fn set(&mut self, lang: Lang, text: &str) {
        let text = text.trim().chars().take(MAX_TEXT_LENGTH).collect();
        match lang {
            Lang::En => self.en = text,
            Lang::Zh => self.zh = text,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.en.is_empty() && self.zh.is_empty()
    }
}

/// Which feedback a student receives, and when.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
pub enum Feedback {
    /// Grades, hints and the worked solution, at any time.
    #[strum(serialize = "full")]
    Full,
    /// Grades and likely misconceptions at any time, but never the answer key.
    #[default]
    #[strum(serialize = "check")]
    Check,
    /// Grades and the worked solution, after submission.
    #[strum(serialize = "after")]
    AfterSubmission,
    #[strum(serialize = "none")]
    None,
}

impl Feedback {
    pub fn shows_grades(self, is_submitted: bool) -> bool {
        self == Feedback::Check || self.shows_key(is_submitted)
    }

    pub fn shows_key(self, is_submitted: bool) -> bool {
        self == Feedback::Full || self == Feedback::AfterSubmission && is_submitted
    }
}

/// Where a question's problem comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ProblemSource {
    /// The question has no problem.
    None,
    /// Every student gets the problem in the question's scenario.
    Fixed,
    Generated(Generator),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub question_type: QuestionType,
    pub points: u32,
    /// Displayed before the generated prompt.
    pub text: LocalizedText,
    pub source: ProblemSource,
    /// The strategy and its rules. Unless `source` is `Fixed`, the problem is a placeholder of the right kind.
    pub scenario: Scenario,
    pub tie_policy: TiePolicy,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Assignment {
    /// Seeds a student's instances, together with the student id. Submissions store it.
    pub id: String,
    pub title: LocalizedText,
    pub note: LocalizedText,
    pub feedback: Feedback,
    pub questions: Vec<Question>,
}

impl Assignment {
    /// Returns an id of ten hexadecimal digits derived from `entropy`, which should differ on each call.
    pub fn generate_id(entropy: &str) -> String {
        format!("{:010x}", crate::rng::compute_digest([entropy]) >> 24)
    }

    /// Returns the title in `lang`, or a placeholder if there is no title.
    pub fn name(&self, lang: Lang) -> &str {
        if self.title.is_empty() { lang.text("hw.untitled") } else { self.title.get(lang) }
    }

    pub fn points(&self) -> u32 {
        self.questions.iter().map(|question| question.points).sum()
    }
}

/// Returns `scenario` as a question holds it, without the drafts of the Code tab.
///
/// # Errors
///
/// Fails if it has Python or a user's search. Answers are graded without running code, also on the command line.
pub fn to_question_scenario(scenario: &Scenario) -> Result<Scenario, QuestionError> {
    if scenario.needs_python() || scenario.user_search.is_some() {
        return Err(QuestionError::UserCode);
    }
    Ok(Scenario { code: CodeDrafts::default(), python_heuristic: None, ..scenario.clone() })
}
