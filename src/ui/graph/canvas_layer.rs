//! The canvas behind the SVG, on which the vertices and edges of a large graph are rasterized.

use crate::layout::graph::{Colour, Marks, Palette, Raster, VisibleScene};
use crate::layout::{Point, Size};
use gloo::utils::window;
use std::rc::Rc;
use wasm_bindgen::{Clamped, JsCast};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};
use yew::prelude::*;

/// A higher device pixel ratio does not visibly improve the dots.
const MAX_PIXEL_RATIO: f64 = 2.0;

#[derive(Clone, Properties)]
pub struct Props {
    pub scene: Rc<VisibleScene>,
    pub marks: Rc<Marks>,
    pub offset: Point,
    pub size: Size,
}

impl PartialEq for Props {
    fn eq(&self, other: &Props) -> bool {
        let is_same = Rc::ptr_eq(&self.scene, &other.scene) && Rc::ptr_eq(&self.marks, &other.marks);
        is_same && (self.offset, self.size) == (other.offset, other.size)
    }
}

/// Reads the palette from CSS custom properties, which must have the form `#rrggbb`.
fn read_palette(canvas: &HtmlCanvasElement) -> Option<Palette> {
    let style = window().get_computed_style(canvas).ok()??;
    let read_colour = |property: &str| -> Colour {
        let value = style.get_property_value(property).unwrap_or_default();
        let [_, red, green, blue] =
            u32::from_str_radix(value.trim().trim_start_matches('#'), 16).unwrap_or_default().to_be_bytes();
        [red, green, blue]
    };
    let edge_colours =
        ["--arc", "--abandoned", "--strong", "--current-line", "--reference-line", "--solution-line"].map(read_colour);
    let vertex_colours =
        ["--solution-line", "--accent", "--back-line", "--closed-line", "--back-line", "--abandoned", "--arc"]
            .map(read_colour);
    Some(Palette { background: read_colour("--canvas"), edges: edge_colours, vertices: vertex_colours })
}

fn paint_canvas(
    canvas: &HtmlCanvasElement,
    Props { scene, marks, offset, size }: &Props,
    palette: &Palette,
) -> Option<()> {
    let pixel_ratio = window().device_pixel_ratio().clamp(1.0, MAX_PIXEL_RATIO);
    let [width, height] = [size.width, size.height].map(|side| (side * pixel_ratio).round().max(1.0) as u32);
    if (canvas.width(), canvas.height()) != (width, height) {
        canvas.set_width(width);
        canvas.set_height(height);
    }
    let raster = Raster::paint(scene, marks, *offset, pixel_ratio, [width as usize, height as usize], palette);
    let image = ImageData::new_with_u8_clamped_array(Clamped(raster.pixels.as_flattened()), width).ok()?;
    canvas.get_context("2d").ok()??.unchecked_into::<CanvasRenderingContext2d>().put_image_data(&image, 0.0, 0.0).ok()
}

#[component]
pub fn CanvasLayer(props: &Props) -> Html {
    // Subscribes to the context only so that a theme change repaints the canvas.
    let _app = crate::ui::context::use_app();
    let node = use_node_ref();
    let last_painted = use_mut_ref(|| None);
    let canvas = node.clone();
    let props = props.clone();
    use_effect(move || {
        let Some((palette, canvas)) = canvas.cast().and_then(|canvas| Some((read_palette(&canvas)?, canvas))) else {
            return;
        };
        let inputs = Some((props.clone(), palette));
        if last_painted.replace(inputs.clone()) != inputs {
            paint_canvas(&canvas, &props, &palette);
        }
    });
    html!(<canvas ref={node} class="sl-graph-canvas" aria-hidden="true" />)
}
