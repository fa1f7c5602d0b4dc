//! The renderer and the editor of the sliding-tile puzzle.

mod board;
mod editor;
mod thumbnail;

pub use board::BoardEditor;
pub use editor::{PuzzleEditor, render_move_order};
pub use thumbnail::{
    BoardThumbnail, MIN_BOARD_SCALE, board_size, get_tile_class, render_board, render_explained_board,
};
