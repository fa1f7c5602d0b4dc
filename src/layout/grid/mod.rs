//! The geometry of a grid and of the search on it. Only visible cells are examined.

mod contours;
mod labels;
mod marks;
mod terrain;
mod viewport;

pub use contours::{BAND_COUNT, ContourScale, format_value, get_node_value};
pub use labels::{CellDetail, CellLabel, GridLabels, LabelKind, MIN_ARROW_CELL_SIZE, MIN_CLOSED_VALUE_CELL_SIZE};
pub use marks::{CellMark, GridMarks};
pub use terrain::TerrainLevel;
pub use viewport::{GridViewport, Segment, compute_fitting_cell_size};
