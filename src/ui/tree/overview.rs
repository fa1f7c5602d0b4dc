//! An overview of the whole run by depth: the shape of the tree, and a histogram of selected nodes.

use crate::i18n::{Message, format_count};
use crate::layout::overview::{COLUMNS, Cell, Overview};
use crate::layout::{Point, Rect, Size, text_width};
use crate::search::{Frame, NodeId};
use crate::state::ExplorerAction;
use crate::ui::context::{AppContext, use_app};
use crate::ui::hooks::{Gesture, use_gestures, use_size};
use crate::ui::svg;
use std::fmt::Write;
use yew::prelude::*;

/// The minimum vertical distance between depth labels, in pixels.
const MIN_LABEL_SPACING: f64 = 17.0;

/// The bounds of the tree and of the histogram.
#[derive(Clone, Copy)]
struct OverviewLayout {
    tree: Rect,
    bars: Rect,
}

impl OverviewLayout {
    fn new(overview: &Overview, size: Size, is_minimap: bool) -> OverviewLayout {
        let corner = size.half() * 2.0;
        if is_minimap {
            return OverviewLayout {
                tree: Rect { min: Point::default(), max: corner }.inflate(-5.0),
                bars: Rect::default(),
            };
        }
        let left = text_width(&format_count(overview.max_depth()), 12.0).max(30.0) + 16.0;
        let top = 30.0;
        let bottom = corner.y - 12.0;
        let split = corner.x - (corner.x * 0.28).clamp(100.0, 260.0);
        OverviewLayout {
            tree: Rect { min: Point::new(left, top), max: Point::new(split - 14.0, bottom) },
            bars: Rect { min: Point::new(split, top), max: Point::new(corner.x - 10.0, bottom) },
        }
    }

    fn to_pixels(self, (x_fraction, y_fraction): (f64, f64)) -> Point {
        self.tree.min + Point::new(x_fraction * self.tree.size().width, y_fraction * self.tree.size().height)
    }
}

/// Renders one path per cell type, made of horizontal strokes that are one row high.
fn render_cells(overview: &Overview, frame: Frame, tree: Rect) -> Html {
    // Samples columns at least 1.5 px apart, because finer detail is not visible.
    let stride = (1.5 * COLUMNS as f64 / tree.size().width).ceil().clamp(1.0, 20.0) as usize;
    let all_cells: Vec<Cell> = overview.cells(frame).collect();
    let mut paths = [String::new(), String::new(), String::new(), String::new()];
    for (row, cells) in all_cells.chunks(COLUMNS).enumerate() {
        let sampled: Vec<Cell> = cells.iter().copied().step_by(stride).collect();
        let mut column = 0;
        for run in sampled.chunk_by(PartialEq::eq) {
            let _ = write!(paths[run[0] as usize], "M{column} {row}.5h{}", run.len());
            column += run.len();
        }
    }
    let [_, future, open, closed] = paths;
    let size = tree.size();
    let row_height = size.height / overview.row_count() as f64;
    html! {
        <svg class={classes!("sl-cells", (row_height > 8.0).then_some("sl-spaced"))}
            x={svg::format_coordinate(tree.min.x)} y={svg::format_coordinate(tree.min.y)}
            width={svg::format_coordinate(size.width)} height={svg::format_coordinate(size.height)}
            preserveAspectRatio="none"
            viewBox={format!("0 0 {} {}", COLUMNS.div_ceil(stride), overview.row_count())}>
            <path class="sl-to-come" d={future} /><path class="sl-closed" d={closed} /><path class="sl-open" d={open} />
        </svg>
    }
}

/// Renders the depth labels on the left, and a bar for the number of nodes selected at each depth on the right.
fn render_histogram(
    app: &AppContext,
    overview: &Overview,
    frame: Frame,
    OverviewLayout { tree, bars }: OverviewLayout,
) -> Html {
    let current_counts = overview.selection_counts(frame.run, frame.last_completed_step());
    let total_counts = overview.total_selection_counts();
    let max_count = total_counts.iter().copied().max().unwrap_or_default().max(1);
    let row_height = bars.size().height / current_counts.len() as f64;
    let max_bar_length = bars.size().width - text_width(&format_count(max_count), 12.0) - 6.0;
    let row_centre_y = |row: usize| bars.min.y + (row as f64 + 0.5) * row_height;
    let bar_length =
        |count: u32| if count == 0 { 0.0 } else { (max_bar_length * f64::from(count) / f64::from(max_count)).max(1.0) };
    let path = |counts: &[u32]| -> String {
        let bar = |(row, &count)| {
            format!(
                "M{}h{}",
                svg::format_point(Point::new(bars.min.x, row_centre_y(row))),
                svg::format_coordinate(bar_length(count))
            )
        };
        counts.iter().enumerate().map(bar).collect()
    };
    let label_stride = [1, 2, 5, 10, 20]
        .into_iter()
        .find(|&label_stride| label_stride as f64 * row_height >= MIN_LABEL_SPACING)
        .unwrap_or(50);
    let depths_per_row = overview.depths_per_row();
    let heading = Message::new(if depths_per_row == 1 { "overview.effort" } else { "overview.effort_banded" })
        .count(depths_per_row);
    html! {
        <g class="sl-depth-counts">
            <g
                stroke-width={svg::format_coordinate(
                    if row_height > 8.0 { (row_height * 0.86).min(40.0) } else { row_height }
                )}>
                <path class="sl-to-come" d={path(total_counts)} /><path class="sl-closed" d={path(&current_counts)} />
            </g>
            {svg::render_text("sl-end", Point::new(tree.min.x - 6.0, 16.0), app.t("overview.depth"))}
            {svg::render_text("sl-end", Point::new(bars.max.x, 16.0), app.format_message(heading))}
            if tree.size().width > 420.0 {
                {svg::render_text("sl-start", Point::new(tree.min.x + 8.0, 16.0), app.t("overview.across"))}
            }
            for row in (0..current_counts.len()).step_by(label_stride) {
                {svg::render_text(
                    "sl-end", Point::new(tree.min.x - 6.0, row_centre_y(row)), format_count(row as u32 * depths_per_row)
                )}
                if current_counts[row] > 0 {
                    {svg::render_text(
                        "sl-end sl-count", Point::new(bars.max.x, row_centre_y(row)), format_count(current_counts[row])
                    )}
                }
            }
        </g>
    }
}

fn render_overview(app: &AppContext, size: Size, is_minimap: bool) -> Option<Html> {
    let explorer = app.explorer();
    let overview = explorer.overview()?;
    let frame = explorer.frame()?;
    let layout = OverviewLayout::new(overview, size, is_minimap);
    let render_path = |id: NodeId, class: &'static str| {
        let points: Vec<Point> =
            overview.path_to_root(frame.run, id).into_iter().map(|point| layout.to_pixels(point)).collect();
        let line = svg::format_polyline(points.iter().copied());
        let end = svg::format_dots(points.first().copied(), if is_minimap { 3.5 } else { 6.0 });
        html!(
            <g {class}><path class="sl-casing" d={line.clone()} /><path class={classes!("sl-arc", class)} d={line} />
                <path class="sl-shape" d={end} /></g>
        )
    };
    let current = explorer.selection().focus.filter(|&id| frame.exists(id)).or(frame.current());
    let solution = frame.solution().or(frame.run.solutions().first().copied());
    (layout.tree.size().width > 0.0 && layout.tree.size().height > 0.0).then(|| {
        html! {
            <>
                {render_cells(overview, frame, layout.tree)}
                if !is_minimap { {render_histogram(app, overview, frame, layout)} }
                {current.map(|id| render_path(id, "sl-current"))}
                {solution.map(|id| render_path(id, "sl-solution"))}
            </>
        }
    })
}

/// Returns the size and the SVG content of the overview, for export and printing.
pub fn render_overview_figure(app: &AppContext) -> Option<(Size, Html)> {
    let size = Size::new(1100.0, 620.0);
    Some((size, render_overview(app, size, false)?))
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub is_minimap: bool,
}

/// A tap or a drag moves the tree's camera to the node under the pointer.
#[component]
pub fn RunOverview(&Props { is_minimap }: &Props) -> Html {
    let app = use_app();
    let node = use_node_ref();
    let size = use_size(&node);
    use_gestures(&node, app.scroll_mode(), {
        let app = app.clone();
        Callback::from(move |gesture| {
            let find_node_at = |position: Point| {
                let explorer = app.explorer();
                let tree = OverviewLayout::new(explorer.overview()?, size, is_minimap).tree;
                let x_fraction = (position.x - tree.min.x) / tree.size().width;
                let y_fraction = (position.y - tree.min.y) / tree.size().height;
                explorer.overview()?.node_at(explorer.frame()?, x_fraction, y_fraction)
            };
            match gesture {
                Gesture::Drag { position, .. } => app.dispatch(ExplorerAction::Focus(find_node_at(position))),
                Gesture::Tap { position, .. } => {
                    app.dispatch(ExplorerAction::Focus(find_node_at(position)));
                    app.dispatch(ExplorerAction::ShowOverview(false));
                }
                Gesture::Zoom { factor, .. } if factor > 1.0 => app.dispatch(ExplorerAction::ShowOverview(false)),
                _ => {}
            }
        })
    });
    let explorer = app.explorer();
    let content = use_memo((explorer.frame_id(), explorer.selection().focus, size, app.locale, is_minimap), |_| {
        render_overview(&app, size, is_minimap)
    });
    let label = app.t(if is_minimap { "camera.overview" } else { "overview.label" });
    html! {
        <div ref={node} class={if is_minimap { "sl-minimap" } else { "sl-canvas sl-whole" }} role="img"
            aria-label={label} title={is_minimap.then_some(label)}>
            <svg class="sl-drawing" viewBox={svg::format_view_box(size)}>{(*content).clone()}</svg>
        </div>
    }
}
