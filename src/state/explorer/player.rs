//! The playback position and speed.

use crate::search::Step;

/// The playback speeds, as multiples of the default speed.
pub const SPEEDS: [f64; 8] = [0.5, 1.0, 2.0, 4.0, 10.0, 100.0, 1000.0, 10_000.0];
/// The duration of a step at the default speed, long enough to read the numbers in its narration.
const DEFAULT_STEP_MS: f64 = 1400.0;
const MIN_TICK_MS: f64 = 56.0;
const TRANSITION_MS: f64 = 420.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
pub enum StepUnit {
    #[strum(serialize = "line")]
    Line,
    #[strum(serialize = "node")]
    Node,
    /// All consecutive steps with the same depth or the same priority.
    #[strum(serialize = "layer")]
    Layer,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Player {
    /// The requested step. If the search has not reached it yet, the latest step is displayed.
    pub(super) target_step: Step,
    /// The index of the current line step, when stepping by line.
    pub line_index: Option<usize>,
    /// The index of the solution that is replayed.
    pub solution_index: usize,
    /// The number of its moves that have been replayed.
    pub move_count: u32,
    pub is_playing: bool,
    /// An index into [`SPEEDS`].
    pub speed_index: usize,
    pub step_unit: StepUnit,
    /// Whether the current frame was reached by a single step and not by a seek.
    pub(super) is_single_step: bool,
    /// Counts the user's picks from OPEN, so that a view can tell whether a click made one.
    pub pick_count: u32,
}

impl Default for Player {
    fn default() -> Player {
        Player {
            target_step: Step::START,
            line_index: None,
            solution_index: 0,
            move_count: 0,
            is_playing: false,
            speed_index: 1,
            step_unit: StepUnit::Node,
            is_single_step: false,
            pick_count: 0,
        }
    }
}

impl Player {
    pub fn tick_ms(&self) -> f64 {
        (DEFAULT_STEP_MS / SPEEDS[self.speed_index]).max(MIN_TICK_MS)
    }

    pub(in crate::state) fn steps_per_tick(&self) -> u32 {
        (SPEEDS[self.speed_index] * self.tick_ms() / DEFAULT_STEP_MS).round() as u32
    }

    /// Returns the duration of the animation to the current frame, in milliseconds. It is zero after a seek.
    pub fn transition_ms(&self) -> f64 {
        match (self.is_single_step, self.is_playing) {
            (false, _) => 0.0,
            (true, false) => TRANSITION_MS,
            (true, true) if self.steps_per_tick() > 1 => 0.0,
            (true, true) => TRANSITION_MS.min(self.tick_ms() * 0.8),
        }
    }
}
