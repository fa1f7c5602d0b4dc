//! A range input whose thumb always shows its `value` property.

use web_sys::HtmlInputElement;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    /// The accessible name.
    pub label: AttrValue,
    pub value: f64,
    /// The range is `0..=max`.
    pub max: f64,
    #[prop_or(1.0)]
    pub step: f64,
    /// The text that a screen reader announces instead of `value`.
    #[prop_or_default]
    pub value_text: Option<AttrValue>,
    /// Called with each new value while the thumb moves.
    pub oninput: Callback<f64>,
    /// Called when the thumb is released.
    #[prop_or_default]
    pub onchange: Option<Callback<Event>>,
}

#[component]
pub fn Slider(props: &Props) -> Html {
    let input = use_node_ref();
    // The browser clamps a value to the current `max`, and Yew writes `value` before the other attributes. The value is
    // therefore written after every render, which also resets the thumb if the parent ignored an `oninput`.
    use_effect({
        let input = input.clone();
        let value = props.value;
        move || {
            if let Some(input) = input.cast::<HtmlInputElement>() {
                input.set_value_as_number(value);
            }
        }
    });
    let oninput =
        props.oninput.reform(|event: InputEvent| event.target_unchecked_into::<HtmlInputElement>().value_as_number());
    html! {
        <input ref={input} type="range" min="0" max={props.max.to_string()} step={props.step.to_string()}
            aria-label={&props.label} aria-valuetext={props.value_text.clone()} {oninput}
            onchange={props.onchange.clone()} />
    }
}
