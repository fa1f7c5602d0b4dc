//! The algorithm as pseudocode or a flowchart with the current line highlighted, or the theorems about it.

use super::context::{AppContext, use_app};
use super::flowchart::FlowchartView;
use super::hooks::{scroll_into_view, use_size};
use super::theorems;
use crate::state::Aside;
use web_sys::Element;
use yew::prelude::*;

fn render_lines(app: &AppContext, current_line: Option<usize>) -> Html {
    let explorer = app.explorer();
    let lines = explorer.pseudocode().map_or(&[][..], |procedure| &procedure.lines);
    html! {
        <ol class="sl-lines">
            for (index, line) in lines.iter().enumerate() {
                <li class={classes!((current_line == Some(index)).then_some("sl-lit"))}
                    data-indent={line.indent.to_string()}
                    aria-current={(current_line == Some(index)).then_some("step")}>
                    <span>{&line.number}</span>
                    <span>{app.render_message(&line.text)}</span>
                </li>
            }
        </ol>
    }
}

#[component]
pub fn ProcedurePanel() -> Html {
    let app = use_app();
    let scroller = use_node_ref();
    let size = use_size(&scroller);
    let aside = match app.view_settings().aside {
        Aside::Tables => Aside::Steps,
        aside => aside,
    };
    let current_line = app.explorer().highlighted_line();
    let has_failed =
        app.explorer().theorem_results().is_ok_and(|results| results.iter().any(|result| result.violation.is_some()));
    use_effect_with(
        (scroller.clone(), (current_line.filter(|_| aside != Aside::Theory), has_failed, aside, size)),
        |(scroller, _)| {
            if let Some(scroller) = scroller.cast::<Element>() {
                scroll_into_view(&scroller, ".sl-lit, li:has(.sl-bad)");
            }
        },
    );
    html! {
        <div ref={scroller} class="sl-procedure sl-scroll" tabindex="0" role="group"
            aria-label={app.translate_value("aside", aside)}>
            {match aside {
                Aside::Steps | Aside::Tables | Aside::Flowchart if app.explorer().scenario().user_search.is_some() => {
                    html!(<p class="sl-hint">{app.t("user_run.no_pseudocode")}</p>)
                }
                Aside::Steps | Aside::Tables => render_lines(&app, current_line),
                Aside::Flowchart => html!(<FlowchartView width={size.width} />),
                Aside::Theory => theorems::render_findings(&app),
            }}
        </div>
    }
}
