//! One axis: a range with round ends, and ticks far enough apart for their labels.

use crate::i18n::format_count;

/// Rounding tolerance: a value this close to a tick, such as 0.1 + 0.2 to 0.3, is on the tick.
const TICK_TOLERANCE: f64 = 1e-9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    Linear,
    /// Linear, with ticks at whole numbers only.
    Integer,
    Log,
}

/// The values that an axis must hold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    scale: Scale,
    min: f64,
    max: f64,
}

impl Span {
    /// Returns the range of `values`, ignoring those that `scale` cannot represent. Include 0 to show the origin.
    pub fn from_values(scale: Scale, values: impl IntoIterator<Item = f64>) -> Span {
        let values = values.into_iter().map(|value| scale.apply(value)).filter(|value| value.is_finite());
        let ends = values.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (min, max) = ends.unwrap_or_default();
        // Ticks closer than this would have identical labels.
        let is_flat = max - min < (max.abs() * 1e-9).max(1e-7);
        Span { scale, min, max: if is_flat { min + (min.abs() * 1e-3).max(1.0) } else { max } }
    }
}

impl Scale {
    fn apply(self, value: f64) -> f64 {
        if self == Scale::Log { value.log10() } else { value }
    }

    fn invert(self, value: f64) -> f64 {
        if self == Scale::Log { 10f64.powf(value) } else { value }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tick {
    /// In pixels.
    pub position: f64,
    pub label: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Axis {
    span: Span,
    pixels: (f64, f64),
    pub ticks: Vec<Tick>,
}

fn label(value: f64, decimals: f64) -> String {
    match decimals as usize {
        0 => format!("{}{}", if value < 0.0 { "−" } else { "" }, format_count(value.abs().round() as u64)),
        decimals => format!("{value:.decimals$}").replace('-', "−"),
    }
}

impl Axis {
    /// `label_extent` gives the pixels that a label needs along the axis.
    pub(super) fn new(span: Span, pixels: (f64, f64), label_extent: impl Fn(&str) -> f64) -> Axis {
        let min_exponent = ((span.max - span.min) / 20.0).log10().floor() as i32;
        let min_exponent = if span.scale == Scale::Linear { min_exponent } else { min_exponent.max(0) };
        let mut axis = Axis { span, pixels, ticks: Vec::new() };
        for (digit, power) in
            (min_exponent..min_exponent + 3).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| (digit, power)))
        {
            let unit = digit * 10f64.powi(power);
            // A log axis ends at the nearest powers of ten, even if only some of them have a tick.
            let round = if span.scale == Scale::Log { 1.0 } else { unit };
            let min = (span.min / round + TICK_TOLERANCE).floor() * round;
            let max = (span.max / round - TICK_TOLERANCE).ceil() * round;
            axis.span = Span { min, max: max.max(min + round), ..span };
            let tick = |index: i64| {
                let scaled = index as f64 * unit;
                let decimals = if span.scale == Scale::Log { -scaled } else { -f64::from(power) };
                Tick { position: axis.scaled_to_pixel(scaled), label: label(span.scale.invert(scaled), decimals) }
            };
            let first = (min / unit - TICK_TOLERANCE).ceil();
            let last = (axis.span.max / unit + TICK_TOLERANCE).floor();
            axis.ticks = (first as i64..=last as i64).map(tick).collect();
            let has_spacing = |pair: &[Tick]| {
                (pair[0].position - pair[1].position).abs()
                    >= label_extent(&pair[0].label).max(label_extent(&pair[1].label))
            };
            if axis.ticks.len() <= 16 && axis.ticks.windows(2).all(has_spacing) {
                break;
            }
            if unit >= span.max - span.min {
                axis.ticks.truncate(1);
                break;
            }
        }
        axis
    }

    fn scaled_to_pixel(&self, scaled: f64) -> f64 {
        let fraction = (scaled - self.span.min) / (self.span.max - self.span.min);
        self.pixels.0 + (self.pixels.1 - self.pixels.0) * if fraction.is_nan() { 0.0 } else { fraction.clamp(0.0, 1.0) }
    }

    /// A value beyond an end is placed at that end.
    pub fn to_pixel(&self, value: f64) -> f64 {
        self.scaled_to_pixel(self.span.scale.apply(value))
    }

    /// The value under a pointer.
    pub fn value_at(&self, pixel: f64) -> f64 {
        let fraction = ((pixel - self.pixels.0) / (self.pixels.1 - self.pixels.0)).clamp(0.0, 1.0);
        self.span.scale.invert(self.span.min + (self.span.max - self.span.min) * fraction)
    }
}
