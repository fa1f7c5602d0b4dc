//! Hooks that constrain an element's height, to avoid layout shifts and partly visible rows.

use super::{set_pixel_properties, use_size};
use yew::prelude::*;

/// Sets `--peak-height` on `node` to the greatest height of `content` since its width or `key` last changed.
#[hook]
pub fn use_peak_height<K: PartialEq + 'static>(node: &NodeRef, content: &NodeRef, key: K) {
    let size = use_size(content);
    let peak_height = use_memo((key, size.width), |_| std::cell::Cell::new(0.0));
    peak_height.set(size.height.max(peak_height.get()));
    use_effect_with((node.clone(), peak_height.get()), |(node, height)| {
        set_pixel_properties(node, &[("--peak-height", *height)]);
    });
}

/// Sets `--rows-height` on `node` to its height, rounded down to a multiple of `row_height`.
#[hook]
pub fn use_whole_row_height(node: &NodeRef, row_height: f64) {
    let height = (use_size(node).height / row_height).floor() * row_height;
    use_effect_with((node.clone(), height), |(node, height)| {
        set_pixel_properties(node, &[("--rows-height", *height)]);
    });
}
