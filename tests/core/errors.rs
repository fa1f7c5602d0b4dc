//! Errors implement `std::error::Error`, and display their English messages.

use searchlab::export::link_codec::{self, DecodeError};
use searchlab::homework::QuestionError;
use searchlab::i18n::Lang;
use searchlab::problems::text_input::parse_cost;
use searchlab::scenario::{Scenario, describe_scenario_error};
use std::error::Error;

fn format_error(error: impl Error) -> String {
    error.to_string()
}

#[test]
fn errors_display_their_english_messages() {
    let scenario_error = Scenario::from_json(r#"{"version": 1, "problem": {"kind": "queens"}}"#).unwrap_err();
    let expected = describe_scenario_error(&scenario_error).text(Lang::En);
    assert!(expected.contains("problem") && expected.contains("size"), "{expected}");
    assert_eq!(format_error(&scenario_error), expected);
    assert_eq!(format_error(QuestionError::from(scenario_error)), expected);
    assert_eq!(format_error(link_codec::decode("", 1).unwrap_err()), DecodeError::Truncated.message().text(Lang::En));
    assert!(format_error(parse_cost("-1").unwrap_err()).starts_with("The value is negative."));
}
