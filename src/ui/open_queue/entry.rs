//! One entry of the OPEN strip: a state's card, its key and its tag.

use crate::layout::open_queue::{EntryMotion, MIN_ENTRY_WIDTH};
use crate::layout::{Point, Rect, Size, text_width};
use crate::problems::AnyProblem;
use crate::search::{Direction, Named};
use crate::state::ExplorerAction;
use crate::state::open_queue::{EntryTag, QueueEntry};
use crate::ui::context::use_app;
use crate::ui::hooks::set_pixel_properties;
use crate::ui::state_card::StateCard;
use crate::ui::state_thumbnail::render_thumbnail;
use crate::ui::svg;
use yew::prelude::*;

/// The height of the tag below a card.
pub const TAG_HEIGHT: f64 = 16.0;
/// The space above a card, for its outline and its highlight.
pub const TOP_MARGIN: f64 = 3.0;
const KEY_GAP: f64 = 4.0;
const KEY_FONT_SIZE: f64 = 14.0;

/// An entry with its geometry.
#[derive(Clone, PartialEq)]
pub struct MeasuredEntry {
    pub entry: QueueEntry,
    card: StateCard,
    pub width: f64,
}

impl MeasuredEntry {
    /// Measures `entry`. Its card and key together fit in `max_size`.
    pub fn new(problem: &AnyProblem, entry: QueueEntry, max_size: Size) -> MeasuredEntry {
        let key_width = KEY_GAP + text_width(&entry.node.key.to_short_string(), KEY_FONT_SIZE);
        let max_card_size = Size::new(max_size.width - key_width, max_size.height + 0.01);
        let card = StateCard::new(problem, entry.node.state, max_card_size, 1.0);
        MeasuredEntry { entry, width: (card.size.width + key_width).max(MIN_ENTRY_WIDTH).ceil(), card }
    }
}

/// The properties of an entry that is in the list, as opposed to one that is leaving it.
#[derive(Clone, PartialEq)]
pub struct ListOption {
    pub element_id: String,
    pub index: usize,
    pub total_count: usize,
    /// Whether the keyboard cursor is on this entry.
    pub is_active: bool,
    pub onclick: Callback<MouseEvent>,
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub measured: MeasuredEntry,
    pub direction: Direction,
    pub card_height: f64,
    pub x: f64,
    pub motion: EntryMotion,
    /// Alternates between frames. A CSS animation restarts only if its name changes.
    pub is_odd_frame: bool,
    pub option: Option<ListOption>,
}

#[component]
pub fn EntryView(props: &Props) -> Html {
    let &Props { card_height, x, motion, is_odd_frame, .. } = props;
    let MeasuredEntry { entry: QueueEntry { node, tag }, card, width } = &props.measured;
    let option = props.option.as_ref();
    let app = use_app();
    let element = use_node_ref();
    let from_x = if let EntryMotion::Slide { from_x } = motion { from_x } else { x };
    use_effect_with((element.clone(), x, from_x), |(element, x, from_x)| {
        set_pixel_properties(element, &[("--x", *x), ("--from-x", *from_x)]);
    });

    let explorer = app.explorer();
    let scenario = explorer.scenario();
    let motion_class = match motion {
        EntryMotion::None => None,
        EntryMotion::Slide { .. } => Some(if is_odd_frame { "sl-queue-slide-odd" } else { "sl-queue-slide-even" }),
        EntryMotion::Insert => Some("sl-queue-insert"),
        EntryMotion::Remove => Some("sl-queue-remove"),
        EntryMotion::Reveal => Some("sl-queue-reveal"),
        EntryMotion::Hide => Some("sl-queue-hide"),
    };
    let is_marked = option.is_some() && explorer.is_highlighted(node.state);
    let class = classes!(
        "sl-queue-entry",
        motion_class,
        matches!(tag, Some(EntryTag::Next | EntryTag::Top)).then_some("sl-queue-front"),
        option.is_some_and(|option| option.is_active).then_some("sl-queue-active"),
    );
    let tag = tag.map(|tag| app.t(tag.locale_key()));
    let key = node.key.to_short_string();
    let mut label = format!(
        "{}, {} = {key}",
        scenario.problem.short_name(node.state),
        app.explorer().displayed_algorithm().key().name()
    );
    label.extend(tag.map(|tag| format!(", {tag}")));
    let centre = Point::new(card.size.width / 2.0, TOP_MARGIN + card_height / 2.0);
    let outline = Rect::from_center_size(centre, card.size);
    let card_class = if props.direction == Direction::Forward { "sl-open" } else { "sl-back-open" };
    let tag_position = Point::new(centre.x, TOP_MARGIN + card_height + TAG_HEIGHT / 2.0);
    html! {
        <div ref={element} {class} title={label}
            id={option.map(|option| option.element_id.clone())}
            role={option.map(|_| "option")}
            aria-hidden={option.is_none().then_some("true")}
            aria-selected={option.map(|_| (explorer.selected_state() == Some(node.state)).to_string())}
            aria-posinset={option.map(|option| (option.index + 1).to_string())}
            aria-setsize={option.map(|option| option.total_count.to_string())}
            onclick={option.map(|option| option.onclick.clone())}
            onmouseenter={app.action_callback(ExplorerAction::Hover(Some(node.state)))}>
            <svg class="sl-drawing" aria-hidden="true" width={svg::format_coordinate(*width)}
                height={svg::format_coordinate(TOP_MARGIN + card_height + TAG_HEIGHT)}>
                {card.render(card_class, centre, || render_thumbnail(&scenario.problem, node.state, None))}
                if is_marked { {svg::render_rect("sl-halo", outline.inflate(1.0), 6.0)} }
                {svg::render_text("sl-queue-key", Point::new(card.size.width + KEY_GAP, centre.y), key)}
                {tag.map(|tag| svg::render_text("sl-queue-tag", tag_position, tag))}
            </svg>
        </div>
    }
}
