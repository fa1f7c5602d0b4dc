//! The view options of a grid.

use crate::search::{Algorithm, Measure};

/// The value by which the cells on CLOSED are coloured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum ContourMode {
    /// The algorithm's key.
    #[default]
    Auto,
    G,
    H,
    F,
    Off,
}

impl ContourMode {
    /// Returns `false` if the mode needs h and `algorithm` computes none.
    pub fn is_available(self, algorithm: Algorithm) -> bool {
        algorithm.supports_heuristic() || !matches!(self, ContourMode::H | ContourMode::F)
    }

    /// Returns the measure of the contours and of the values in the cells.
    pub fn resolve_measure(self, algorithm: Algorithm) -> Measure {
        match self {
            ContourMode::G => Measure::G,
            ContourMode::H if self.is_available(algorithm) => Measure::H,
            ContourMode::F if self.is_available(algorithm) => Measure::F,
            _ => algorithm.key(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GridSettings {
    pub contours: ContourMode,
    pub shows_values: bool,
    pub shows_arrows: bool,
}

impl Default for GridSettings {
    fn default() -> GridSettings {
        GridSettings { contours: ContourMode::Auto, shows_values: true, shows_arrows: true }
    }
}
