//! An action changes the revisions of its own features only, so that other components are not rendered.

use crate::driver::Driver;
use searchlab::search::Algorithm;
use searchlab::state::{Action, Edit, ExplorerAction, Feature, Theme};
use strum::VariantArray;

fn list_changed_features(driver: &mut Driver, action: impl Into<Action>) -> Vec<Feature> {
    let before: Vec<u32> = Feature::VARIANTS.iter().map(|&feature| driver.0.feature_revision(feature)).collect();
    driver.dispatch(action);
    let features = Feature::VARIANTS.iter().copied();
    features.filter(|&feature| driver.0.feature_revision(feature) != before[feature as usize]).collect()
}

#[test]
fn playback_changes_only_the_explorer() {
    let mut driver = Driver::open_example("romania");
    for action in [ExplorerAction::Seek(2), ExplorerAction::Tick, ExplorerAction::Hover(None)] {
        assert_eq!(list_changed_features(&mut driver, action), [Feature::Explorer]);
    }
    assert!(!list_changed_features(&mut driver, ExplorerAction::StepForward).contains(&Feature::Document));
}

#[test]
fn edit_changes_the_document_and_a_theme_does_not() {
    let mut driver = Driver::open_example("romania");
    let changed = list_changed_features(&mut driver, Action::Edit(Edit::Algorithm(Algorithm::Bfs)));
    assert!(changed.contains(&Feature::Document) && changed.contains(&Feature::Explorer), "{changed:?}");
    let changed = list_changed_features(&mut driver, Action::SetTheme(Theme::Dark));
    assert!(changed.contains(&Feature::ViewSettings), "{changed:?}");
    assert!(!changed.contains(&Feature::Document) && !changed.contains(&Feature::Explorer), "{changed:?}");
}
