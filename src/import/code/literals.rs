//! The operations on literals whose result is known without running the program.

use super::names::{has_word, infer_direction, is_infinity_name};
use super::value::{Call, Value, ValueKind};
use crate::import::column_kind::parse_boolean;

/// The functions that only convert or wrap their argument.
const CONVERSIONS: &str = "dict OrderedDict defaultdict set frozenset list tuple array asarray matrix deque float int \
                           str HashMap LinkedHashMap TreeMap ArrayList LinkedList";

pub fn create_computed<'a>(line: u32) -> Value<'a> {
    Value::new(line, ValueKind::Computed(Vec::new()))
}

/// Removes the keyword argument `directed` or `bidirectional` from `call`, and returns the direction that it states.
pub fn take_direction(call: &mut Call) -> Option<bool> {
    let get_direction = |key: &Value| key.as_scalar().and_then(infer_direction);
    let index = call.keywords.iter().position(|(key, _)| get_direction(key).is_some())?;
    let (key, flag) = call.keywords.remove(index);
    Some(get_direction(&key)? == parse_boolean(flag.as_scalar()?).ok()?)
}

/// Returns the arguments of `call` as a list, in which the keyword arguments are a last, record item.
pub fn to_tuple<'a>(line: u32, call: Call<'a>) -> Value<'a> {
    let mut items = call.arguments;
    if items.is_empty() {
        return Value::from_pairs(line, call.keywords);
    } else if !call.keywords.is_empty() {
        items.push(Value::from_pairs(line, call.keywords));
    }
    Value::new(line, ValueKind::List(items))
}

/// Returns the literal that `call` evaluates to, if it is a conversion or the constructor of an edge.
pub fn convert_call<'a>(line: u32, call: &mut Call<'a>) -> Option<Value<'a>> {
    let receiver = call.receiver.as_ref().and_then(Value::root_name);
    let is_constructor = call.name.starts_with(char::is_uppercase) && has_word(call.name, "arc edge road link pair");
    if is_constructor
        || matches!((receiver, call.name), (Some("Arrays"), "asList") | (Some("List"), "of") | (_, "make_pair"))
    {
        let is_directed = infer_direction(call.name).filter(|_| call.arguments.len() > 1);
        let mut call =
            std::mem::replace(call, Call { receiver: None, name: "", arguments: Vec::new(), keywords: Vec::new() });
        if let Some(is_directed) = is_directed {
            let [key, flag] = ["directed", if is_directed { "true" } else { "false" }];
            call.keywords.push((Value::new(line, ValueKind::Bare(key)), Value::new(line, ValueKind::Bare(flag))));
        }
        return Some(to_tuple(line, call));
    }
    if !CONVERSIONS.split(' ').any(|name| name == call.name) {
        return None;
    }
    let is_dictionary = call.name.ends_with("ict");
    if call.name == "defaultdict" && call.arguments.len() < 2 {
        return Some(Value::from_pairs(line, Vec::new()));
    }
    match &call.arguments[..] {
        [] => Some(Value::from_pairs(line, std::mem::take(&mut call.keywords))),
        [.., last] if last.is_container() && (!is_dictionary || call.keywords.is_empty()) => call.arguments.pop(),
        [Value { kind: ValueKind::Text(text), .. }] if call.name == "float" && is_infinity_name(text) => {
            Some(Value::new(line, ValueKind::Bare("inf")))
        }
        [argument] if call.name == "float" && argument.is_number() => call.arguments.pop(),
        _ => None,
    }
}

/// Returns the entry of `container` for `key`. An array may grow by one item, and a dictionary by any key.
pub fn get_or_insert_entry<'v, 'a>(container: &'v mut Value<'a>, key: &Value<'a>) -> Option<&'v mut Value<'a>> {
    match &mut container.kind {
        ValueKind::Map(map) => map.get_or_insert(key),
        ValueKind::List(items) => {
            let index: usize = key.as_scalar()?.parse().ok()?;
            if index == items.len() {
                items.push(create_computed(key.line));
            }
            items.get_mut(index)
        }
        _ => None,
    }
}

/// Adds the items or entries of `addition` to `container`. Returns `None` if their types differ.
pub fn extend_container<'a>(container: &mut Value<'a>, addition: Value<'a>) -> Option<()> {
    let is_empty = container.is_empty_container();
    match (&mut container.kind, addition.kind) {
        (ValueKind::List(items), ValueKind::List(added)) => items.extend(added),
        (ValueKind::Map(map), ValueKind::Map(added)) => {
            for (key, value) in added.pairs {
                *map.get_or_insert(&key)? = value;
            }
        }
        (kind, added @ ValueKind::List(_)) if is_empty => *kind = added,
        _ => return None,
    }
    Some(())
}

/// Returns the dictionary in a lookup such as `{'A': 1}[name]` or `{'A': 1}.get(name)`, or else `value`.
pub fn strip_lookup(value: Value) -> Value {
    let is_dictionary = |value: &Value| value.pairs().is_some();
    match value.kind {
        ValueKind::Index(operands) if is_dictionary(&operands[0]) => {
            let [dictionary, _] = *operands;
            dictionary
        }
        ValueKind::Call(call) if call.receiver.as_ref().is_some_and(is_dictionary) => {
            call.receiver.unwrap_or_else(|| create_computed(value.line))
        }
        _ => value,
    }
}

/// Returns `true` for a container without edges, such as `[[] for _ in range(n)]` or `{{0}}`.
pub fn is_empty_allocation(value: &Value) -> bool {
    let is_blank = |cell: &Value| cell.is_empty_container() || matches!(cell.kind, ValueKind::Bare("0" | "inf"));
    let is_blank_row = |row: &Value| is_blank(row) || matches!(row.items(), Some([cell]) if is_blank(cell));
    let element = match (value.items(), value.pairs()) {
        (Some([element]), _) => element,
        (_, Some([(_, element)])) if matches!(element.kind, ValueKind::Computed(_)) => element,
        _ => return false,
    };
    match &element.kind {
        ValueKind::Computed(operands) => operands.first().is_some_and(is_blank_row),
        _ => is_blank_row(element),
    }
}
