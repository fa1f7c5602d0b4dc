use super::*;
use crate::i18n::Lang;
use crate::narration::test_fixtures;

fn segments(arrow: &Arrow) -> impl Iterator<Item = Rect> {
    let dot = |point| Rect::from_center_size(point, Size::default());
    arrow.points.windows(2).map(move |ends| dot(ends[0]).union(dot(ends[1])))
}

/// The boxes, and the space that each number and label takes.
fn occupied_rects(chart: &Flowchart) -> Vec<Rect> {
    let small = |text: &str| Size::new(text_width(text, FONT_SIZE), FONT_SIZE);
    let numbered = chart.boxes.iter().filter(|item| !item.number.is_empty());
    let numbers = numbered.map(|item| {
        let half = small(&item.number).half();
        Rect::from_center_size(item.number_position + Point::new(half.x, -half.y), small(&item.number))
    });
    let labels = chart
        .arrows
        .iter()
        .flat_map(|arrow| &arrow.label)
        .map(|(text, position)| Rect::from_center_size(*position, small(text)));
    chart.boxes.iter().map(|item| item.rect).chain(numbers).chain(labels).collect()
}

#[test]
fn elements_are_disjoint_and_within_bounds() {
    let mut procedures: Vec<Procedure> = test_fixtures::all()
        .iter()
        .chain(&test_fixtures::others())
        .map(|sample| Procedure::new(sample.run.config(), sample.scenario.textbook))
        .collect();
    procedures.dedup();
    let views = [0.0, 290.0, 520.0].into_iter().flat_map(|width| [(Lang::En, width), (Lang::Zh, width)]);
    for (lang, width) in views {
        for chart in procedures.iter().map(|procedure| Flowchart::new(procedure, lang, width)) {
            let chart_bounds = Rect::from_center_size(chart.size.half(), chart.size);
            let occupied_rects = occupied_rects(&chart);
            for (index, &rect) in occupied_rects.iter().enumerate() {
                assert_eq!(chart_bounds.union(rect), chart_bounds);
                assert!(occupied_rects[..index].iter().all(|other| !other.overlaps(rect)));
            }
            for segment in chart.arrows.iter().flat_map(segments) {
                assert!(segment.size().width == 0.0 || segment.size().height == 0.0);
                assert_eq!(chart_bounds.union(segment), chart_bounds);
                assert!(occupied_rects.iter().all(|rect| !rect.overlaps(segment)));
            }
            for item in &chart.boxes {
                assert!(item.text.iter().all(|row| text_width(row, FONT_SIZE) < item.rect.size().width), "{item:?}");
            }
        }
    }
}

#[test]
fn line_steps_follow_arrows() {
    for sample in test_fixtures::all().into_iter().chain(test_fixtures::others()) {
        let procedure = Procedure::new(sample.run.config(), sample.scenario.textbook);
        let chart = Flowchart::new(&procedure, Lang::En, 290.0);
        let joins = |from: &FlowBox, to: &FlowBox, arrow: &Arrow| {
            from.rect.contains(arrow.points[0]) && to.rect.contains(*arrow.points.last().unwrap())
        };
        let mut current_box = &chart.boxes[0];
        for line_step in sample.steps().flat_map(|step| procedure.line_steps(&sample.narrator(), step)) {
            let lit: Vec<_> =
                chart.boxes.iter().filter(|item| item.is_highlighted(line_step.line, line_step.ends)).collect();
            assert_eq!(lit.len(), 1 + usize::from(line_step.ends));
            for next in lit {
                assert!(
                    current_box == next || chart.arrows.iter().any(|arrow| joins(current_box, next, arrow)),
                    "{current_box:?} {next:?}"
                );
                current_box = next;
            }
        }
        let solved = sample.run.stop_reason() == Some(crate::search::StopReason::Goal);
        assert_eq!(current_box.shape == Shape::Terminal(Tone::Success), solved);
    }
}
