//! Backtracking by replay: a computation asks for each choice, and is run again for the next sequence of choices.

/// Enumerates every sequence of choices, in lexicographic order.
#[derive(Default)]
pub struct ChoicePoints {
    /// For each choice point reached so far, the chosen option and the number of options.
    decisions: Vec<(usize, usize)>,
    next_index: usize,
}

impl ChoicePoints {
    pub fn choose(&mut self, option_count: usize) -> usize {
        if self.next_index == self.decisions.len() {
            self.decisions.push((0, option_count));
        }
        self.next_index += 1;
        self.decisions[self.next_index - 1].0
    }

    /// Returns the sequence that follows this finished one, or `None` if it is the last.
    pub fn into_next(mut self) -> Option<ChoicePoints> {
        let last = self.decisions.iter().rposition(|&(option, option_count)| option + 1 < option_count)?;
        self.decisions.truncate(last + 1);
        self.decisions[last].0 += 1;
        Some(ChoicePoints { next_index: 0, ..self })
    }

    /// Calls `visit` once for each sequence. After equal choices, `visit` must reach the same choice point.
    pub fn explore_all<T>(mut visit: impl FnMut(&mut ChoicePoints) -> T) -> impl Iterator<Item = T> {
        let mut next = Some(ChoicePoints::default());
        std::iter::from_fn(move || {
            let mut choice_points = next.take()?;
            let result = visit(&mut choice_points);
            next = choice_points.into_next();
            Some(result)
        })
    }
}
