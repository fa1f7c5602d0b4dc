//! The runs behind the thumbnails of the Examples dialog.

use searchlab::scenario::{EXAMPLES, Example};
use searchlab::state::View;
use searchlab::state::gallery::{ExamplePreview, MAX_PREVIEW_SELECTIONS};
use searchlab::task::Task;

fn compute_preview(name: &str) -> ExamplePreview {
    let mut preview = ExamplePreview::new(Example::find(name).unwrap()).unwrap();
    preview.run_to_completion();
    preview
}

#[test]
fn every_preview_is_bounded_and_all_but_the_largest_are_solved() {
    for example in EXAMPLES.iter().filter(|example| !example.needs_python()) {
        let preview = compute_preview(example.name);
        let run = preview.explorer.frame().unwrap().run;
        assert!(run.totals().selected <= u64::from(MAX_PREVIEW_SELECTIONS), "{}", example.name);
        assert_eq!(run.solutions().is_empty(), example.name == "ida-star-15", "{}", example.name);
    }
}

#[test]
fn a_preview_shows_the_last_step_of_the_default_view_unless_it_has_a_variant() {
    let get_position = |name| {
        let explorer = compute_preview(name).explorer;
        (explorer.settings().view, explorer.position())
    };
    assert_eq!(get_position("five-cities"), (View::Map, (5, 5)));
    assert_eq!(get_position("graphsearch"), (View::Map, (2, 5)));
    assert_eq!(get_position("martelli-fm").0, View::Map);
    assert_eq!(get_position("martelli").0, View::Tree);
}

#[test]
fn only_a_problem_without_a_map_has_a_featured_state() {
    assert_eq!(compute_preview("romania").featured_state(), None);
    for (name, is_goal) in [("lecture-ordered", false), ("queens", true)] {
        let preview = compute_preview(name);
        let frame = preview.explorer.frame().unwrap();
        let path = frame.run.path(frame.solution().unwrap(), frame.step());
        let expected_node = if is_goal { path[path.len() - 1] } else { path[0] };
        assert_eq!(preview.featured_state(), Some(frame.run.state(expected_node)), "{name}");
    }
}
