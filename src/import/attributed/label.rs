//! Converts labels to plain text, and finds the h value in a node's label.

/// The tags that do not separate words.
const INLINE_TAGS: [&str; 11] = ["b", "i", "u", "o", "s", "em", "strong", "font", "span", "sub", "sup"];
const MAX_ENTITY_BYTES: usize = 10;
/// The names of the HTML entities for U+00C0 to U+00FF.
const LATIN_ENTITIES: &str = "Agrave Aacute Acirc Atilde Auml Aring AElig Ccedil Egrave Eacute Ecirc Euml Igrave Iacute \
    Icirc Iuml ETH Ntilde Ograve Oacute Ocirc Otilde Ouml times Oslash Ugrave Uacute Ucirc Uuml Yacute THORN szlig agrave \
    aacute acirc atilde auml aring aelig ccedil egrave eacute ecirc euml igrave iacute icirc iuml eth ntilde ograve oacute \
    ocirc otilde ouml divide oslash ugrave uacute ucirc uuml yacute thorn yuml";

fn resolve_entity(name: &str) -> Option<char> {
    let code_point = match name {
        "amp" => return Some('&'),
        "lt" => return Some('<'),
        "gt" => return Some('>'),
        "quot" => return Some('"'),
        "apos" => return Some('\''),
        "nbsp" => return Some(' '),
        _ if let Some(digits) = name.strip_prefix("#x") => u32::from_str_radix(digits, 16).ok()?,
        _ if let Ok(code_point) = name.trim_start_matches('#').parse() => code_point,
        _ => 0xC0 + LATIN_ENTITIES.split(' ').position(|entity| entity == name)? as u32,
    };
    char::from_u32(code_point).filter(|&symbol| symbol.is_whitespace() || !symbol.is_control())
}

/// Resolves the entities that begin with one of `markers`, such as `&amp;`. An unknown entity is kept as written.
pub fn decode_entities(mut text: &str, markers: &[char]) -> String {
    let mut decoded = String::new();
    while let Some(offset) = text.find(markers) {
        let rest = &text[offset + 1..];
        let name_length = rest.bytes().take(MAX_ENTITY_BYTES).position(|byte| byte == b';');
        let entity = name_length.and_then(|length| Some((resolve_entity(&rest[..length])?, length)));
        decoded += &text[..offset + usize::from(entity.is_none())];
        decoded.extend(entity.map(|(symbol, _)| symbol));
        text = entity.map_or(rest, |(_, length)| &rest[length + 1..]);
    }
    decoded + text
}

/// Removes the tags of `html`. A tag other than [`INLINE_TAGS`] becomes a line break.
pub fn strip_tags(html: &str) -> String {
    let mut parts = html.split('<');
    let mut text = String::from(parts.next().unwrap_or_default());
    for part in parts {
        let Some((tag, content)) = part.split_once('>') else {
            text.extend(["<", part]);
            continue;
        };
        let name = tag.trim_matches('/').split_whitespace().next().unwrap_or_default();
        if !INLINE_TAGS.iter().any(|inline| inline.eq_ignore_ascii_case(name)) {
            text.push('\n');
        }
        text += content;
    }
    text
}

/// Splits a `line` that ends in `h=4`, `h: 4` or `h(S) = 4` into the text before that and the value.
fn split_h_assignment(line: &str) -> Option<(&str, &str)> {
    let (left, value) = line.rsplit_once(['=', ':', '＝', '：'])?;
    let left = left.trim_end();
    let left = left.strip_suffix(')').and_then(|call| call.rsplit_once('(')).map_or(left, |(function, _)| function);
    let before = left.strip_suffix("heuristic").or(left.strip_suffix(['h', 'H']))?;
    let is_separate_word = !before.ends_with(|symbol: char| symbol.is_ascii_alphanumeric());
    let before = before.trim_end_matches([' ', '(', '[', '（', ',', '，', '|', ':', '/']);
    is_separate_word.then(|| (before, value.trim_matches([' ', ')', ']', '）'])))
}

/// Splits the plain text of a node's `label` into its name and the value of an `h=4` that ends one of its lines.
pub fn split_name_and_h(label: &str) -> (String, Option<&str>) {
    let mut h = None;
    let mut words = Vec::new();
    for line in label.lines() {
        let assignment = split_h_assignment(line).filter(|_| h.is_none());
        h = h.or(assignment.map(|(_, value)| value));
        words.extend(assignment.map_or(line, |(before, _)| before).split_whitespace());
    }
    (words.join(" "), h)
}
