//! A labelled drop-down list.

use crate::search::Named;
use crate::ui::context::AppContext;
use crate::ui::widgets::CallbackExt;
use web_sys::HtmlSelectElement;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
struct Props {
    label: &'static str,
    /// Each option's value and text.
    options: Vec<(AttrValue, AttrValue)>,
    /// The title of each option group, and the index of its first option.
    groups: Vec<(&'static str, usize)>,
    selected: Option<usize>,
    onselect: Callback<usize>,
}

#[component]
fn Select(props: &Props) -> Html {
    let select = use_node_ref();
    // After a user selection, the browser ignores the options' `selected` attributes.
    let node = select.clone();
    let selected = props.selected;
    use_effect(move || {
        if let Some(select) = node.cast::<HtmlSelectElement>() {
            select.set_selected_index(selected.map_or(-1, |index| index as i32));
        }
    });
    let onchange = props.onselect.filter_map_input(|event: Event| {
        event.target_unchecked_into::<HtmlSelectElement>().selected_index().try_into().ok()
    });
    let render_options = |range: std::ops::Range<usize>| -> Html {
        props.options[range].iter().map(|(value, text)| html!(<option {value}>{text}</option>)).collect()
    };
    let group_start = |group: usize| props.groups.get(group).map_or(props.options.len(), |group| group.1);
    html! {
        <label class="sl-field">
            <span>{props.label}</span>
            <select ref={select} aria-label={props.label} {onchange}>
                {render_options(0..group_start(0))}
                for (group, &(label, first)) in props.groups.iter().enumerate() {
                    <optgroup {label}>{render_options(first..group_start(group + 1))}</optgroup>
                }
            </select>
        </label>
    }
}

/// Renders a drop-down list. Each of `options` is `(value, HTML value attribute, text)`.
pub fn render_select<T: Clone + PartialEq + 'static>(
    label: &'static str,
    options: impl IntoIterator<Item = (T, AttrValue, AttrValue)>,
    current: &T,
    onselect: Callback<T>,
) -> Html {
    render_grouped_select(label, options, |_| None, current, onselect)
}

/// Like [`choose`], but groups consecutive options for which `group` returns the same title.
/// Options without a title must come first.
pub fn render_grouped_select<T: Clone + PartialEq + 'static>(
    label: &'static str,
    options: impl IntoIterator<Item = (T, AttrValue, AttrValue)>,
    group: impl Fn(&T) -> Option<&'static str>,
    current: &T,
    onselect: Callback<T>,
) -> Html {
    let (values, options): (Vec<T>, Vec<_>) =
        options.into_iter().map(|(value, name, text)| (value, (name, text))).unzip();
    let mut groups: Vec<_> =
        values.iter().enumerate().filter_map(|(index, value)| Some((group(value)?, index))).collect();
    groups.dedup_by_key(|group| group.0);
    let selected = values.iter().position(|value| value == current);
    html!(
        <Select key={label} {label} {options} {groups} {selected}
            onselect={onselect.filter_map_input(move |index| values.get(index).cloned())} />
    )
}

/// Renders a drop-down list of `values`, whose texts have the locale keys `{group}.{name}`.
pub fn render_named_select<T: Named + PartialEq>(
    app: &AppContext,
    (label, group): (&'static str, &str),
    values: &[T],
    current: T,
    onselect: Callback<T>,
) -> Html {
    let options = values.iter().map(|&value| (value, value.name().into(), app.translate_value(group, value).into()));
    render_select(app.t(label), options, &current, onselect)
}
