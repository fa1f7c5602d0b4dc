//! One run's tree or map, rendered by the standard views from that run's explorer.

use crate::layout::tree::Vertices;
use crate::ui::context::{AppScope, ExplorerId, use_app};
use crate::ui::problems::get_problem_view;
use crate::ui::tree::TreeView;
use crate::ui::widgets::ToolbarSlot;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct FrameProps {
    /// The run's settings.
    pub header: Html,
    pub children: Html,
}

/// A run's header and picture. The picture's toolbar is rendered in the header, which saves a row.
#[component]
pub fn RunFrame(FrameProps { header, children }: &FrameProps) -> Html {
    let container = use_node_ref();
    let slot = use_state_eq(ToolbarSlot::default);
    use_effect_with((container.clone(), slot.setter()), |(container, slot)| slot.set(ToolbarSlot(container.cast())));
    html! {
        <>
            <div class="sl-run-column-head">{header.clone()}<div ref={container} /></div>
            <div class="sl-pictures">
                <ContextProvider<ToolbarSlot> context={(*slot).clone()}>
                    {children.clone()}
                </ContextProvider<ToolbarSlot>>
            </div>
        </>
    }
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub run_index: usize,
}

/// An instance is valid for one comparison, so the parent must key it by the comparison's id.
#[component]
pub fn RunView(&Props { run_index }: &Props) -> Html {
    let app = use_app();
    let map =
        if app.compare_state().shows_trees { None } else { get_problem_view(&app.scenario().problem).render_map() };
    html! {
        <ContextProvider<AppScope> context={app.scope_for(ExplorerId::ComparedRun(run_index))}>
            {map.unwrap_or_else(|| html!(<TreeView vertices={Vertices::Nodes} />))}
        </ContextProvider<AppScope>>
    }
}
