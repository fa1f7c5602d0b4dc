//! The states that one run has expanded and another has not.

use super::compare_map_callback;
use crate::comparison::Comparison;
use crate::i18n::Message;
use crate::narration::Narrator;
use crate::search::Step;
use crate::state::ExplorerAction;
use crate::state::compare::CompareAction;
use crate::ui::context::AppContext;
use crate::ui::hooks::use_whole_rows;
use crate::ui::widgets::render_select;
use yew::prelude::*;

/// The maximum number of states in one list. The remainder is shown as a count.
const MAX_LISTED: usize = 100;

#[derive(Properties, PartialEq)]
struct StateListProps {
    label: AttrValue,
    children: Html,
}

#[component]
fn StateList(StateListProps { label, children }: &StateListProps) -> Html {
    let list = use_node_ref();
    use_whole_rows(&list);
    html!(<ul ref={list} class="sl-scroll" tabindex="0" aria-label={label}>{children.clone()}</ul>)
}

fn render_exclusive_states(
    app: &AppContext,
    comparison: &Comparison,
    (first, second): (usize, usize),
    step: Step,
) -> Html {
    let explorer = app.explorer();
    let narrator = Narrator::new(&*comparison.runs()[first], comparison.problem(first));
    let count = comparison.count_exclusive(first, second, step);
    let title = Message::new("compare.only").with("run", first + 1).count(count);
    html! {
        <div class="sl-only-list">
            <p data-look={first.to_string()}>{app.render_message(&title)}</p>
            <StateList label={app.format_message(title)}>
                for state in comparison.list_exclusive_states(first, second, step, 0..count.min(MAX_LISTED)) {
                    <li class={classes!((explorer.selection().hovered == Some(state)).then_some("sl-marked"))}
                        onpointerenter={app.action_callback(ExplorerAction::Hover(Some(state)))}
                        onpointerleave={app.action_callback(ExplorerAction::Hover(None))}>
                        {narrator.format_state(state)}
                    </li>
                }
                if count > MAX_LISTED {
                    <li class="sl-hint">
                        {app.format_message(Message::new("compare.more").count(count - MAX_LISTED))}
                    </li>
                }
            </StateList>
        </div>
    }
}

pub fn render_differences(app: &AppContext, comparison: &Comparison) -> Html {
    let compare_state = app.compare_state();
    let pair @ [first, second] = compare_state.run_list.pair();
    let run_count = comparison.runs().len();
    let step = Step(compare_state.playback().position().0);
    let pairs =
        (0..run_count).flat_map(|first| (first + 1..run_count).map(move |second| [first, second])).map(|pair| {
            let [first, second] = pair.map(|index| index + 1);
            let text = app.format_message(Message::new("compare.pair").with("one", first).with("other", second));
            (pair, format!("{first}-{second}").into(), text.into())
        });
    let is_truncated = pair.iter().any(|&index| comparison.runs()[index].is_recording_truncated());
    let heading = if is_truncated { "compare.expanded_recorded" } else { "compare.expanded" };
    html! {
        <section class="sl-differences" aria-label={app.t("compare.expanded")}>
            <div class="sl-heading sl-unlabelled">
                <h2>{app.t(heading)}</h2>
                if run_count > 2 {
                    {render_select(
                        app.t("compare.pairs"), pairs, &pair, compare_map_callback(app, CompareAction::SetPair)
                    )}
                }
                <span>
                    {app.render_message(
                        &Message::new("compare.both").count(comparison.count_both(first, second, step)),
                    )}
                </span>
            </div>
            {render_exclusive_states(app, comparison, (first, second), step)}
            {render_exclusive_states(app, comparison, (second, first), step)}
        </section>
    }
}
