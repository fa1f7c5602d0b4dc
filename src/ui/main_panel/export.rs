//! Exports and prints the current view. It is rendered again off screen, unclipped and in the light theme.

use super::legend::get_path_class;
use crate::browser::svg_export::export_svg;
use crate::browser::{download, scheduler};
use crate::i18n::Message;
use crate::layout::tree::Vertices;
use crate::layout::{Point, Rect, Size};
use crate::state::{Action, Aside, FigureKind};
use crate::ui::context::{AppContext, use_app};
use crate::ui::problems::get_problem_view;
use crate::ui::widgets::{Icon, Menu};
use crate::ui::{flowchart, state_space, svg, tree};
use gloo::utils::window;
use web_sys::Element;
use yew::prelude::*;

#[derive(Clone, Copy, PartialEq)]
enum OutputFormat {
    Svg,
    Png,
    Print,
}

#[derive(Clone, Copy, PartialEq)]
pub struct ExportJob {
    subject: FigureKind,
    output: OutputFormat,
}

fn render_figure(app: &AppContext, subject: FigureKind) -> Option<(Size, Html)> {
    match subject {
        FigureKind::Map => get_problem_view(&app.explorer().scenario().problem).render_map_figure(app),
        FigureKind::Space => state_space::render_figure(app),
        FigureKind::Tree => tree::render_figure(app, Vertices::Nodes),
        FigureKind::Graph => tree::render_figure(app, Vertices::States),
        FigureKind::Overview => tree::render_overview_figure(app),
        FigureKind::Flowchart => flowchart::render_figure(app),
    }
}

async fn export_figure(app: AppContext, figure: Element, ExportJob { subject, output }: ExportJob) {
    let file_name = |extension| {
        let state = app.state();
        format!(
            "{}-{}-{}.{extension}",
            state.document().file_stem(),
            <&str>::from(subject),
            state.explorer().position().0
        )
    };
    let result = match (output, export_svg(&figure)) {
        (OutputFormat::Print, _) => window().print(),
        (OutputFormat::Svg, Ok(text)) => {
            download::download_text(&app.store, &file_name("svg"), "image/svg+xml", &text);
            return;
        }
        (OutputFormat::Png, Ok(text)) => download::save_png(&app.store, &file_name("png"), &text).await,
        (_, Err(error)) => Err(error),
    };
    download::report_save_result(&app.store, result);
}

#[derive(Properties, PartialEq)]
pub struct MenuProps {
    pub onchoose: Callback<ExportJob>,
}

#[component]
pub fn ExportMenu(MenuProps { onchoose }: &MenuProps) -> Html {
    let app = use_app();
    let render_item = |label: Message, subject, output| {
        let onclick = onchoose.reform(move |_| ExportJob { subject, output });
        html!(<button class="sl-menu-item" data-closes="" {onclick}>{app.format_message(label)}</button>)
    };
    let export_label =
        |key, subject| Message::new(key).with_message("subject", Message::from_variant("export.subject", subject));
    let mut subjects = app.explorer().exportable_figures();
    if app.view_settings().aside == Aside::Flowchart && app.explorer().pseudocode().is_some() {
        subjects.push(FigureKind::Flowchart);
    }
    html! {
        <Menu label={app.t("export.title")} icon={Icon::Download}>
            for &subject in &subjects {
                {render_item(export_label("export.svg", subject), subject, OutputFormat::Svg)}
                {render_item(export_label("export.png", subject), subject, OutputFormat::Png)}
            }
            {render_item(Message::new("export.print"), subjects[0], OutputFormat::Print)}
        </Menu>
    }
}

#[derive(Properties, PartialEq)]
pub struct FigureProps {
    pub job: Option<ExportJob>,
    pub ondone: Callback<()>,
}

#[component]
pub fn Figure(FigureProps { job, ondone }: &FigureProps) -> Html {
    let app = use_app();
    let container = use_node_ref();
    use_effect_with(*job, {
        let app = app.clone();
        let container = container.clone();
        let ondone = ondone.clone();
        move |&job| {
            let Some(job) = job else { return };
            wasm_bindgen_futures::spawn_local(async move {
                scheduler::yield_now().await;
                match container.cast::<Element>().and_then(|container| container.first_element_child()) {
                    Some(figure) => export_figure(app, figure, job).await,
                    None => app.dispatch(Action::SetNotice(Some(Message::new("export.nothing")))),
                }
                ondone.emit(());
            });
        }
    });
    html! {
        <div ref={container} class="sl-figure" aria-hidden="true" inert=true>
            if let Some((size, figure)) = job.and_then(|job| render_figure(&app, job.subject)) {
                <svg class={classes!("sl-drawing", get_path_class(&app.explorer()))}
                    width={svg::format_coordinate(size.width.ceil())}
                    height={svg::format_coordinate(size.height.ceil())} viewBox={svg::format_view_box(size)}>
                    {svg::render_rect(
                        "sl-patch", Rect { min: Point::default(), max: size.half() * 2.0 }.inflate(1.0), 0.0
                    )}
                    {figure}
                </svg>
            }
        </div>
    }
}
