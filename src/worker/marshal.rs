//! The subset of version 2 of Python's `marshal` format that the channel uses. Python reads and writes it in C.

use crate::python::Value;
use std::borrow::Cow;

/// The maximum nesting of the tuples in a message from Python.
const MAX_DEPTH: usize = 8;

fn write_header(output: &mut Vec<u8>, tag: u8, length: usize) {
    output.push(tag);
    output.extend_from_slice(&(length as u32).to_le_bytes());
}

fn write_value(output: &mut Vec<u8>, value: &Value) {
    match value {
        Value::None => output.push(b'N'),
        Value::Integer(integer) => write_header(output, b'i', integer.cast_unsigned() as usize),
        Value::Float(number) => {
            output.push(b'g');
            output.extend_from_slice(&number.to_le_bytes());
        }
        Value::Text(text) => {
            write_header(output, b'u', text.len());
            output.extend_from_slice(text.as_bytes());
        }
        Value::Bytes(bytes) => {
            write_header(output, b's', bytes.len());
            output.extend_from_slice(bytes);
        }
        Value::Tuple(items) => {
            write_header(output, b'(', items.len());
            items.iter().for_each(|item| write_value(output, item));
        }
    }
}

pub fn encode(value: &Value) -> Vec<u8> {
    let mut output = Vec::with_capacity(64);
    write_value(&mut output, value);
    output
}

/// Reads values one at a time. Each method returns `None` if the next value is not of its type.
pub struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    fn read_array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.0.split_off(..N)?.try_into().ok()
    }

    fn read_header(&mut self, tags: &[u8]) -> Option<u32> {
        let [tag, word @ ..] = self.read_array::<5>()?;
        tags.contains(&tag).then_some(u32::from_le_bytes(word))
    }

    /// Reads the length of a tuple or a list, whose items follow.
    pub fn read_length(&mut self) -> Option<u32> {
        self.read_header(b"([")
    }

    pub fn read_index(&mut self) -> Option<u32> {
        self.read_header(b"i")
    }

    /// Reads a string. An unpaired surrogate becomes U+FFFD.
    pub fn read_text(&mut self) -> Option<Cow<'a, str>> {
        let length = self.read_header(b"u")?;
        Some(String::from_utf8_lossy(self.0.split_off(..length as usize)?))
    }

    /// Reads any value. A Boolean becomes an integer, and a list a tuple.
    pub fn read_value(&mut self) -> Option<Value> {
        self.read_nested(MAX_DEPTH)
    }

    fn read_nested(&mut self, max_depth: usize) -> Option<Value> {
        Some(match *self.0.first()? {
            b'i' => Value::Integer(self.read_index()?.cast_signed()),
            b'u' => Value::Text(self.read_text()?.into()),
            b'(' | b'[' => {
                let item_depth = max_depth.checked_sub(1)?;
                Value::Tuple((0..self.read_length()?).map(|_| self.read_nested(item_depth)).collect::<Option<_>>()?)
            }
            _ => match self.read_array()? {
                [b'N'] => Value::None,
                [b'F'] => Value::Integer(0),
                [b'T'] => Value::Integer(1),
                [b'g'] => Value::Float(f64::from_le_bytes(self.read_array()?)),
                _ => return None,
            },
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_python_and_rejects_truncated_input() {
        // The result of `marshal.dumps((-2, 0.5, "é", None, ()), 2)`.
        let bytes = b"(\x05\0\0\0i\xfe\xff\xff\xffg\0\0\0\0\0\0\xe0?u\x02\0\0\0\xc3\xa9N(\0\0\0\0";
        let items = [Value::Integer(-2), Value::Float(0.5), "é".into(), Value::None, Value::Tuple(Vec::new())];
        let value = Value::from_items(items);
        assert_eq!(encode(&value), bytes);
        assert_eq!(Reader(bytes).read_value(), Some(value));
        assert!((0..bytes.len()).all(|length| Reader(&bytes[..length]).read_value().is_none()));
    }
}
