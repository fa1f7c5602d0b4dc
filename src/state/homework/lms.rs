//! The data that a student's work exchanges with the learning management system (LMS): which copy is newer, what to
//! send, and what is known to have arrived. `browser::lms` and [`super::ScormClient`] do the I/O.

use super::Attempt;
use crate::homework::{Assignment, Feedback, Points, QuestionSet, SavedWork, Student, Submission, Timestamp, scorm};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LmsProtocol {
    Scorm,
    Splice,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LaunchMode {
    Normal,
    /// The attempt is over.
    Review,
    /// Not an attempt. Moodle would still store, and grade, whatever it were sent.
    Preview,
}

/// The data that the LMS provides at launch. Any string may be empty.
#[derive(Clone, Debug)]
pub struct LaunchData {
    pub protocol: LmsProtocol,
    pub student_id: String,
    pub student_name: String,
    pub state: String,
    pub mode: LaunchMode,
    /// Whether the LMS states that the activity is not completed.
    pub is_incomplete: bool,
}

/// Work to send to the LMS.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LmsReport {
    pub state: String,
    /// The score. `Some` only for a submission.
    pub percent: Option<Points>,
    work: Submission,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delivery {
    /// No error is known. That does not prove that the report arrived.
    Sent,
    Failed,
}

/// What is known of the displayed work on the LMS.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LmsStatus {
    /// In progress, and saved to the LMS after each answer.
    Autosaving,
    /// In progress. The LMS receives it only on submission.
    LocalUntilSubmitted,
    /// This browser had a submission, but the LMS's attempt is newer or different.
    Reopened,
    Preview,
    /// The attempt is over, and the LMS does not have this work as a submission.
    Closed,
    Failed,
    Sending,
    /// Submitted without a known error.
    Sent,
    /// The LMS returned this submission at launch.
    Confirmed,
}

struct Launch {
    data: LaunchData,
    /// The LMS's state, if it is work on this assignment.
    work: Option<Submission>,
    /// The same with its timestamps, if it has any.
    timestamped_work: Option<SavedWork>,
}

#[derive(Default)]
pub struct LmsState {
    /// `None` outside an LMS, and in a frame whose host has not responded.
    launch: Option<Launch>,
    /// The LMS's state at launch, as answers to the displayed questions.
    lms_work: Option<Submission>,
    last_delivery: Option<(Submission, Delivery)>,
    /// Whether the student has submitted since the page was loaded.
    pub(super) has_submitted: bool,
    was_reopened: bool,
}

fn is_same_work(first: &Submission, second: &Submission) -> bool {
    first.is_final == second.is_final && first.answers == second.answers && first.student.key() == second.student.key()
}

impl LmsState {
    pub fn protocol(&self) -> Option<LmsProtocol> {
        self.launch.as_ref().map(|launch| launch.data.protocol)
    }

    pub(super) fn mode(&self) -> LaunchMode {
        self.launch.as_ref().map_or(LaunchMode::Normal, |launch| launch.data.mode)
    }

    pub(super) fn set_launch_data(&mut self, launch_data: LaunchData, assignment: &Assignment) {
        // A response that arrives after a report describes what that report replaced.
        let work = match Submission::from_json(&launch_data.state) {
            Ok(work) if work.assignment_id == assignment.id && self.last_delivery.is_none() => Some(work),
            _ => None,
        };
        let timestamped_work = work.as_ref().and_then(|_| SavedWork::from_site_state(&launch_data.state));
        self.launch = Some(Launch { data: launch_data, work, timestamped_work });
    }

    /// Returns the student whom the LMS names. Saved work keeps the id that seeded it, even if the LMS's has changed.
    pub(super) fn student(&self) -> Option<Student> {
        let Launch { data: launch_data, work, .. } = self.launch.as_ref()?;
        match work {
            Some(work) => Some(work.student.clone()),
            None => Student::new(&launch_data.student_id, &launch_data.student_name)
                .or_else(|| Student::new(&launch_data.student_id, "")),
        }
    }

    /// Whether the LMS returned a submission at launch.
    pub(super) fn has_submission(&self) -> bool {
        self.launch.as_ref().and_then(|launch| launch.work.as_ref()).is_some_and(|work| work.is_final)
    }

    /// Whether the student typed their own id, and the LMS has no work under it yet.
    pub fn allows_changing_student(&self) -> bool {
        self.launch.is_none() || self.student().is_none() && self.last_delivery.is_none()
    }

    /// Whether a submission of `assignment` is irreversible on this LMS.
    ///
    /// An LMS displays each score, so resubmitting would reveal whatever the assignment's feedback hides.
    pub fn locks_submission(&self, assignment: &Assignment) -> bool {
        let is_score_visible = match assignment.feedback {
            Feedback::Full => true,
            Feedback::Check => {
                assignment.questions.iter().all(|question| !question.question_type.kind().is_selection())
            }
            Feedback::AfterSubmission | Feedback::None => false,
        };
        self.protocol().is_some_and(|protocol| protocol == LmsProtocol::Scorm || !is_score_visible)
    }

    /// Merges the LMS's state into `saved`, which is this browser's work by `student`.
    ///
    /// Returns the LMS's work if it is a draft without timestamps. The caller must then import it like a file.
    pub(super) fn reconcile(&mut self, saved: &mut SavedWork, student: &Student, now: Timestamp) -> Option<Submission> {
        let launch = self.launch.as_ref()?;
        let is_scorm_attempt = launch.data.protocol == LmsProtocol::Scorm && launch.data.mode == LaunchMode::Normal;
        let was_submitted = saved.has_submission();
        match (&launch.work, &launch.timestamped_work) {
            (Some(work), _) if work.student.key() != student.key() => {}
            (Some(work), Some(timestamped_work)) => {
                saved.merge(timestamped_work);
                let was_continued = !work.is_final && saved.is_submission_older_than(timestamped_work);
                if is_scorm_attempt && saved.has_submission() && was_continued {
                    saved.reopen(now);
                }
            }
            (Some(work), None) if work.is_final => saved.merge(&SavedWork::from_submission(work)),
            (Some(work), None) => return Some(work.clone()),
            // Every launch stores a state, so this is a new attempt. Its timestamp supersedes the submissions of
            // earlier attempts, on other computers too.
            (None, _) if is_scorm_attempt && !saved.has_undelivered_submission() => saved.reopen(now),
            (None, _) => {}
        }
        self.was_reopened = was_submitted && !saved.has_submission();
        None
    }

    /// Matches the LMS's state with `questions`, which are about to be displayed.
    pub(super) fn set_questions(&mut self, questions: &QuestionSet) {
        let work = self.launch.as_ref().and_then(|launch| launch.work.as_ref());
        self.lms_work = work.map(|work| SavedWork::from_submission(work).to_submission(questions, &work.student));
    }

    /// Returns the irreversible submission that the LMS has for `attempt`.
    ///
    /// It is displayed whatever this browser has stored, so no other tab can reopen it.
    pub(super) fn locked_submission(&self, attempt: &Attempt) -> Option<&Submission> {
        let work = match &self.last_delivery {
            Some((sent, Delivery::Sent)) => sent,
            _ => self.lms_work.as_ref()?,
        };
        let is_same_student = work.student.key() == attempt.work.student.key();
        (work.is_final && is_same_student && self.locks_submission(&attempt.assignment)).then_some(work)
    }

    /// Whether the LMS returned `work` at launch, and has been sent nothing since.
    fn is_confirmed(&self, work: &Submission) -> bool {
        let is_incomplete = self.launch.as_ref().is_some_and(|launch| launch.data.is_incomplete);
        self.last_delivery.is_none()
            && self.lms_work.as_ref().is_some_and(|lms_work| is_same_work(lms_work, work))
            && !(work.is_final && is_incomplete)
    }

    /// Whether the LMS has `work`, or has been sent it without a known error.
    pub(super) fn is_delivered(&self, work: &Submission) -> bool {
        match &self.last_delivery {
            Some((sent, delivery)) => *delivery == Delivery::Sent && is_same_work(sent, work),
            None => self.is_confirmed(work),
        }
    }

    /// Returns the report that is due for `attempt`, which shows `saved` for `questions`.
    pub(super) fn build_report(
        &self,
        attempt: &Attempt,
        saved: &SavedWork,
        questions: &QuestionSet,
    ) -> Option<LmsReport> {
        let work = &attempt.work;
        let is_reportable = match self.protocol() {
            Some(LmsProtocol::Scorm) => self.mode() == LaunchMode::Normal,
            // A SPLICE host grades every report, so it is sent no drafts.
            Some(LmsProtocol::Splice) => work.is_final,
            None => work.is_final && self.has_submitted,
        };
        if !is_reportable || self.is_delivered(work) {
            return None;
        }
        let state = match (&self.launch, self.locked_submission(attempt)) {
            (Some(launch), Some(_)) => launch.data.state.clone(),
            // One character is reserved for `ScormClient`'s retry.
            _ if self.protocol() == Some(LmsProtocol::Scorm) => {
                saved.to_site_state(questions, &work.student, scorm::MAX_STATE_LENGTH - 1)
            }
            _ => saved.to_site_state(questions, &work.student, usize::MAX),
        };
        let percent = work.is_final.then(|| attempt.compute_score().percent_of(attempt.assignment.points()));
        Some(LmsReport { state, percent, work: work.clone() })
    }

    pub(super) fn record_delivery(&mut self, report: LmsReport, delivery: Delivery) {
        self.last_delivery = Some((report.work, delivery));
    }

    /// Returns what is known of `work` on the LMS, or `None` outside an LMS.
    pub fn status(&self, work: &Submission) -> Option<LmsStatus> {
        let protocol = self.protocol()?;
        let has_failed = matches!(self.last_delivery, Some((_, Delivery::Failed)));
        let status = match self.mode() {
            _ if work.is_final && self.is_confirmed(work) => LmsStatus::Confirmed,
            LaunchMode::Preview => LmsStatus::Preview,
            LaunchMode::Review => LmsStatus::Closed,
            LaunchMode::Normal if protocol == LmsProtocol::Splice && !work.is_final => LmsStatus::LocalUntilSubmitted,
            LaunchMode::Normal if has_failed => LmsStatus::Failed,
            LaunchMode::Normal if work.is_final && self.is_delivered(work) => LmsStatus::Sent,
            LaunchMode::Normal if work.is_final => LmsStatus::Sending,
            LaunchMode::Normal if self.was_reopened => LmsStatus::Reopened,
            LaunchMode::Normal => LmsStatus::Autosaving,
        };
        Some(status)
    }
}
