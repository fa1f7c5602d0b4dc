//! JSON for the family table, with one person per line.

use super::{JsonCodec, JsonCursor, ReadResult};
use crate::i18n::Message;
use crate::problems::family::{AGES, Family, FamilyTable, MAX_PEOPLE, Person};
use crate::scenario::json_cursor::excerpt;
use crate::scenario::{ScenarioError, ScenarioErrorKind};
use serde::Serialize;

fn read_person(field: JsonCursor) -> ReadResult<Person> {
    field.deny_unknown_fields(&["name", "age", "children"])?;
    let children =
        field.read_optional("children", |field| field.read_array(MAX_PEOPLE, |child| Ok(child.as_str()?.into())))?;
    let name = field.require_field("name")?.as_str()?.into();
    let age = field.require_field("age")?.as_u32_in(AGES)?;
    Ok(Person { name, age, children: children.unwrap_or_default() })
}

#[derive(Serialize)]
struct PersonJson<'a> {
    #[serde(rename = "name")]
    name: &'a str,
    #[serde(rename = "age")]
    age: u32,
    #[serde(rename = "children", skip_serializing_if = "Option::is_none")]
    children: Option<&'a [String]>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename = "family")]
struct FamilyJson<'a> {
    #[serde(rename = "people")]
    people: Vec<PersonJson<'a>>,
    #[serde(rename = "start")]
    start: &'a str,
    #[serde(rename = "goal")]
    goal: String,
}

impl JsonCodec for Family {
    const FIELDS: &'static [&'static str] = &["kind", "people", "start", "goal"];

    fn read(field: JsonCursor) -> ReadResult<Family> {
        let people = FamilyTable::new(field.require_field("people")?.read_array(MAX_PEOPLE, read_person)?).map_err(
            |(row, message)| {
                ScenarioError::at_field(&format!("problem.people[{row}]"), ScenarioErrorKind::Custom(message))
            },
        )?;
        let start = field.require_field("start")?;
        let goal = field.require_field("goal")?;
        let name = start.as_str()?;
        let condition = goal.as_str()?;
        let start = people
            .find(name)
            .ok_or_else(|| start.custom_error(Message::new("family.no_row").with("name", excerpt(name))))?;
        let age = Family::parse_goal(condition);
        let age =
            age.ok_or_else(|| goal.custom_error(Message::new("family.bad_goal").with("found", excerpt(condition))))?;
        Ok(Family { people, start, age })
    }

    fn to_json(&self) -> impl Serialize {
        let people = self.people.rows().iter().map(|person| PersonJson {
            name: &person.name,
            age: person.age,
            children: (!person.children.is_empty()).then_some(&person.children),
        });
        FamilyJson {
            people: people.collect(),
            start: &self.people.rows()[self.start].name,
            goal: format!("age {}", self.age),
        }
    }
}
