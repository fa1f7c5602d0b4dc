//! The immutable Python values that represent built-in problems' states, actions and parameters.

use crate::search::Cost;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    None,
    Integer(i32),
    Float(f64),
    Text(String),
    Bytes(Vec<u8>),
    Tuple(Vec<Value>),
}

impl Value {
    /// Returns an integer, which saturates at [`i32::MAX`].
    pub fn from_count(count: impl TryInto<i32>) -> Value {
        Value::Integer(count.try_into().unwrap_or(i32::MAX))
    }

    pub fn from_items(items: impl IntoIterator<Item = impl Into<Value>>) -> Value {
        Value::Tuple(items.into_iter().map(Into::into).collect())
    }

    pub fn from_pair(first: impl Into<Value>, second: impl Into<Value>) -> Value {
        Value::Tuple(vec![first.into(), second.into()])
    }

    pub fn as_index(&self) -> Option<u32> {
        if let Value::Integer(integer) = self { u32::try_from(*integer).ok() } else { None }
    }

    pub fn as_number(&self) -> Option<f64> {
        match *self {
            Value::Integer(integer) => Some(integer.into()),
            Value::Float(number) => Some(number),
            _ => None,
        }
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Value::Text(text) = self { Some(text) } else { None }
    }

    pub fn as_items(&self) -> Option<&[Value]> {
        if let Value::Tuple(items) = self { Some(items) } else { None }
    }
}

impl From<u8> for Value {
    fn from(integer: u8) -> Value {
        Value::Integer(integer.into())
    }
}

impl From<u16> for Value {
    fn from(integer: u16) -> Value {
        Value::Integer(integer.into())
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Value {
        Value::Text(text.into())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Value {
        Value::Text(text)
    }
}

/// A whole cost is an integer.
impl From<Cost> for Value {
    fn from(cost: Cost) -> Value {
        match i32::try_from(cost.floor()) {
            Ok(integer) if cost.is_integer() => Value::Integer(integer),
            _ => Value::Float(cost.to_f64()),
        }
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(option: Option<T>) -> Value {
        option.map_or(Value::None, Into::into)
    }
}
