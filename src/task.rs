//! Resumable background work.

/// The size of one unit of background work. It takes well under a millisecond, so a time slice holds many units.
pub const WORK_UNIT: u32 = 5_000;

/// A computation that is done in small units, so that the page stays responsive between them.
pub trait Task {
    /// Returns `true` if [`Task::advance`] has something to do.
    fn has_work(&self) -> bool;

    /// Does about one [`WORK_UNIT`] of work. Call it only if [`Task::has_work`] returns `true`.
    fn advance(&mut self);

    /// Updates what is derived from the work so far, if that is too expensive to do after each unit.
    fn finish_slice(&mut self) {}

    /// Advances the task until it has no work or `has_time` returns `false`.
    fn run_slice(&mut self, mut has_time: impl FnMut() -> bool)
    where
        Self: Sized,
    {
        while self.has_work() && has_time() {
            self.advance();
        }
        self.finish_slice();
    }

    /// Advances the task until it has no work.
    fn run_to_completion(&mut self)
    where
        Self: Sized,
    {
        self.run_slice(|| true);
    }
}

impl<T: Task> Task for Option<T> {
    fn has_work(&self) -> bool {
        self.as_ref().is_some_and(T::has_work)
    }

    fn advance(&mut self) {
        if let Some(task) = self {
            task.advance();
        }
    }

    fn finish_slice(&mut self) {
        if let Some(task) = self {
            task.finish_slice();
        }
    }
}
