//! Exports a rendered SVG element as a file with inline styles, as presentation programs require.

use gloo::utils::window;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Element, XmlSerializer};

const PAINT_PROPERTIES: [&str; 9] = [
    "fill",
    "fill-opacity",
    "stroke",
    "stroke-width",
    "stroke-dasharray",
    "stroke-linecap",
    "stroke-linejoin",
    "opacity",
    "shape-rendering",
];
const TEXT_PROPERTIES: [&str; 5] = ["font-family", "font-size", "font-weight", "text-anchor", "text-decoration"];
/// The elements that exist only for hit testing and selection.
const INTERACTIVE_SELECTOR: &str = ".sl-halo, .sl-vertex-halo, .sl-edge-handle, .sl-edge-target";

fn query_all(root: &Element, selector: &str) -> Result<Vec<Element>, JsValue> {
    let found = root.query_selector_all(selector)?;
    Ok((0..found.length()).filter_map(|index| found.get(index)).map(JsCast::unchecked_into).collect())
}

/// Serialises `svg` with its computed styles. It must be attached to the document.
pub fn export_svg(svg: &Element) -> Result<String, JsValue> {
    let copy: Element = svg.clone_node_with_deep(true)?.unchecked_into();
    let shape_selector = "path, rect, circle, text, tspan";
    for (original, copy) in query_all(svg, shape_selector)?.iter().zip(query_all(&copy, shape_selector)?) {
        let style = window().get_computed_style(original)?.ok_or(JsValue::NULL)?;
        let is_text = matches!(original.tag_name().as_str(), "text" | "tspan");
        for name in PAINT_PROPERTIES.iter().chain(TEXT_PROPERTIES.iter().filter(|_| is_text)) {
            match style.get_property_value(name)?.as_str() {
                "none" | "auto" | "1" | "butt" | "miter" | "normal" if !matches!(*name, "fill" | "stroke") => {}
                value => copy.set_attribute(name, value)?,
            }
        }
        // Some programs paint a text's stroke over its fill, which would hide the text.
        if is_text {
            copy.set_attribute("stroke", "none")?;
        }
    }
    query_all(&copy, INTERACTIVE_SELECTOR)?.iter().for_each(Element::remove);
    for element in query_all(&copy, "*")? {
        for name in ["class", "data-hit", "data-node", "data-edge", "tabindex", "role", "aria-label", "aria-hidden"] {
            element.remove_attribute(name)?;
        }
    }
    // XML cannot represent these characters, even as references.
    let is_allowed =
        |c: &char| !matches!(c, '\0'..='\x08' | '\x0B' | '\x0C' | '\x0E'..='\x1F' | '\u{FFFE}' | '\u{FFFF}');
    Ok(XmlSerializer::new()?.serialize_to_string(&copy)?.chars().filter(is_allowed).collect())
}
