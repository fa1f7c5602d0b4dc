//! The line-based preprocessor of the templates in `static/python/starters/`.
//!
//! | Line | Meaning |
//! |---|---|
//! | `#if FLAG`, `#if not FLAG`, `#else`, `#end` | A conditional block. Blocks may be nested. |
//! | `#en TEXT`, `#zh TEXT` | A comment that is kept only in that language. |
//! | any other | Python, in which `$NAME` stands for a value. |

use crate::i18n::Lang;
use crate::search::Named;

/// The flags and values with which a template is rendered.
#[derive(Default)]
pub struct TemplateContext {
    pub flags: Vec<(&'static str, bool)>,
    pub values: Vec<(&'static str, String)>,
}

impl TemplateContext {
    pub fn render(&self, template: &str, lang: Lang) -> String {
        let mut conditions: Vec<bool> = Vec::new();
        let mut output = String::new();
        for line in template.lines() {
            let content = line.trim_start();
            let indentation = &line[..line.len() - content.len()];
            let (keyword, argument) = content.split_once(' ').unwrap_or((content, ""));
            match keyword {
                "#if" => conditions.push(self.evaluate_condition(argument)),
                "#else" => {
                    let was_true = conditions.pop() == Some(true);
                    conditions.push(!was_true);
                }
                "#end" => drop(conditions.pop()),
                _ if conditions.contains(&false) => {}
                _ => match keyword.strip_prefix('#').and_then(Lang::from_name) {
                    Some(comment_lang) if comment_lang != lang => {}
                    Some(_) => self.write_line(&format!("{indentation}# {argument}"), &mut output),
                    None => self.write_line(line, &mut output),
                },
            }
        }
        debug_assert!(conditions.is_empty(), "a template has an #if without an #end");
        output.trim_start_matches('\n').to_string()
    }

    fn evaluate_condition(&self, condition: &str) -> bool {
        if let Some(negated) = condition.strip_prefix("not ") {
            return !self.evaluate_condition(negated);
        }
        let flag = self.flags.iter().find(|(name, _)| *name == condition);
        debug_assert!(flag.is_some(), "a template tests the undefined flag {condition}");
        flag.is_some_and(|&(_, is_set)| is_set)
    }

    /// Appends `line` to `output`, with each `$NAME` replaced. A value is not scanned for further names.
    fn write_line(&self, line: &str, output: &mut String) {
        let mut parts = line.split('$');
        output.push_str(parts.next().unwrap_or_default());
        for part in parts {
            let name_length = part.find(|c: char| !c.is_ascii_lowercase() && c != '_').unwrap_or(part.len());
            let (name, rest) = part.split_at(name_length);
            let value = self.values.iter().find(|(known_name, _)| *known_name == name);
            debug_assert!(value.is_some(), "a template reads the undefined value {name}");
            output.push_str(value.map_or("", |(_, text)| text));
            output.push_str(rest);
        }
        output.push('\n');
    }
}
