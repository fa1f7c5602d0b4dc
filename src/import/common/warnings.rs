//! Warnings that report every assumption made during an import.

use super::truncate_text;
use crate::i18n::Message;

/// The maximum number of cases that a warning lists. All cases are counted.
const MAX_LISTED_CASES: usize = 12;

/// Variants are in display order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum WarningKind {
    Asymmetric,
    #[strum(serialize = "repeated")]
    DuplicateEdge,
    #[strum(serialize = "case")]
    SimilarNames,
    #[strum(serialize = "left_out")]
    SkippedLine,
    #[strum(serialize = "no_cost")]
    MissingCost,
    #[strum(serialize = "unknown_city")]
    UnknownVertex,
    #[strum(serialize = "no_h")]
    MissingH,
    #[strum(serialize = "no_position")]
    MissingPosition,
    #[strum(serialize = "goal_h")]
    NonzeroGoalH,
    #[strum(serialize = "parts")]
    Disconnected,
    #[strum(serialize = "no_row")]
    MissingRow,
    #[strum(serialize = "other_case")]
    InexactNameMatch,
    Unused,
    Infinite,
    DecimalComma,
    #[strum(serialize = "triangle")]
    TriangularMatrix,
    #[strum(serialize = "numbered")]
    GeneratedNames,
    #[strum(serialize = "shared_label")]
    DuplicateLabel,
    #[strum(serialize = "order_kept")]
    UnmergedArcs,
    #[strum(serialize = "default_goal")]
    DefaultGoal,
}

impl WarningKind {
    /// Returns `true` if the input is probably wrong. The other kinds only report how it was interpreted.
    pub fn is_likely_error(self) -> bool {
        self <= WarningKind::MissingRow
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Warning {
    pub kind: WarningKind,
    pub count: usize,
    cases: Vec<Message>,
}

impl Warning {
    pub fn message(&self) -> Message {
        let ellipsis = (self.count > self.cases.len()).then(|| Message::verbatim("…"));
        let cases = self.cases.iter().cloned().chain(ellipsis).collect();
        Message::from_variant("import.note", self.kind).count(self.count).with_all("cases", cases, "import.join")
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Warnings(Vec<Warning>);

impl Warnings {
    fn get_or_insert(&mut self, kind: WarningKind) -> &mut Warning {
        let index = self.0.partition_point(|warning| warning.kind < kind);
        if self.0.get(index).is_none_or(|warning| warning.kind != kind) {
            self.0.insert(index, Warning { kind, count: 0, cases: Vec::new() });
        }
        &mut self.0[index]
    }

    pub fn add(&mut self, kind: WarningKind, case: &dyn Fn() -> Message) {
        let warning = self.get_or_insert(kind);
        warning.count += 1;
        if warning.cases.len() < MAX_LISTED_CASES {
            warning.cases.push(case());
        }
    }

    /// Adds a case that quotes `text` from the input.
    pub fn add_text(&mut self, kind: WarningKind, text: &str) {
        self.add(kind, &|| Message::verbatim(truncate_text(text)));
    }

    pub fn add_at_line(&mut self, kind: WarningKind, line: usize, text: &dyn Fn() -> String) {
        self.add(kind, &|| Message::new("import.case.on_line").with("line", line).with("text", text()));
    }

    pub fn add_skipped_line(&mut self, line: usize, text: &str) {
        self.add_at_line(WarningKind::SkippedLine, line, &|| truncate_text(text.trim()));
    }

    pub fn append(&mut self, others: &Warnings) {
        for other in &others.0 {
            let warning = self.get_or_insert(other.kind);
            warning.count += other.count;
            warning.cases.extend(other.cases.iter().take(MAX_LISTED_CASES - warning.cases.len()).cloned());
        }
    }

    pub fn remove(&mut self, kind: WarningKind) {
        self.0.retain(|warning| warning.kind != kind);
    }

    pub fn get(&self, kind: WarningKind) -> Option<&Warning> {
        self.0.iter().find(|warning| warning.kind == kind)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Warning> {
        self.0.iter()
    }
}
