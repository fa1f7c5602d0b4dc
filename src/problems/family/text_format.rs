//! The text format of the family table, with one person per line: `A 47: B1, B3, B2`.

use super::{AGES, FamilyTable, MAX_PEOPLE, Person};
use crate::i18n::Message;
use crate::problems::text_input;
use crate::problems::text_input::normalize_char;

pub(super) fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",:;()|\"、".contains(normalize_char(c))
}

fn split_words(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_separator).filter(|word| !word.is_empty())
}

fn parse_person(line: &str) -> Result<Person, Message> {
    let mut words = split_words(line);
    let name = words.next().unwrap_or_default();
    let age =
        words.next().and_then(|age| text_input::parse_u32(age.trim_end_matches('岁'))).filter(|age| AGES.contains(age));
    let age =
        age.ok_or_else(|| Message::new("family.no_age").with("name", text_input::excerpt(name)).count(*AGES.end()))?;
    Ok(Person { name: name.into(), age, children: words.map(String::from).collect() })
}

impl FamilyTable {
    pub fn parse(text: &str) -> Result<FamilyTable, Message> {
        let nonempty_lines = (1..).zip(text.lines()).filter(|(_, line)| split_words(line).next().is_some());
        let mut lines: Vec<(usize, &str)> = nonempty_lines.take(MAX_PEOPLE + 3).collect();
        // A title or header line contains no digit, and no name of a person in the table.
        let is_person = |word: &str| {
            lines.iter().any(|(_, line)| split_words(line).next() == Some(word) && parse_person(line).is_ok())
        };
        let is_heading =
            |line: &str| !line.contains(|c| normalize_char(c).is_ascii_digit()) && !split_words(line).any(is_person);
        let heading_count = lines.iter().take(2).take_while(|(_, line)| is_heading(line)).count();
        lines.drain(..heading_count.min(lines.len().saturating_sub(1)));
        if lines.len() > MAX_PEOPLE {
            return Err(Message::new("error.too_many").count(MAX_PEOPLE));
        }
        let line_error = |row: usize, error| {
            Message::new("family.at_line").count(lines.get(row).map_or(1, |line| line.0)).with_message("cause", error)
        };
        let rows =
            lines.iter().enumerate().map(|(row, (_, line))| parse_person(line).map_err(|error| line_error(row, error)));
        FamilyTable::new(rows.collect::<Result<_, _>>()?).map_err(|(row, error)| line_error(row, error))
    }

    pub fn to_text(&self) -> String {
        let line = |Person { name, age, children }: &Person| {
            if children.is_empty() { format!("{name} {age}") } else { format!("{name} {age}: {}", children.join(", ")) }
        };
        self.rows.iter().map(line).collect::<Vec<_>>().join("\n")
    }
}
