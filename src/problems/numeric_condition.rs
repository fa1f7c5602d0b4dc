//! A predicate on an integer, such as `≤ 5`, used in goal conditions.

use super::text_input;
use super::text_input::normalize_char;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
pub enum ComparisonOperator {
    #[strum(serialize = "equal")]
    Equal,
    #[strum(serialize = "at_most")]
    AtMost,
    #[strum(serialize = "at_least")]
    AtLeast,
    #[strum(serialize = "below")]
    Below,
    #[strum(serialize = "above")]
    Above,
}

/// The first spelling of each operator is the one displayed. A spelling must precede those that are its prefixes.
const SPELLINGS: [(&str, ComparisonOperator); 8] = [
    ("<=", ComparisonOperator::AtMost),
    (">=", ComparisonOperator::AtLeast),
    ("≤", ComparisonOperator::AtMost),
    ("≥", ComparisonOperator::AtLeast),
    ("<", ComparisonOperator::Below),
    (">", ComparisonOperator::Above),
    ("=", ComparisonOperator::Equal),
    ("is", ComparisonOperator::Equal),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NumericCondition {
    pub operator: ComparisonOperator,
    pub value: u32,
}

impl NumericCondition {
    pub fn matches(self, number: u32) -> bool {
        match self.operator {
            ComparisonOperator::Equal => number == self.value,
            ComparisonOperator::AtMost => number <= self.value,
            ComparisonOperator::AtLeast => number >= self.value,
            ComparisonOperator::Below => number < self.value,
            ComparisonOperator::Above => number > self.value,
        }
    }

    /// Parses `text` such as `age >= 57`. Returns the text before the operator (lowercased, without whitespace) and the
    /// condition.
    pub fn parse(text: &str) -> Option<(String, NumericCondition)> {
        let text: String = text.chars().map(normalize_char).filter(|c| !c.is_whitespace()).collect();
        let text = text.to_lowercase().replace("==", "=");
        let split = |&(spelling, sign): &(&str, ComparisonOperator)| Some((text.split_once(spelling)?, sign));
        let ((subject, value), sign) = SPELLINGS.iter().find_map(split)?;
        Some((subject.into(), NumericCondition { operator: sign, value: text_input::parse_u32(value)? }))
    }
}

impl fmt::Display for NumericCondition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spelling = SPELLINGS.iter().find(|spelling| spelling.1 == self.operator).map_or("", |spelling| spelling.0);
        write!(f, "{spelling} {}", self.value)
    }
}
