//! A tidy drawing of a forest: subtrees packed by their contours, each parent over its children.

/// The space that [`arrange`] leaves between neighbouring cards.
const GAP: f64 = 16.0;
/// How far a parent moves from the middle of its children to stand exactly above one, so that their edge is straight.
const MAX_ALIGNMENT_SHIFT: f64 = 9.0;

/// A subtree's left and right edge at each level, measured from its root.
type Contour = Vec<(f64, f64)>;

/// Returns the minimum offset of each of `contours` that is `gap` from the previous ones. `edges` may mirror a level.
fn pack<'a>(contours: impl Iterator<Item = &'a Contour>, gap: f64, edges: fn((f64, f64)) -> (f64, f64)) -> Vec<f64> {
    let mut right_contour: Vec<f64> = Vec::new();
    let position_contour = |contour: &Contour| {
        let clearances =
            right_contour.iter().zip(contour).map(|(right_contour, &level)| right_contour + gap - edges(level).0);
        let offset = clearances.reduce(f64::max).unwrap_or_default();
        right_contour.resize(right_contour.len().max(contour.len()), 0.0);
        for (right_contour, &level) in right_contour.iter_mut().zip(contour) {
            *right_contour = offset + edges(level).1;
        }
        offset
    };
    contours.map(position_contour).collect()
}

/// Returns the offset of each of `contours` from their centre. Averaging both packings spaces small subtrees evenly.
fn sibling_offsets(contours: &[Contour], gap: f64) -> Vec<f64> {
    let from_left = pack(contours.iter(), gap, |edges| edges);
    let from_right = pack(contours.iter().rev(), gap, |(left, right)| (-right, -left));
    let means: Vec<f64> = from_left.iter().zip(from_right.iter().rev()).map(|(a, b)| (a - b) / 2.0).collect();
    let middle = means.first().zip(means.last()).map_or(0.0, |(first, last)| first.midpoint(*last));
    let aligned = means.iter().copied().find(|mean| means.len() > 2 && (mean - middle).abs() <= MAX_ALIGNMENT_SHIFT);
    means.iter().map(|mean| mean - aligned.unwrap_or(middle)).collect()
}

/// Returns the x of each card's centre. Each of `cards` is `(parent_index, width)`, and must follow its parent.
pub fn arrange(cards: &[(Option<usize>, f64)]) -> Vec<f64> {
    let spans: Vec<_> = cards.iter().map(|&(parent, width)| (parent, (-width / 2.0, width / 2.0))).collect();
    arrange_spans(&spans, GAP)
}

/// Returns the x of each card's anchor, with at least `gap` between neighbours. Each of `cards` is
/// `(parent_index, (left, right))`, with its edges measured from its anchor, and must follow its parent.
pub fn arrange_spans(cards: &[(Option<usize>, (f64, f64))], gap: f64) -> Vec<f64> {
    // A virtual card is the parent of all roots.
    let virtual_root = cards.len();
    let mut children = vec![Vec::new(); virtual_root + 1];
    for (card, (parent, _)) in cards.iter().enumerate() {
        children[parent.unwrap_or(virtual_root)].push(card);
    }
    let mut contours: Vec<Contour> = vec![Vec::new(); virtual_root + 1];
    let mut xs = vec![0.0; virtual_root];
    for card in (0..virtual_root).rev().chain([virtual_root]) {
        let below: Vec<Contour> = children[card].iter().map(|&child| std::mem::take(&mut contours[child])).collect();
        let mut contour = vec![cards.get(card).map_or((0.0, 0.0), |&(_, span)| span)];
        for ((&child, offset), levels) in children[card].iter().zip(sibling_offsets(&below, gap)).zip(&below) {
            xs[child] = offset;
            for (level, (left, right)) in levels.iter().enumerate() {
                match contour.get_mut(level + 1) {
                    Some(edges) => edges.1 = right + offset,
                    None => contour.push((left + offset, right + offset)),
                }
            }
        }
        contours[card] = contour;
    }
    for (card, (parent, _)) in cards.iter().enumerate() {
        xs[card] += parent.map_or(0.0, |parent| xs[parent]);
    }
    xs
}
