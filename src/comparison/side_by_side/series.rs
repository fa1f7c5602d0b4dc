//! A value for each step of a run, downsampled for plotting.

use crate::search::{Step, Timeline};
use crate::sort::CompactSort;

/// A long run is divided into this many buckets, and each retains its minimum and maximum.
const BUCKET_COUNT: u32 = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SeriesKind {
    /// The size of OPEN, or of the stack in a depth-first search. From step 0.
    OpenSize,
    /// The key of the selected node. From step 1.
    Key,
}

type Sample = (f64, f64);

#[derive(Clone, Default)]
pub struct Series {
    pub points: Vec<Sample>,
    /// The minimum and maximum of the current bucket.
    extremes: Option<[Sample; 2]>,
}

impl Series {
    fn push(&mut self, step: Step, value: f64, last: Step) {
        let sample = (f64::from(step.0), value);
        let [min, max] = self.extremes.get_or_insert([sample; 2]);
        if value < min.1 {
            *min = sample;
        } else if value > max.1 {
            *max = sample;
        }
        let is_end = self.points.is_empty() || step == last;
        if is_end || step.0.is_multiple_of(last.0.div_ceil(BUCKET_COUNT)) {
            let mut samples: Vec<Sample> = self.extremes.take().into_iter().flatten().collect();
            samples.extend(is_end.then_some(sample));
            samples.compact_sort_by(|a, b| a.0.total_cmp(&b.0));
            samples.dedup();
            self.points.extend(samples);
        }
    }
}

/// Appends `step` of the stopped `run` to its series, which are in the order of [`SeriesKind`].
pub fn record([open, key]: &mut [Series; 2], run: &dyn Timeline, step: Step) {
    if step > run.step_count() {
        return;
    }
    open.push(step, run.frontier_size(step).into(), run.step_count());
    if let Some(record) = run.step_record(step) {
        key.push(step, run.node(record.node, step.previous()).key.to_f64(), run.step_count());
    }
}
