//! The one grid renderer. It draws each style as one SVG path, so the element count does not grow with the grid.

use crate::layout::grid::{
    BAND_COUNT, CellDetail, CellLabel, GridLabels, GridMarks, GridViewport, LabelKind, MIN_CLOSED_VALUE_CELL_SIZE,
    Segment, TerrainLevel,
};
use crate::layout::node_style::NodeStyle;
use crate::layout::{Point, Rect, Size};
use crate::problems::maze::{Cell, Maze};
use crate::search::Named;
use crate::ui::svg;
use yew::prelude::*;

/// The minimum cell size, in pixels, for grid lines, hatching and the outlines of cells.
const MIN_DETAIL_CELL_SIZE: f64 = 7.0;
/// The styles whose cells have an outline, so that they differ from the contours by more than colour.
const OUTLINED_STYLES: [NodeStyle; 4] = [NodeStyle::Open, NodeStyle::BackOpen, NodeStyle::Dropped, NodeStyle::Best];

/// Renders `segments` as one path.
pub fn render_segments(class: &'static str, segments: impl IntoIterator<Item = Segment>) -> Html {
    html!(<path {class} d={segments.into_iter().map(svg::format_polyline).collect::<String>()} />)
}

/// Renders `arrows`, each from its tail to its tip.
pub fn render_arrows(arrows: &[Segment]) -> Html {
    let format_arrow = |&[tail, tip]: &Segment| {
        let head_length = ((tip - tail).length() * 0.6).clamp(4.5, 7.0);
        svg::format_polyline([tail, tip]) + &svg::format_arrowhead(tip, tip - tail, head_length)
    };
    html!(<path class="sl-grid-arrows" d={arrows.iter().map(format_arrow).collect::<String>()} />)
}

pub fn format_band_class(band: usize) -> String {
    format!("sl-grid-band-{band}")
}

fn format_square(Rect { min, max }: Rect) -> String {
    svg::format_polyline([min, Point::new(max.x, min.y), max, Point::new(min.x, max.y)]) + "Z"
}

fn render_label(CellLabel { kind, text, bounds }: &CellLabel) -> Html {
    match kind {
        LabelKind::Cost => svg::render_text("sl-grid-cost", bounds.centre(), text.clone()),
        LabelKind::EndpointCost => svg::render_text_with_background("sl-grid-cost", bounds.centre(), text, 12.0),
        LabelKind::Value | LabelKind::PathValue => svg::render_text("sl-grid-value", bounds.centre(), text.clone()),
    }
}

/// Draws the part of `maze` in `viewport`, with the maze's top left corner at the origin.
#[derive(Clone, Copy)]
pub struct GridRenderer<'a> {
    pub maze: &'a Maze,
    pub viewport: &'a GridViewport,
}

impl GridRenderer<'_> {
    /// Renders one path for each of `classes`. `classify` returns a cell's index in `classes`, if it has one.
    fn render_areas(self, classes: Vec<String>, classify: &dyn Fn(Cell) -> Option<usize>) -> Html {
        let paths = self.viewport.format_areas(classes.len(), classify);
        html! {
            <g class="sl-grid-areas" transform={format!("scale({})", self.viewport.cell_size)}>
                for (class, d) in classes.into_iter().zip(paths) { <path {class} {d} /> }
            </g>
        }
    }

    /// Renders the grid lines, the walls and the hatching, which do not depend on the search.
    pub fn render_terrain(self) -> Html {
        let GridRenderer { maze, viewport } = self;
        let is_detailed = viewport.cell_size >= MIN_DETAIL_CELL_SIZE;
        let get_level = |cell| TerrainLevel::from_terrain(maze.grid.terrain(cell));
        let hatching = viewport.iter_cells(MIN_DETAIL_CELL_SIZE).filter_map(|cell| {
            let square = Rect::from_center_size(viewport.centre(cell), Size::new(1.0, 1.0));
            Some(get_level(cell)?.compute_hatching(square.inflate((viewport.cell_size - 1.0) / 2.0)))
        });
        let grid_lines = if is_detailed { viewport.find_boundaries(&|_, _| true) } else { Vec::new() };
        // Cells that are too small for hatching are shaded.
        let classes = ["sl-grid-wall", "sl-grid-shade-low", "sl-grid-shade-medium", "sl-grid-shade-high"];
        let classify = |cell| match get_level(cell) {
            Some(level) => (!is_detailed).then_some(1 + level as usize),
            None => (!maze.grid.is_free(cell)).then_some(0),
        };
        html! {
            <g>
                {render_segments("sl-grid-lines", grid_lines)}
                {render_segments("sl-grid-hatching", hatching.flatten())}
                {self.render_areas(classes.map(String::from).into(), &classify)}
                {svg::render_rect("sl-grid-border", viewport.bounds(), 0.0)}
            </g>
        }
    }

    fn render_fills(self, marks: &GridMarks) -> Html {
        let style_classes = NodeStyle::all().iter().map(|style| format!("sl-grid-fill {}", style.class()));
        let classes = (0..BAND_COUNT).map(format_band_class).chain(style_classes).collect();
        self.render_areas(classes, &|cell| {
            let mark = marks.get(cell);
            (mark.style != NodeStyle::Unseen).then(|| mark.band.map_or(BAND_COUNT + mark.style as usize, usize::from))
        })
    }

    fn render_outlines(self, marks: &GridMarks) -> Html {
        let viewport = self.viewport;
        let format_outlines = |style| -> String {
            let cells = viewport.iter_cells(MIN_DETAIL_CELL_SIZE).filter(|&cell| marks.get(cell).style == style);
            cells.map(|cell| format_square(viewport.marker_rect(cell).inflate(-1.0))).collect()
        };
        html! {
            <g>
                for style in OUTLINED_STYLES {
                    <path class={classes!("sl-grid-outline", style.class())} d={format_outlines(style)} />
                }
            </g>
        }
    }

    /// Renders the cells that only this run of a comparison has expanded: outlined and dotted, or tinted if small.
    fn render_exclusive_cells(self, marks: &GridMarks) -> Html {
        let viewport = self.viewport;
        let cells = viewport.iter_cells(MIN_DETAIL_CELL_SIZE).filter(|&cell| marks.get(cell).is_exclusive);
        let is_centre_free = viewport.cell_size < MIN_CLOSED_VALUE_CELL_SIZE;
        let offset = Point::new(1.0, -1.0) * if is_centre_free { 0.0 } else { viewport.cell_size * 0.34 };
        let dots = svg::format_dots(cells.map(|cell| viewport.centre(cell) + offset), 1.2);
        let classify = |cell| marks.get(cell).is_exclusive.then_some(0);
        html! {
            <g>
                {render_segments("sl-grid-exclusive-outline", marks.find_exclusive_outline(viewport))}
                <path class="sl-grid-exclusive-dots" d={dots} />
                if marks.has_exclusive_cells() && viewport.cell_size < MIN_DETAIL_CELL_SIZE {
                    {self.render_areas(vec!["sl-grid-exclusive-area".into()], &classify)}
                }
            </g>
        }
    }

    /// Renders the path of the reference of a user's search, and the cells that it expected.
    fn render_reference(self, marks: &GridMarks) -> Html {
        let viewport = self.viewport;
        let line = svg::format_polyline(marks.reference_path.iter().map(|&cell| viewport.centre(cell)));
        let render_cell = |&cell: &Cell| svg::render_rect("sl-expected", viewport.marker_rect(cell).inflate(1.0), 2.0);
        html! {
            if !marks.reference_path.is_empty() || !marks.expected_cells.is_empty() {
                <g class="sl-reference">
                    <path class="sl-grid-path" d={line} stroke-width={svg::format_coordinate(self.path_width())} />
                    {for marks.expected_cells.iter().map(render_cell)}
                </g>
            }
        }
    }

    fn path_width(self) -> f64 {
        (self.viewport.cell_size * 0.17).clamp(2.0, 4.5)
    }

    /// Renders the path, its last cell, and the backgrounds of the `labels` on it.
    fn render_path(self, marks: &GridMarks, labels: &[CellLabel]) -> Html {
        let viewport = self.viewport;
        let points = marks.path.iter().map(|&cell| viewport.centre(cell));
        let line = AttrValue::from(svg::format_polyline(points));
        let width = self.path_width();
        let last_cell = marks.path.last().filter(|&&cell| !marks.is_solution || self.maze.goal != Some(cell));
        let last_square = last_cell.map(|&cell| viewport.marker_rect(cell).inflate(-1.0));
        let path_labels = labels.iter().filter(|label| {
            label.kind == LabelKind::PathValue && !last_square.is_some_and(|last| last.contains(label.bounds.centre()))
        });
        let backgrounds = path_labels.map(|label| {
            let size = Size::new((label.bounds.size().width + 5.0).max(16.0), 16.0);
            svg::render_rect("sl-grid-path-label", Rect::from_center_size(label.bounds.centre(), size), 8.0)
        });
        html! {
            <g class={if marks.is_solution { "sl-solution" } else { "sl-current" }}>
                <path class="sl-grid-path-casing" d={&line} stroke-width={svg::format_coordinate(width + 2.0)} />
                <path class="sl-grid-path" d={&line} stroke-width={svg::format_coordinate(width)} />
                <g>{last_square.map(|square| svg::render_rect("sl-grid-current", square, 2.0))}</g>
                <g>{for backgrounds}</g>
            </g>
        }
    }

    fn render_endpoint(self, cell: Option<Cell>, name: &'static str, letter: &'static str) -> Html {
        let radius = self.viewport.disc_radius();
        html! {
            <g class="sl-grid-endpoint" data-endpoint={name}>
                if let Some(centre) = cell.map(|cell| self.viewport.centre(cell)) {
                    <circle data-node={name} cx={svg::format_coordinate(centre.x)}
                        cy={svg::format_coordinate(centre.y)} r={svg::format_coordinate(radius)} />
                    {svg::render_text(classes!((radius < 11.0).then_some("sl-grid-small")), centre, letter)}
                }
            </g>
        }
    }

    /// Renders every layer. `terrain` is the result of [`GridRenderer::render_terrain`], which a view may cache, and
    /// `get_detail` returns the value and the parent of a marked cell.
    pub fn render(self, terrain: Html, marks: &GridMarks, get_detail: &dyn Fn(Cell) -> CellDetail) -> Html {
        let GridRenderer { maze, viewport } = self;
        let GridLabels { labels, arrows } = GridLabels::new(maze, viewport, marks, get_detail);
        html! {
            <g class="sl-grid-layers">
                {svg::render_rect("sl-grid-background", viewport.bounds(), 0.0)}
                {self.render_fills(marks)}
                {terrain}
                {render_segments("sl-grid-contours", marks.find_contour_lines(viewport))}
                {self.render_outlines(marks)}
                {self.render_exclusive_cells(marks)}
                {self.render_reference(marks)}
                {self.render_path(marks, &labels)}
                {render_arrows(&arrows)}
                {self.render_endpoint(maze.start, "start", "S")}
                {self.render_endpoint(maze.goal, "goal", "G")}
                <g>{for labels.iter().map(render_label)}</g>
            </g>
        }
    }
}
