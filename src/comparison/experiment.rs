//! The mean cost of search on seeded boards, by their distance from the goal.

use super::{SearchSettings, branching_factor};
use crate::i18n::{Lang, Message, format_count};
use crate::problems::puzzle::{Board, MAX_ENUMERABLE_CELLS, Move, Puzzle};
use crate::problems::{AnyProblem, BuiltinHeuristic};
use crate::scenario::{Scenario, describe_scenario_error};
use crate::search::{Algorithm, NodeId, RunOutcome, Timeline};
use crate::sort::CompactSort;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use std::ops::Range;
use std::rc::Rc;
use strum::{IntoStaticStr, VariantArray};

/// The maximum number of boards at each depth.
pub const MAX_BOARD_COUNT: u32 = 10_000;

#[derive(Clone, Debug, PartialEq)]
pub struct ExperimentDesign {
    pub goal: Board,
    /// A Python heuristic must be bound to its value at every board.
    pub algorithms: Vec<SearchSettings>,
    /// The solution depths. A depth at which no board exists is omitted.
    pub depths: Vec<u32>,
    /// The number of boards sampled at each depth, with replacement.
    pub board_count: u32,
    pub seed: u64,
}

impl ExperimentDesign {
    /// Returns the default design for `goal`: breadth-first search and A* with W and with P, at the even depths.
    pub fn with_defaults(goal: Board) -> ExperimentDesign {
        let default_settings = [
            (Algorithm::Bfs, BuiltinHeuristic::Zero),
            (Algorithm::Astar, BuiltinHeuristic::Misplaced),
            (Algorithm::Astar, BuiltinHeuristic::Manhattan),
        ];
        let default_settings =
            default_settings.map(|(algorithm, heuristic)| SearchSettings::new(algorithm, heuristic)).into();
        ExperimentDesign {
            goal,
            algorithms: default_settings,
            depths: (2..=28).step_by(2).collect(),
            board_count: 50,
            seed: 1,
        }
    }

    fn scenario(&self, settings: &SearchSettings, start: Board) -> Scenario {
        let puzzle = Puzzle { start, goal: self.goal, moves: Move::LURD };
        settings.apply_to(&Scenario::new(AnyProblem::Puzzle(Rc::new(puzzle)), Algorithm::Bfs))
    }
}

/// The metric for the cost of a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
pub enum CostMetric {
    /// The nodes added to OPEN.
    #[strum(serialize = "generated")]
    Generated,
    /// All successors, including discarded duplicates, as Russell and Norvig count.
    #[strum(serialize = "successors")]
    Successors,
}

/// The results of one algorithm at one depth. The means are over the boards that it solved.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Means {
    pub solved: u32,
    nodes: [f64; 2],
    factors: [f64; 2],
    moves: f64,
}

impl Means {
    fn add(&mut self, outcome: &RunOutcome) {
        let Some(solution) = outcome.solution() else { return };
        self.solved += 1;
        self.moves += f64::from(solution.depth);
        for (counted, nodes) in [outcome.totals.generated, outcome.totals.successors].into_iter().enumerate() {
            self.nodes[counted] += nodes as f64;
            self.factors[counted] += branching_factor(nodes, solution.depth).unwrap_or_default();
        }
    }

    fn mean(&self, sum: f64) -> Option<f64> {
        (self.solved > 0).then(|| sum / f64::from(self.solved))
    }

    pub fn nodes(&self, counted: CostMetric) -> Option<f64> {
        self.mean(self.nodes[counted as usize])
    }

    /// Returns the mean effective branching factor. Each run's uses the depth of the solution that it found.
    pub fn branching_factor(&self, counted: CostMetric) -> Option<f64> {
        self.mean(self.factors[counted as usize])
    }

    /// The length of the solutions found.
    pub fn moves(&self) -> Option<f64> {
        self.mean(self.moves)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct DepthRow {
    pub depth: u32,
    /// The number of boards on which every algorithm has run.
    pub board_count: u32,
    /// For each algorithm.
    pub means: Vec<Means>,
    /// The indices of the nodes of `all_boards` at this depth.
    layer: Range<usize>,
    rng: Pcg32,
}

/// The runs on one sampled board.
struct Trial {
    board: Board,
    outcomes: Vec<RunOutcome>,
    run: Option<Box<dyn Timeline>>,
}

/// Samples one board at each depth in rotation, so that partial results cover all depths.
pub struct Experiment {
    design: ExperimentDesign,
    /// Breadth-first from the goal, whose nodes are all the boards in order of distance.
    all_boards: Box<dyn Timeline>,
    rows: Vec<DepthRow>,
    trial: Option<Trial>,
    finished_trial_count: usize,
    /// Why a run could not start, which ends the experiment.
    error: Option<Message>,
}

impl Experiment {
    pub fn new(mut design: ExperimentDesign) -> Result<Experiment, Message> {
        if design.goal.shape().cell_count() > MAX_ENUMERABLE_CELLS {
            return Err(Message::new("comparison.experiment.too_large").count(MAX_ENUMERABLE_CELLS));
        }
        if !(1..=MAX_BOARD_COUNT).contains(&design.board_count) {
            return Err(Message::new("comparison.experiment.boards").with("most", format_count(MAX_BOARD_COUNT)));
        }
        design.depths.compact_sort();
        design.depths.dedup();
        design.depths.retain(|&depth| depth > 0);
        if design.algorithms.is_empty() || design.depths.is_empty() {
            return Err(Message::new("comparison.experiment.empty"));
        }
        for settings in &design.algorithms {
            design.scenario(settings, design.goal).start_bound().map_err(|error| describe_scenario_error(&error))?;
        }
        let all_boards = Puzzle::enumerate_from(design.goal);
        Ok(Experiment { design, all_boards, rows: Vec::new(), trial: None, finished_trial_count: 0, error: None })
    }

    /// Advances by at most `work` units, and returns `true` once finished. It returns early when a run ends.
    pub fn advance(&mut self, work: u32) -> bool {
        if self.all_boards.stop_reason().is_none() {
            if self.all_boards.advance(work).is_some() {
                self.rows = self.design.depths.iter().filter_map(|&depth| self.row(depth)).collect();
            }
        } else if !self.is_done() {
            self.advance_trial(work);
        }
        self.is_done()
    }

    fn row(&self, depth: u32) -> Option<DepthRow> {
        let all_boards = &self.all_boards;
        let end = self.all_boards.step_count();
        let find_first_at_depth = |depth: u32| {
            let (mut low, mut high) = (0, all_boards.counts(end).nodes as usize);
            while low < high {
                let middle = low.midpoint(high);
                let is_nearer = all_boards.path_info(NodeId::new(middle), end).depth < depth;
                (low, high) = if is_nearer { (middle + 1, high) } else { (low, middle) };
            }
            low
        };
        let layer = find_first_at_depth(depth)..find_first_at_depth(depth.saturating_add(1));
        if layer.is_empty() {
            return None;
        }
        // Each depth has its own RNG stream, so its boards do not depend on the other depths.
        let rng = Pcg32::new(self.design.seed, depth.into());
        Some(DepthRow {
            depth,
            board_count: 0,
            means: vec![Means::default(); self.design.algorithms.len()],
            layer,
            rng,
        })
    }

    fn advance_trial(&mut self, work: u32) {
        let Experiment { design, all_boards, rows, .. } = self;
        let row_index = self.finished_trial_count % rows.len();
        let row = &mut rows[row_index];
        let trial = self.trial.get_or_insert_with(|| {
            let sampled = NodeId::new(row.layer.start + row.rng.next_u32() as usize % row.layer.len());
            Trial {
                board: Board::from_state(design.goal.shape(), all_boards.state(sampled)),
                outcomes: Vec::new(),
                run: None,
            }
        });
        let start_run = || design.scenario(&design.algorithms[trial.outcomes.len()], trial.board).start_bound();
        let mut run = match trial.run.take().map_or_else(start_run, Ok) {
            Ok(run) => run,
            Err(error) => {
                self.error = Some(describe_scenario_error(&error));
                return;
            }
        };
        if run.advance(work).is_none() {
            trial.run = Some(run);
            return;
        }
        trial.outcomes.push(RunOutcome::from_run(&*run));
        if trial.outcomes.len() == design.algorithms.len() {
            row.means.iter_mut().zip(&trial.outcomes).for_each(|(means, outcome)| means.add(outcome));
            row.board_count += 1;
            self.finished_trial_count += 1;
            self.trial = None;
        }
    }

    fn is_done(&self) -> bool {
        self.error.is_some()
            || self.all_boards.stop_reason().is_some() && self.finished_trial_count == self.progress().1
    }

    pub fn error(&self) -> Option<&Message> {
        self.error.as_ref()
    }

    /// Returns `(finished, total)` board counts. `total` is 0 until the boards have been enumerated.
    pub fn progress(&self) -> (usize, usize) {
        (self.finished_trial_count, self.rows.len() * self.design.board_count as usize)
    }

    pub fn design(&self) -> &ExperimentDesign {
        &self.design
    }

    /// The results so far, by depth.
    pub fn rows(&self) -> &[DepthRow] {
        &self.rows
    }

    /// Returns `(depth, mean nodes)` points for the algorithm at `algorithm_index`.
    pub fn series(&self, algorithm_index: usize, counted: CostMetric) -> Vec<(f64, f64)> {
        self.rows
            .iter()
            .filter_map(|row| Some((row.depth.into(), row.means.get(algorithm_index)?.nodes(counted)?)))
            .collect()
    }

    /// Returns CSV with a row for each depth. No heading starts with one of `names`, so none is read as a formula.
    pub fn to_csv(&self, names: &[String], lang: Lang) -> Result<Vec<u8>, csv::Error> {
        type Column = (&'static str, usize, fn(&Means) -> Option<f64>);
        let columns: [Column; 6] = [
            ("comparison.column.generated", 2, |means| means.nodes(CostMetric::Generated)),
            ("comparison.column.factor", 4, |means| means.branching_factor(CostMetric::Generated)),
            ("comparison.column.successors", 2, |means| means.nodes(CostMetric::Successors)),
            ("comparison.column.successors_factor", 4, |means| means.branching_factor(CostMetric::Successors)),
            ("comparison.column.moves", 2, Means::moves),
            ("comparison.column.solved", 0, |means| Some(means.solved.into())),
        ];
        // Without the byte order mark, spreadsheets misread Chinese.
        let mut writer = csv::Writer::from_writer("\u{FEFF}".as_bytes().to_vec());
        let mut headings =
            vec![lang.text("comparison.column.depth").to_string(), lang.text("comparison.column.boards").into()];
        for (key, ..) in columns {
            headings.extend(names.iter().map(|name| Message::new(key).with("name", name).text(lang)));
        }
        writer.write_record(headings)?;
        for row in &self.rows {
            let mut cells = vec![row.depth.to_string(), row.board_count.to_string()];
            for (_, decimal_places, value) in columns {
                let cell = |means| value(means).map_or_else(String::new, |value| format!("{value:.decimal_places$}"));
                cells.extend(row.means.iter().map(cell));
            }
            writer.write_record(cells)?;
        }
        writer.into_inner().map_err(|error| error.into_error().into())
    }
}
