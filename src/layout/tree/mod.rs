//! The geometry of the tree view. A [`Scene`] holds the nodes near a focus, and a [`Picture`] positions them with
//! the most detail that fits in a canvas.

mod arrangement;
mod camera;
mod card;
mod card_text;
mod edges;
mod fitting;
mod forest;
mod picture;
mod routing;
mod scene;
mod template;
pub mod tidy;
mod transition;
mod visible_nodes;

pub use arrangement::{Arranger, Detail, Priority, Skeleton, Slot};
pub use camera::Camera;
pub use card::{
    CaptionStyle, CardLayout, CardMetrics, LabelKind, NUMBERED_DOT_DIAMETER, RING_OFFSET, Shape, measure_badge,
};
pub use card_text::CardText;
pub use edges::{ARROWHEAD_LENGTH, EdgeLabel, TreeEdge};
pub use forest::Vertices;
pub use picture::{Framing, MAX_UNUSED_HEIGHT, MINIMAP_HEIGHT, Picture, RunLayout, Zoom};
pub use routing::Route;
pub use scene::{Content, CrossArc, DroppedSuccessors, Item, Key, Request, Scene};
pub use transition::{PlacedItem, Placement};
pub use visible_nodes::MAX_FULL_TREE_SIZE;
