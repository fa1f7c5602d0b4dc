//! The open document and its undo history.

use super::library::DocumentIdentity;
use crate::export::snapshot::Snapshot;
use crate::i18n::Lang;
use crate::layout::graph;
use crate::problems::graph::{Graph, GraphEdit};
use crate::problems::{AnyProblem, ProblemKind};
use crate::scenario::{Example, Scenario};
use std::collections::VecDeque;
use std::rc::Rc;

const MAX_UNDO_STEPS: usize = 500;
/// The maximum total number of vertices and edges in the undo history. Each step holds a complete graph.
const MAX_UNDO_SIZE: usize = 4_000_000;
/// This much code counts as one vertex or edge.
const BYTES_PER_ELEMENT: usize = 32;

/// The layout of a graph with more vertices than this takes a noticeable time.
const MAX_FAST_LAYOUT_VERTICES: usize = 2000;

/// Returns `scenario` with stored vertex positions if its graph is large. The layout is then computed once, while the
/// loading indicator is visible, and not on each render.
pub(super) fn precompute_layout(mut scenario: Scenario) -> Scenario {
    let is_slow = |graph: &&Rc<Graph>| {
        graph.vertices.len() > MAX_FAST_LAYOUT_VERTICES && graph.vertices.iter().any(|vertex| vertex.position.is_none())
    };
    if let Some(positions) = scenario.problem.graph().filter(is_slow).map(|graph| graph::positions(graph)) {
        let edit = GraphEdit::SetPositions(positions.into_iter().map(Into::into).collect());
        scenario.problem.edit_graph(|graph| graph.apply(edit)).ok();
    }
    scenario
}

#[derive(Clone, Debug, PartialEq)]
pub struct Document {
    pub scenario: Scenario,
    /// The example from which the document was created.
    pub example: Option<Example>,
    pub is_edited: bool,
    /// Shared by all revisions of one opened document.
    pub identity: DocumentIdentity,
}

impl Document {
    pub fn new(scenario: Scenario) -> Document {
        Document { identity: DocumentIdentity::from_clean(&scenario), scenario, example: None, is_edited: false }
    }

    /// Creates a document for `scenario`, which the library does not hold yet, so that it is stored as a draft.
    pub fn new_draft(scenario: Scenario) -> Document {
        Document { identity: DocumentIdentity::default(), scenario, example: None, is_edited: false }
    }

    /// Creates a document for `example`. Vertices are named in `lang` by the locale keys `example.NAME.city.CITY`.
    pub fn from_example(example: Example, lang: Lang) -> Document {
        let mut scenario = example.load_scenario().expect("the tests read every example");
        if let AnyProblem::Graph(graph) = &mut scenario.problem {
            for vertex in &mut Rc::make_mut(graph).vertices {
                if let Some(name) = lang.table().get(&format!("example.{}.city.{}", example.name, vertex.name)) {
                    vertex.name.clone_from(name);
                }
            }
        }
        Document { example: Some(example), ..Document::new(scenario) }
    }

    pub(super) fn from_snapshot(snapshot: &Snapshot, lang: Lang) -> Option<Document> {
        let builtin = snapshot.example.map(|example| Document::from_example(example, lang));
        let scenario = snapshot.scenario.clone().or_else(|| Some(builtin.as_ref()?.scenario.clone()))?;
        let is_edited = builtin.is_some_and(|builtin| builtin.scenario != scenario);
        Some(Document {
            identity: DocumentIdentity::from_snapshot(snapshot, &scenario),
            scenario,
            example: snapshot.example,
            is_edited,
        })
    }

    pub(super) fn to_snapshot(&self) -> Snapshot {
        Snapshot {
            scenario: Some(self.scenario.clone()),
            example: self.example,
            is_draft: self.is_draft(),
            ..self.identity.to_snapshot()
        }
    }

    /// Returns `true` if it has changes that exist only as a draft.
    pub fn is_draft(&self) -> bool {
        self.identity.has_unsaved_changes(&self.scenario, self.is_unmodified_example())
    }

    /// Returns the title of its example in `lang`, or else the name of its problem type.
    pub fn default_title(&self, lang: Lang) -> &'static str {
        match self.example {
            Some(example) => lang.label("example", example.name),
            None => lang.label("problem", self.scenario.problem.kind()),
        }
    }

    /// Returns `true` if the document is an unmodified built-in example.
    pub fn is_unmodified_example(&self) -> bool {
        self.example.is_some() && !self.is_edited && self.scenario.strategy.picks.is_empty()
    }

    /// Creates the default document of the problem type `kind`, in `lang`.
    pub fn default_for(kind: ProblemKind, lang: Lang) -> Document {
        Document::from_example(
            Example::find(kind.metadata().default_example).expect("the tests open each kind of problem"),
            lang,
        )
    }

    /// Returns the prefix of exported file names.
    pub fn file_stem(&self) -> &'static str {
        self.example.map_or(self.scenario.problem.kind().into(), |example| example.name)
    }

    fn size(&self) -> usize {
        self.scenario.problem.definition().memory_size() + super::code::measure_code(&self.scenario) / BYTES_PER_ELEMENT
    }
}

pub struct History {
    past: VecDeque<Document>,
    present: Document,
    future: Vec<Document>,
    /// Whether `present` results from an adjustment that is still in progress.
    pub(super) is_adjusting: bool,
    /// Incremented whenever `present` changes.
    revision: u32,
}

impl History {
    pub fn new(present: Document) -> History {
        History { past: VecDeque::new(), present, future: Vec::new(), is_adjusting: false, revision: 0 }
    }

    /// Deletes every undo and redo step.
    pub fn clear(&mut self) {
        self.past.clear();
        self.future.clear();
    }

    pub fn present(&self) -> &Document {
        &self.present
    }

    /// Returns a counter that is incremented whenever the document changes.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    /// Returns `true` while a drag or a typing sequence that has changed the scenario is in progress.
    pub fn is_adjusting(&self) -> bool {
        self.is_adjusting
    }

    /// Returns the current document for a change that creates no undo step.
    pub fn present_mut(&mut self) -> &mut Document {
        self.revision += 1;
        &mut self.present
    }

    pub fn push(&mut self, document: Document, is_adjusting: bool) {
        let previous = std::mem::replace(self.present_mut(), document);
        if !(is_adjusting && self.is_adjusting) {
            self.past.push_back(previous);
        }
        self.is_adjusting = is_adjusting;
        self.future.clear();
        while self.past.len() > MAX_UNDO_STEPS || self.past.iter().map(Document::size).sum::<usize>() > MAX_UNDO_SIZE {
            self.past.pop_front();
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn undo_changes_identity(&self) -> bool {
        self.past.back().is_some_and(|previous| previous.identity != self.present.identity)
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self) {
        self.is_adjusting = false;
        if let Some(document) = self.past.pop_back() {
            let undone = std::mem::replace(self.present_mut(), document);
            self.future.push(undone);
        }
    }

    pub fn redo(&mut self) {
        if let Some(document) = self.future.pop() {
            let previous = std::mem::replace(self.present_mut(), document);
            self.past.push_back(previous);
        }
    }
}
