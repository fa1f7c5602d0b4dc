//! Icons, each one stroked path on a 16 by 16 grid.

use yew::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Icon {
    First,
    Back,
    Forward,
    Last,
    Previous,
    Next,
    Undo,
    Redo,
    Plus,
    Minus,
    Fit,
    Follow,
    Close,
    Check,
    Half,
    Info,
    Warning,
    Sliders,
    Download,
    OpenFile,
    Up,
    Trash,
    Add,
    Remove,
    Eraser,
    MoveUp,
    More,
    Speed,
    Maximize,
    Restore,
    ChevronLeft,
    ChevronRight,
}

impl Icon {
    pub fn render(self) -> Html {
        let path = match self {
            Icon::First => "M4 3.5v9M12 4v8L6.5 8z",
            Icon::Back => "M10.5 4v8L5 8z",
            Icon::Forward => "M5.5 4v8L11 8z",
            Icon::Last => "M12 3.5v9M4 4v8l5.5-4z",
            Icon::Previous => "M13 8H3.5M7.5 4l-4 4 4 4",
            Icon::Next => "M3 8h9.5M8.5 4l4 4-4 4",
            Icon::Half => "M8 2.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11v11M6 4v8M4 6v4",
            Icon::Undo => "M5.5 3 2.5 6l3 3M3 6h7a3.5 3.5 0 0 1 0 7H7",
            Icon::Redo => "m10.5 3 3 3-3 3M13 6H6a3.5 3.5 0 0 0 0 7h3",
            Icon::Plus => "M8 3v10M3 8h10",
            Icon::Minus => "M3 8h10",
            Icon::Fit => "M2.5 6V2.5H6m4 0h3.5V6m0 4v3.5H10m-4 0H2.5V10",
            Icon::Follow => "M8 1.5v3m0 7v3M1.5 8h3m7 0h3M8 3.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9",
            Icon::Close => "m4 4 8 8m0-8-8 8",
            Icon::Check => "m3 8.5 3.5 3.5L13 4.5",
            Icon::Info => "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2m0 5.5V11m0-6v.1",
            Icon::Warning => "M8 2.5 1.8 13.5h12.4zM8 7v2.5m0 2v.1",
            Icon::Sliders => "M2 5h12M2 11h12M5.5 2.5v5m5 1v5",
            Icon::Download => "M8 2.5V10M5 7.5l3 3 3-3M3 13.5h10",
            Icon::OpenFile => "M2 12.5v-9h4l1.5 2H14v7z",
            Icon::Add => "M8 2.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11M5.5 8h5M8 5.5v5",
            Icon::Remove => "M8 2.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11M5.5 8h5",
            Icon::Eraser => "M13.5 13.5h-8L2 10l7.5-7.5L14 7l-6.5 6.5M5.5 6.5 10 11",
            Icon::MoveUp => "M4 13V3M1.5 5.5 4 3l2.5 2.5M9 4h5M9 8h5M9 12h5",
            Icon::Trash => "M3 4.5h10M6.5 4.5v-2h3v2M4.5 4.5l.5 9h6l.5-9",
            Icon::More => "M3 7.5v1m5-1v1m5-1v1",
            Icon::Speed => "M3.5 13a6 6 0 1 1 9 0M8 9.5l2.5-3",
            Icon::Maximize => "M9.5 2.5h4v4m0-4L9 7M6.5 13.5h-4v-4m0 4L7 9",
            Icon::Restore => "M13.5 7H9V2.5M9 7l4.5-4.5M2.5 9H7v4.5M7 9l-4.5 4.5",
            Icon::ChevronLeft => "M10 3.5 5.5 8l4.5 4.5",
            Icon::ChevronRight => "M6 3.5 10.5 8 6 12.5",
            Icon::Up => "M8 13V3.5M4 7l4-4 4 4",
        };
        let solid = matches!(self, Icon::First | Icon::Back | Icon::Forward | Icon::Last).then_some("sl-solid");
        html!(<svg class={classes!("sl-icon", solid)} viewBox="0 0 16 16" aria-hidden="true"><path d={path} /></svg>)
    }
}
