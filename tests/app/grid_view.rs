//! The contours, labels and geometry of the grid view.

use super::driver::Driver;
use super::grid_editing::get_maze;
use searchlab::layout::grid::{GridLabels, GridViewport, LabelKind, TerrainLevel};
use searchlab::layout::node_style::NodeStyle;
use searchlab::layout::{Point, Rect};
use searchlab::problems::maze::{Cell, Grid, Terrain};
use searchlab::search::{Algorithm, Cost, Named};
use searchlab::state::grid::{ContourMode, GridOverlay, GridOverlayCache, GridSettings};
use searchlab::state::{Edit, ExplorerAction};
use serde_json::json;
use std::rc::Rc;

fn create_overlay(driver: &Driver) -> Rc<GridOverlay> {
    GridOverlayCache::default().get_overlay(driver.0.explorer(), &get_maze(driver).grid)
}

fn format_scale(driver: &Driver) -> Option<String> {
    create_overlay(driver).scale().map(|scale| scale.format_labels().join(" to "))
}

fn set_contours(driver: &mut Driver, contours: ContourMode) -> &mut Driver {
    driver.dispatch(ExplorerAction::SetGridSettings(GridSettings { contours, ..GridSettings::default() }))
}

fn load_rows(rows: &[&str], algorithm: &str) -> Driver {
    let problem = json!({"kind": "maze", "rows": rows, "start": [0, 0], "goal": [rows[0].len() - 1, 0]});
    Driver::load_scenario(&json!({"version": 1, "problem": problem, "strategy": {"kind": algorithm}}).to_string())
}

#[test]
fn contours_follow_the_key_unless_a_measure_is_chosen() {
    let mut driver = Driver::open_example("maze");
    assert_eq!(format_scale(&driver).unwrap(), "f = 16 to 26");
    assert_eq!(format_scale(set_contours(&mut driver, ContourMode::G)).unwrap(), "g = 0 to 26");
    assert_eq!(format_scale(set_contours(&mut driver, ContourMode::Off)), None);
    assert!(format_scale(set_contours(&mut driver, ContourMode::H)).unwrap().starts_with("h = 0 to"));
    // Uniform-cost search computes no h.
    assert_eq!(format_scale(driver.apply_edit(Edit::Algorithm(Algorithm::Ucs))).unwrap(), "g = 0 to 26");
    assert_eq!(format_scale(&load_rows(&["..9.."], "dfs")).unwrap(), "d = 0 to 3");
}

#[test]
fn a_closed_cell_keeps_its_band_at_every_step() {
    let mut driver = load_rows(&["........"], "ucs");
    let grid = get_maze(&driver).grid;
    let mut cache = GridOverlayCache::default();
    for step in 0..=8 {
        driver.dispatch(ExplorerAction::Seek(step));
        let overlay = cache.get_overlay(driver.0.explorer(), &grid);
        let bands: Vec<u8> = (0..8).filter_map(|x| overlay.marks.get(Cell { x, y: 0 }).band).collect();
        assert_eq!(bands, [0, 1, 2, 3, 4, 5, 6, 6][..step as usize]);
        assert_eq!(overlay.marks.get(Cell { x: step as u16, y: 0 }).style == NodeStyle::Open, step < 8);
    }
    let viewport = GridViewport::from_whole_grid(&grid, 10.0);
    let lines = cache.get_overlay(driver.0.explorer(), &grid).marks.find_contour_lines(&viewport);
    let expected = [10.0, 20.0, 30.0, 40.0, 50.0, 60.0].map(|x| [Point::new(x, 0.0), Point::new(x, 10.0)]);
    assert_eq!(lines, expected);
}

#[test]
fn the_scale_does_not_reveal_the_solution_cost_in_predict_mode() {
    for rows in [["....."], ["..9.."], ["...#."]] {
        let mut driver = load_rows(&rows, "ucs");
        assert_eq!(format_scale(driver.dispatch(ExplorerAction::TogglePredict)).unwrap(), "g = 0 to ≥ 6");
        assert_eq!(format_scale(driver.dispatch(ExplorerAction::Seek(2))).unwrap(), "g = 0 to ≥ 6");
    }
}

#[test]
fn a_cell_shows_its_value_and_its_parent() {
    let mut driver = load_rows(&["..9.."], "ucs");
    let overlay = create_overlay(driver.seek_end());
    let detail = overlay.get_detail(driver.0.explorer(), Cell { x: 2, y: 0 });
    assert_eq!((detail.value, detail.parent), (Some(Cost::from_integer(10)), Some(Cell { x: 1, y: 0 })));
    assert!(overlay.find_status(Cell { x: 5, y: 0 }).is_none());
}

#[test]
fn labels_stay_in_their_cells_and_never_overlap() {
    let mut driver = Driver::open_example("maze");
    let maze = get_maze(&driver);
    for &algorithm in Algorithm::all().iter().filter(|algorithm| !algorithm.is_stack_based()) {
        let overlay = create_overlay(driver.apply_edit(Edit::Algorithm(algorithm)).seek_end());
        for cell_size in [17.0, 18.0, 25.0, 26.0, 30.0, 40.0, 80.0] {
            let viewport = GridViewport::from_whole_grid(&maze.grid, cell_size);
            let get_detail = |cell| overlay.get_detail(driver.0.explorer(), cell);
            let GridLabels { labels, arrows } = GridLabels::new(&maze, &viewport, &overlay.marks, &get_detail);
            assert_eq!(labels.is_empty(), cell_size < 18.0);
            assert!(arrows.is_empty() || cell_size >= 28.0);
            for (index, label) in labels.iter().enumerate() {
                let square = viewport.marker_rect(viewport.find_cell(label.bounds.centre()));
                assert!(square.contains(label.bounds.min) && square.contains(label.bounds.max), "{label:?}");
                assert!(labels[..index].iter().all(|other| !other.bounds.overlaps(label.bounds.inflate(-0.01))));
            }
            let cost_count = labels.iter().filter(|label| label.kind == LabelKind::Cost).count();
            assert!(cost_count == 21 || cell_size < 40.0, "{algorithm:?}: {cost_count} costs");
        }
    }
}

#[test]
fn terrain_levels_list_the_costs_that_occur() {
    let grid = get_maze(&load_rows(&[".#2399"], "ucs")).grid;
    assert_eq!(TerrainLevel::list_levels(&grid), [(TerrainLevel::Low, vec![2, 3]), (TerrainLevel::High, vec![9])]);
}

#[test]
fn only_visible_pixels_of_the_largest_grid_are_examined() {
    let grid = Grid::from_fn(1024, 1024, |_| Terrain::FREE);
    let view = Rect { min: Point::default(), max: Point::new(400.0, 400.0) };
    for (cell_size, expected_count) in [(0.25, 256 * 256), (40.0, 100)] {
        let call_count = std::cell::Cell::new(0);
        GridViewport::new(&grid, cell_size, view).format_areas(1, &|_| {
            call_count.update(|count| count + 1);
            None
        });
        assert_eq!(call_count.get(), expected_count);
    }
}

#[test]
fn a_disc_that_is_larger_than_its_cell_can_be_pressed_anywhere() {
    let maze = get_maze(&Driver::open_example("maze"));
    let viewport = GridViewport::from_whole_grid(&maze.grid, 4.0);
    let centre = viewport.centre(maze.goal.unwrap());
    assert_eq!(viewport.find_pressed_cell(&maze, centre - Point::new(7.0, 0.0)), maze.goal.unwrap());
    assert_eq!(viewport.find_pressed_cell(&maze, centre - Point::new(12.0, 0.0)), Cell { x: 15, y: 5 });
}
