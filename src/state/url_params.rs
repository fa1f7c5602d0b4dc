//! The URL fragment: parameters such as `example=NAME` and `step=N`, joined by `&`.
//!
//! A shared link has a single parameter, `s=`, whose value is a compressed snapshot that contains the others.

use super::code::CodePane;
use super::compare::ComparePart;
use super::embed_config::{EnumSet, Permission, Region};
use super::{Aside, SPEEDS, StepUnit, Tab, Theme, View};
use crate::export::link_codec;
use crate::i18n::{Lang, Message};
use crate::problems::text_input;
use crate::scenario::{EXAMPLES, Example};
use crate::search::Named;
use std::fmt;
use std::rc::Rc;

/// The maximum decompressed size of a link's payload.
pub const MAX_LINK_BYTES: usize = 1_000_000;
/// The maximum number of characters of an invalid value that an error message quotes.
const MAX_QUOTED_LENGTH: usize = 60;

/// The content type of a compressed parameter. The variant's serialized name is the parameter name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
pub enum PayloadKind {
    #[strum(serialize = "s")]
    Scenario,
    #[strum(serialize = "homework")]
    Assignment,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Payload {
    pub kind: PayloadKind,
    pub json: Rc<str>,
}

/// A boolean parameter, enabled by `NAME=1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
pub enum UrlFlag {
    #[strum(serialize = "autoplay")]
    Autoplay,
    #[strum(serialize = "predict")]
    Predict,
    #[strum(serialize = "dropped")]
    DroppedSuccessors,
    #[strum(serialize = "whole_run")]
    Overview,
    /// Shows the example's note from the guided course.
    #[strum(serialize = "notes")]
    Notes,
    /// Shows trees instead of maps in a comparison.
    #[strum(serialize = "trees")]
    Trees,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct UrlParams {
    pub payload: Option<Payload>,
    pub example: Option<Example>,
    pub tab: Option<Tab>,
    pub part: Option<ComparePart>,
    pub pane: Option<CodePane>,
    pub view: Option<View>,
    pub aside: Option<Aside>,
    pub step_unit: Option<StepUnit>,
    /// An index into [`SPEEDS`].
    pub speed_index: Option<usize>,
    pub step: Option<u32>,
    /// The zero-based line step within `step`, when stepping by line.
    pub line: Option<u32>,
    /// The one-based number of the solution that the solution view replays.
    pub solution_number: Option<u32>,
    /// The number of moves of that solution that have been replayed.
    pub move_count: Option<u32>,
    pub lang: Option<Lang>,
    pub theme: Option<Theme>,
    pub flags: EnumSet<UrlFlag>,
    pub embed: bool,
    pub panels: Option<EnumSet<Region>>,
    pub permissions: Option<EnumSet<Permission>>,
    /// The error for the first invalid parameter. The valid parameters still apply.
    pub error: Option<Message>,
}

/// The accepted values of a parameter, formatted for an error message.
type AcceptedValues = String;

fn join_values(values: impl Iterator<Item = impl ToString>) -> AcceptedValues {
    values.map(|value| value.to_string()).collect::<Vec<_>>().join(", ")
}

fn parse_variant<T: Named>(value: &str) -> Result<T, AcceptedValues> {
    T::from_name(&value.trim().to_ascii_lowercase())
        .ok_or_else(|| join_values(T::all().iter().map(|variant| variant.name())))
}

fn parse_variant_set<T: Named + PartialEq>(value: &str) -> Result<EnumSet<T>, AcceptedValues> {
    let names = value.split([',', '，', ' ']).filter(|name| !name.is_empty() && !name.eq_ignore_ascii_case("none"));
    names.map(parse_variant).collect::<Result<_, _>>().map_err(|accepted_values| accepted_values + ", none")
}

/// Parses a boolean `value`. An empty one is `true`, like an HTML boolean attribute.
fn parse_bool(value: &str) -> Result<bool, AcceptedValues> {
    match value.to_ascii_lowercase().as_str() {
        "1" | "true" | "" => Ok(true),
        "0" | "false" => Ok(false),
        _ => Err("1, 0".into()),
    }
}

fn parse_count(value: &str) -> Result<u32, AcceptedValues> {
    text_input::parse_number(value).map(|number| number as u32).ok_or_else(|| "0, 1, 2…".into())
}

impl UrlParams {
    /// Parses `fragment`. Unknown parameters are ignored, since hosts add their own. The last of two duplicates
    /// applies.
    pub fn parse(fragment: &str) -> UrlParams {
        UrlParams::default().with_fragment(fragment, MAX_LINK_BYTES)
    }

    /// Returns these parameters overridden by those in `fragment`, whose payload may decompress to `max_bytes`.
    pub fn with_fragment(mut self, fragment: &str, max_bytes: usize) -> UrlParams {
        let (packed, plain): (Vec<_>, Vec<_>) = link_codec::parse_fragment(fragment)
            .into_iter()
            .partition(|(name, _)| PayloadKind::from_name(name).is_some());
        // Only the last payload is decompressed, so that `max_bytes` applies to the entire URL.
        if let Some((kind, value)) =
            packed.last().and_then(|(name, value)| Some((PayloadKind::from_name(name)?, value)))
        {
            match link_codec::decode(value, max_bytes) {
                Ok(json) => self.payload = Some(Payload { kind, json: json.into() }),
                Err(error) => self.error = Some(error.message()),
            }
        }
        for (name, value) in plain {
            if let Err(accepted_values) = self.set_param(&name, &value) {
                let actual: String = value.chars().take(MAX_QUOTED_LENGTH).collect();
                let error = Message::new("address.mistake")
                    .with("name", name)
                    .with("found", actual)
                    .with("known", accepted_values);
                self.error.get_or_insert(error);
            }
        }
        self
    }

    fn set_param(&mut self, name: &str, value: &str) -> Result<(), AcceptedValues> {
        match name {
            "example" => {
                self.example =
                    Some(Example::find(value).ok_or_else(|| join_values(EXAMPLES.iter().map(|example| example.name)))?)
            }
            "tab" => self.tab = Some(parse_variant(value)?),
            "part" => self.part = Some(parse_variant(value)?),
            "pane" => self.pane = Some(parse_variant(value)?),
            "view" => self.view = Some(parse_variant(value)?),
            "aside" => self.aside = Some(parse_variant(value)?),
            "by" => self.step_unit = Some(parse_variant(value)?),
            "speed" => {
                let speed = SPEEDS.iter().position(|&speed| Some(speed) == text_input::parse_number(value));
                self.speed_index = Some(speed.ok_or_else(|| join_values(SPEEDS.iter()))?);
            }
            "step" => self.step = Some(parse_count(value)?),
            "line" => self.line = Some(parse_count(value)?),
            "solution" => self.solution_number = Some(parse_count(value)?),
            "move" => self.move_count = Some(parse_count(value)?),
            "lang" => self.lang = Some(Lang::from_tag(value).ok_or("en, zh")?),
            "theme" => self.theme = Some(parse_variant(value)?),
            "embed" => self.embed = parse_bool(value)?,
            "panels" => self.panels = Some(parse_variant_set(value)?),
            "allow" => self.permissions = Some(parse_variant_set(value)?),
            _ => {
                if let Some(url_flag) = UrlFlag::from_name(name) {
                    self.flags = self.flags.with(url_flag, parse_bool(value)?);
                }
            }
        }
        Ok(())
    }

    /// Returns `true` if the parameters specify a document to open, and not only view settings.
    pub fn specifies_document(&self) -> bool {
        self.payload.is_some() || self.example.is_some()
    }
}

impl fmt::Display for UrlParams {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn format_name(value: Option<impl Named>) -> Option<String> {
            value.map(|value| value.name().into())
        }
        let packed =
            self.payload.as_ref().map(|payload| (payload.kind.name(), Some(link_codec::encode(&payload.json))));
        let plain = [
            ("example", self.example.map(|example| example.name.into())),
            ("tab", format_name(self.tab)),
            ("part", format_name(self.part)),
            ("pane", format_name(self.pane)),
            ("view", format_name(self.view)),
            ("aside", format_name(self.aside)),
            ("by", format_name(self.step_unit)),
            ("speed", self.speed_index.map(|speed| SPEEDS[speed].to_string())),
            ("step", self.step.map(|step| step.to_string())),
            ("line", self.line.map(|line| line.to_string())),
            ("solution", self.solution_number.map(|number| number.to_string())),
            ("move", self.move_count.map(|count| count.to_string())),
            ("lang", format_name(self.lang)),
            ("theme", format_name(self.theme)),
            ("embed", self.embed.then(|| "1".into())),
            ("panels", self.panels.map(|panels| panels.to_string())),
            ("allow", self.permissions.map(|allow| allow.to_string())),
        ];
        let flags = self.flags.iter().map(|url_flag| (url_flag.name(), Some("1".into())));
        let mut parts = Vec::new();
        for (name, value) in packed.into_iter().chain(plain).chain(flags) {
            if let Some(value) = value {
                parts.push(format!("{name}={value}"));
            }
        }
        f.write_str(&parts.join("&"))
    }
}
