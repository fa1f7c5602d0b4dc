//! The two languages have the same keys and arguments, the code has no key that they lack, and
//! they have none that it never uses.

use searchlab::analysis::SuboptimalityReason;
use searchlab::comparison::CostMetric;
use searchlab::export::graph::GraphFormat;
use searchlab::export::step_table::TableFormat;
use searchlab::i18n::Lang;
use searchlab::import::common::{BinaryFileKind, InputFormat, WarningKind};
use searchlab::import::{EdgeDirection, Encoding};
use searchlab::problems::puzzle::Move;
use searchlab::problems::{BuiltinHeuristic, ProblemKind};
use searchlab::scenario::{EXAMPLES, Expected, Preset};
use searchlab::search::{Algorithm, Ancestors, GoalTest, Named, OnClosed, OnOpen, SuccessorOrder, Textbook, Tie};
use searchlab::state::compare::ComparePart;
use searchlab::state::{Aside, BoardSide, FigureKind, StepUnit, Tab, Theme, View};
use std::collections::BTreeSet;
use std::path::Path;

fn read_sources(directory: &Path) -> String {
    let read = |path: std::path::PathBuf| {
        if path.is_dir() { read_sources(&path) } else { std::fs::read_to_string(path).unwrap() }
    };
    directory.read_dir().unwrap().map(|entry| read(entry.unwrap().path())).collect()
}

/// Every string literal that has the form of a key.
fn collect_literals() -> BTreeSet<String> {
    let is_key = |text: &&str| {
        text.starts_with(char::is_alphabetic)
            && text.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || "._".contains(c))
    };
    read_sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"))
        .split('"')
        .filter(is_key)
        .map(String::from)
        .collect()
}

fn list_keys(lang: Lang) -> BTreeSet<&'static str> {
    lang.table().keys().map(String::as_str).filter(|key| !key.ends_with(".one")).collect()
}

fn list_group_keys<T: Named>(name: &str) -> Vec<String> {
    T::all().iter().map(|value| format!("{name}.{}", value.name())).collect()
}

/// The keys that the code composes from a group and the name of a value.
fn list_composed_keys() -> BTreeSet<String> {
    let groups = [
        homework::list_homework_keys(),
        list_group_keys::<Ancestors>("ancestors"),
        list_group_keys::<Aside>("aside"),
        list_group_keys::<searchlab::comparison::TheoremStatus>("theory.status"),
        list_group_keys::<CostMetric>("compare.counted"),
        list_group_keys::<BuiltinHeuristic>("compare.h"),
        list_group_keys::<Algorithm>("compare.short"),
        list_group_keys::<ComparePart>("compare.part"),
        list_group_keys::<searchlab::search::Direction>("bidirectional.empty"),
        list_group_keys::<searchlab::export::embed_code::EmbedFormat>("embed.form"),
        list_group_keys::<searchlab::export::embed_code::EmbedFormat>("embed.form_hint"),
        list_group_keys::<searchlab::state::Permission>("embed.fixed"),
        list_group_keys::<searchlab::state::Permission>("embed.freedom"),
        list_group_keys::<searchlab::state::Region>("embed.panel"),
        list_group_keys::<SuboptimalityReason>("suboptimality"),
        list_group_keys::<OnClosed>("chart.on_closed"),
        list_group_keys::<OnClosed>("pseudocode.on_closed"),
        list_group_keys::<OnOpen>("chart.on_open"),
        list_group_keys::<OnOpen>("pseudocode.on_open"),
        list_group_keys::<Tie>("pseudocode.tie"),
        list_group_keys::<Tie>("narration.tie"),
        list_group_keys::<Expected>("expected"),
        list_group_keys::<searchlab::state::grid::ContourMode>("grid.contours"),
        list_group_keys::<searchlab::problems::maze::MazeKind>("grid.kind"),
        list_group_keys::<searchlab::problems::maze::GridMove>("grid.move"),
        list_group_keys::<GoalTest>("goal_test"),
        list_group_keys::<BuiltinHeuristic>("heuristic"),
        list_group_keys::<GraphFormat>("import.about"),
        list_group_keys::<EdgeDirection>("import.direction"),
        list_group_keys::<Encoding>("import.encoding"),
        list_group_keys::<BinaryFileKind>("import.foreign"),
        list_group_keys::<InputFormat>("import.form"),
        list_group_keys::<WarningKind>("import.note"),
        list_group_keys::<GraphFormat>("import.written"),
        list_group_keys::<Algorithm>("list.order"),
        list_group_keys::<Algorithm>("strategy"),
        list_group_keys::<Move>("puzzle.move"),
        list_group_keys::<Move>("narration.move"),
        list_group_keys::<OnClosed>("on_closed"),
        list_group_keys::<OnOpen>("on_open"),
        list_group_keys::<ProblemKind>("problem"),
        list_group_keys::<ProblemKind>("state"),
        list_group_keys::<Move>("puzzle.operator"),
        list_group_keys::<searchlab::problems::numeric_condition::ComparisonOperator>("sign"),
        list_group_keys::<searchlab::problems::algebra::Law>("algebra.law"),
        list_group_keys::<searchlab::problems::algebra::Law>("algebra.step"),
        list_group_keys::<searchlab::python::InterfaceErrorKind>("python_error.interface"),
        list_group_keys::<Preset>("preset"),
        list_group_keys::<BoardSide>("side"),
        list_group_keys::<BoardSide>("side.typed"),
        list_group_keys::<FigureKind>("export.subject"),
        list_group_keys::<SuccessorOrder>("successor_order"),
        list_group_keys::<TableFormat>("table.format"),
        list_group_keys::<Textbook>("textbook"),
        list_group_keys::<Tab>("tab"),
        ["code.pane", "code.editor", "code.prompt"].map(list_group_keys::<searchlab::state::code::CodePane>).concat(),
        list_group_keys::<searchlab::state::code::CodeScreen>("code.screen"),
        list_group_keys::<searchlab::state::code::ConsoleTab>("code.console"),
        list_group_keys::<Theme>("theme"),
        list_group_keys::<Tie>("tie"),
        list_group_keys::<StepUnit>("unit"),
        list_group_keys::<View>("view"),
        list_group_keys::<searchlab::scenario::Chapter>("chapter"),
        EXAMPLES
            .iter()
            .flat_map(|example| ["", ".watch", ".ask", ".answer"].map(|part| format!("example.{}{part}", example.name)))
            .collect(),
    ];
    groups.into_iter().flatten().collect()
}

#[test]
fn both_languages_have_the_same_keys_and_arguments() {
    assert_eq!(list_keys(Lang::En).symmetric_difference(&list_keys(Lang::Zh)).collect::<Vec<_>>(), [] as [&&str; 0]);
    let arguments = |text: &'static str| {
        text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0)).collect::<BTreeSet<_>>()
    };
    for key in list_keys(Lang::En) {
        assert_eq!(arguments(Lang::En.text(key)), arguments(Lang::Zh.text(key)), "{key}");
    }
}

#[test]
fn no_key_is_missing() {
    let known = list_keys(Lang::En);
    let prefixes: BTreeSet<&str> = known.iter().filter_map(|key| key.split('.').next()).collect();
    let is_group =
        |text: &str| known.iter().any(|key| key.strip_prefix(text).is_some_and(|rest| rest.starts_with('.')));
    // These name fields of a scenario file.
    let fields = ["rules.on_closed", "problem.kind", "strategy.kind", "strategy.heuristic", "strategy.f"];
    let has_known_prefix = |text: &String| {
        text.split_once('.').is_some_and(|(prefix, _)| prefixes.contains(prefix)) && !fields.contains(&text.as_str())
    };
    let used = collect_literals()
        .into_iter()
        .filter(has_known_prefix)
        .filter(|text| !is_group(text))
        .chain(list_composed_keys());
    assert_eq!(used.filter(|key| !known.contains(key.as_str())).collect::<Vec<_>>(), [] as [String; 0]);
}

#[test]
fn no_key_is_unused() {
    let literals = collect_literals();
    let composed_keys = list_composed_keys();
    let is_example_key =
        |key: &str| EXAMPLES.iter().any(|example| key.starts_with(&format!("example.{}.", example.name)));
    // The narration's own tests render every successor outcome in both languages.
    let is_outcome_key = |key: &str| key.starts_with("narration.outcome.") || key.starts_with("narration.outcomes.");
    let unused = list_keys(Lang::En).into_iter().filter(|&key| {
        !literals.contains(key) && !composed_keys.contains(key) && !is_example_key(key) && !is_outcome_key(key)
    });
    assert_eq!(unused.collect::<Vec<_>>(), [] as [&str; 0]);
}

mod homework {
    use super::list_group_keys;
    use searchlab::homework::generate::HeuristicQuality;
    use searchlab::homework::questions::QuestionKind;
    use searchlab::homework::questions::count::CountKind;
    use searchlab::homework::questions::counterexample::{CounterexampleGoal, EditableValues};
    use searchlab::homework::questions::value::ValueKind;
    use searchlab::homework::{Correctness, Feedback, Misconception, TiePolicy};
    use searchlab::search::Named;
    use searchlab::state::homework::{EditorStage, Pane, SourceKind};

    pub fn list_homework_keys() -> Vec<String> {
        let groups = [
            ["hw.aim", "assignment_editor.aim_is"].map(list_group_keys::<CounterexampleGoal>).concat(),
            ["hw.hint", "homework_ui.ask"].map(list_group_keys::<QuestionKind>).concat(),
            ["hw.counted", "hw.prompt.count"].map(list_group_keys::<CountKind>).concat(),
            list_group_keys::<HeuristicQuality>("assignment_editor.estimates_are"),
            ["homework_ui.feedback", "assignment_editor.feedback_is"].map(list_group_keys::<Feedback>).concat(),
            ["hw.prompt.build", "hw.note.not_a", "assignment_editor.knobs_are"]
                .map(list_group_keys::<EditableValues>)
                .concat(),
            list_group_keys::<SourceKind>("assignment_editor.origin"),
            list_group_keys::<Pane>("homework_ui.pane"),
            Misconception::all()
                .iter()
                .filter(|misconception| misconception.occurs_in_answers())
                .map(|misconception| format!("hw.mistake.{}", misconception.name()))
                .collect(),
            Misconception::IN_PROGRAMS
                .iter()
                .flat_map(|misconception| {
                    ["mistake", "fix"].map(|part| format!("trace.{part}.{}", misconception.name()))
                })
                .collect(),
            ["hw.prompt.value", "assignment_editor.sought_is"].map(list_group_keys::<ValueKind>).concat(),
            list_group_keys::<EditorStage>("assignment_editor.stage"),
            list_group_keys::<TiePolicy>("assignment_editor.ties_are"),
            list_group_keys::<Correctness>("homework_ui.verdict"),
        ];
        groups.concat()
    }
}
