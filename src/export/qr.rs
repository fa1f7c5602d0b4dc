//! A link as a QR code.

use qrcodegen::{QrCode, QrCodeEcc, QrSegment};
use std::fmt::Write;

/// The blank border that scanners need, in modules.
const QUIET_ZONE: i32 = 4;

#[derive(Clone, Debug, PartialEq)]
pub struct Qr {
    /// The side length in modules, including the quiet zone.
    pub side_length: i32,
    /// The dark modules, as SVG path data.
    pub path: String,
}

impl Qr {
    /// Encodes `link`. Returns `None` if it is too long for any QR code.
    pub fn from_link(link: &str) -> Option<Qr> {
        // Upper-case letters and digits, such as a base32 payload, fit the denser alphanumeric mode.
        let (head, tail) =
            link.split_at(link.trim_end_matches(|c: char| c.is_ascii_uppercase() || c.is_ascii_digit()).len());
        let segments = [QrSegment::make_bytes(head.as_bytes()), QrSegment::make_alphanumeric(tail)];
        let code = QrCode::encode_segments(&segments, QrCodeEcc::Low).ok()?;
        let mut path = String::new();
        for (x, y) in (0..code.size()).flat_map(|y| (0..code.size()).map(move |x| (x, y))) {
            if code.get_module(x, y) && !code.get_module(x - 1, y) {
                let run_length = (x..).take_while(|&x| code.get_module(x, y)).count();
                let _ = write!(path, "M{} {}h{run_length}v1h-{run_length}z", x + QUIET_ZONE, y + QUIET_ZONE);
            }
        }
        Some(Qr { side_length: code.size() + 2 * QUIET_ZONE, path })
    }

    /// Returns a standalone SVG document.
    pub fn to_svg(&self) -> String {
        let Qr { side_length: side, path } = self;
        let pixels = side * 4;
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{pixels}\" height=\"{pixels}\" \
             viewBox=\"0 0 {side} {side}\" shape-rendering=\"crispEdges\">\
             <rect width=\"{side}\" height=\"{side}\" fill=\"#fff\"/><path d=\"{path}\"/></svg>"
        )
    }
}
