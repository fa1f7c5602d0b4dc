use super::*;

fn chart(width: f64, x: Span, y: Span) -> Chart {
    Chart::new(Rect { min: Point::default(), max: Point::new(width, 260.0) }, x, y, &[])
}

fn labels(axis: &Axis) -> String {
    axis.ticks.iter().map(|tick| tick.label.as_str()).collect::<Vec<_>>().join(" ")
}

#[test]
fn ticks_are_round() {
    let up = |scale, values: &[f64]| {
        labels(&chart(400.0, Span::from_values(Scale::Integer, []), Span::from_values(scale, values.iter().copied())).y)
    };
    assert_eq!(up(Scale::Integer, &[0.0, 3.0]), "0 1 2 3");
    assert_eq!(up(Scale::Linear, &[0.0, 0.1 + 0.2]), "0.00 0.05 0.10 0.15 0.20 0.25 0.30");
    assert_eq!(up(Scale::Linear, &[-12.0, 0.0]), "−12 −10 −8 −6 −4 −2 0");
    assert_eq!(up(Scale::Log, &[0.0, 5.0, 18_144.0]), "1 10 100 1,000 10,000 100,000");
    assert_eq!(up(Scale::Log, &[0.02, 1.0]), "0.01 0.1 1");
    assert_eq!(up(Scale::Integer, &[7.0, f64::INFINITY]), "7 8");
}

#[test]
fn labels_stay_apart_and_inside_and_points_keep_their_values() {
    for scale in [Scale::Linear, Scale::Integer, Scale::Log] {
        for (width, greatest) in (0..300).map(|nth| (320.0 + f64::from(nth % 7) * 90.0, 1.07f64.powi(nth))) {
            let span = Span::from_values(scale, [0.5, greatest]);
            let chart = chart(width, span, span);
            let half = |tick: &Tick| text_width(&tick.label, FONT_SIZE) / 2.0;
            let edges: Vec<f64> =
                chart.x.ticks.iter().flat_map(|t| [t.position - half(t), t.position + half(t)]).collect();
            assert!([&[0.0], &edges[..], &[width]].concat().is_sorted(), "{chart:?}");
            assert!(chart.y.ticks.windows(2).all(|two| two[0].position - two[1].position >= LINE_HEIGHT), "{chart:?}");
            let point = chart.to_pixel((greatest, 0.5));
            assert!((chart.x.value_at(point.x) / greatest - 1.0).abs() < 1e-6, "{chart:?}");
            assert!(chart.plot.inflate(1e-9).contains(point));
        }
    }
}

#[test]
fn line_labels_are_displaced_minimally() {
    let chart = chart(400.0, Span::from_values(Scale::Integer, []), Span::from_values(Scale::Integer, []));
    let bottom = chart.plot.max.y;
    let ends = [101.0, 30.0, 99.0, bottom, bottom].map(|y| Point::new(0.0, y));
    let heights: Vec<f64> = chart.layout_line_labels(&ends).iter().map(|position| position.y).collect();
    assert_eq!(heights, [107.5, 30.0, 92.5, bottom - LINE_HEIGHT, bottom]);
}
