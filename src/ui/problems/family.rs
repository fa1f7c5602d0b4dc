//! The editor and the thumbnails of the family problem.

use super::{AppContext, ProblemView, measure_name, render_name, render_number_field, replace_problem_callback};
use crate::i18n::Message;
use crate::layout::Size;
use crate::problems::family::{AGES, Family, FamilyTable};
use crate::problems::numeric_condition::{ComparisonOperator, NumericCondition};
use crate::search::{Named, StateId};
use crate::state::{Action, Edit};
use crate::ui::context::use_app;
use crate::ui::widgets::{Field, FieldKind, render_named_select, render_select};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
struct PeopleProps {
    family: Family,
}

/// The family table as text, applied on each keystroke.
#[component]
fn PeopleField(PeopleProps { family }: &PeopleProps) -> Html {
    let app = use_app();
    // The last revision that contained the start person, whose line may be missing while it is retyped or moved.
    let last_with_start = use_mut_ref(|| None::<Family>);
    let preview = {
        let family = family.clone();
        let last_with_start = last_with_start.clone();
        let adjust = app.map_callback(|family: Family| Action::Adjust(Edit::Problem(family.into())));
        Callback::from(move |text: String| {
            let apply = |people: FamilyTable| {
                let previous = last_with_start.take().unwrap_or_else(|| family.clone());
                let has_start = previous.find_start_in(&people).is_some();
                let edited = Family { age: family.age, ..previous.with_people(people) };
                last_with_start.replace((!has_start).then_some(previous));
                adjust.emit(edited);
            };
            FamilyTable::parse(&text).map(apply).err()
        })
    };
    let onfocusin = move |_| drop(last_with_start.take());
    html! {
        <div class="sl-people" {onfocusin} onfocusout={app.action_callback(Action::EndAdjusting)}>
            <Field label={app.format_message(Message::new("family.table"))} kind={FieldKind::Multiline}
                value={family.people.to_text()} commit={preview.clone()} {preview} />
        </div>
    }
}

impl ProblemView for Family {
    fn render_editor(&self, app: &AppContext) -> Html {
        let create_updater = |change: fn(&mut Family, u32)| {
            let problem = self.clone();
            move |value| {
                let mut family = problem.clone();
                change(&mut family, value);
                family
            }
        };
        let problem = self.clone();
        let age = self.age;
        let set_sign = replace_problem_callback(app, move |sign| Family {
            age: NumericCondition { operator: sign, ..age },
            ..problem.clone()
        });
        let people = (0..)
            .zip(self.people.rows())
            .map(|(row, person)| (row, person.name.clone().into(), person.name.clone().into()));
        let set_start = replace_problem_callback(app, create_updater(|family, row| family.start = row as usize));
        html! {
            <>
                <div class="sl-row sl-condition">
                    {render_select(app.t("family.start"), people, &(self.start as u32), set_start)}
                    {render_named_select(
                        app, ("family.goal", "sign"), ComparisonOperator::all(), age.operator, set_sign
                    )}
                    {render_number_field(
                        app, "family.age", (age.value, AGES), create_updater(|family, value| family.age.value = value)
                    )}
                </div>
                <PeopleField family={self.clone()} />
            </>
        }
    }

    fn measure_state(&self, state: StateId) -> Size {
        Size::new(measure_name(&self.person(state).name).width.max(40.0), 38.0)
    }

    fn render_state(&self, state: StateId, _: Option<StateId>) -> Html {
        let person = self.person(state);
        html!(
            <><g transform="translate(0 -9)">{render_name(&person.name)}</g><text y="14">{format!("({})", person.age)}
                </text></>
        )
    }
}
