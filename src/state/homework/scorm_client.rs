//! The calls that a SCORM 1.2 package makes to its LMS, with allowance for Moodle and Open edX.

use super::{Delivery, LaunchData, LaunchMode, LmsProtocol, LmsReport};
use crate::homework::Points;

const STATUS: &str = "cmi.core.lesson_status";
const SCORE: &str = "cmi.core.score.raw";
const STATE: &str = "cmi.suspend_data";
/// `cmi.core.session_time` has at most four digits of hours.
const MAX_SESSION_SECONDS: u64 = 9999 * 3600;

/// The LMS's `API` object.
pub trait ScormApi {
    /// Calls `function` with `arguments`. Returns its result as text, or an empty string if it throws.
    fn call(&self, function: &str, arguments: &[&str]) -> String;
}

pub struct ScormClient<Api> {
    api: Api,
    may_finish: bool,
    mode: LaunchMode,
    has_failed: bool,
}

impl<Api: ScormApi> ScormClient<Api> {
    /// Starts a session on `api` and reads what the LMS has stored. Returns `None` if the LMS refuses.
    pub fn launch(api: Api) -> Option<(ScormClient<Api>, LaunchData)> {
        let is_initialized = api.call("LMSInitialize", &[""]) == "true";
        let get_value = |element| api.call("LMSGetValue", &[element]);
        let status = get_value(STATUS);
        // A reloaded frame finds the session already initialized, and can still read from it.
        if !is_initialized && status.is_empty() {
            return None;
        }
        let mode = match get_value("cmi.core.lesson_mode").as_str() {
            "review" => LaunchMode::Review,
            "browse" => LaunchMode::Preview,
            _ => LaunchMode::Normal,
        };
        let is_unattempted = matches!(status.as_str(), "not attempted" | "browsed");
        let launch_data = LaunchData {
            protocol: LmsProtocol::Scorm,
            student_id: get_value("cmi.core.student_id"),
            student_name: get_value("cmi.core.student_name"),
            state: get_value(STATE),
            mode,
            is_incomplete: mode != LaunchMode::Review && (is_unattempted || status == "incomplete"),
        };
        // Moodle's `LMSFinish` changes "not attempted" to "completed", even in a preview.
        let may_finish = mode != LaunchMode::Preview || !is_unattempted;
        let client = ScormClient { api, may_finish, mode, has_failed: false };
        if mode == LaunchMode::Normal {
            // Open edX returns no status even for finished work, so there only an empty state means a first visit.
            if is_unattempted || status.is_empty() && launch_data.state.is_empty() {
                client.set_value(STATUS, "incomplete");
            }
            client.set_value("cmi.core.exit", "suspend");
            client.commit();
        }
        Some((client, launch_data))
    }

    /// Sends `report`, and ends the session if it is a submission and no error is known.
    ///
    /// `is_online` is the browser's network status: Moodle reports success for a request that it could only queue.
    /// `elapsed_seconds` is the time since the launch.
    pub fn send(&mut self, report: &LmsReport, is_online: bool, elapsed_seconds: u64) -> Delivery {
        if self.has_failed {
            self.invalidate_cached_values(report);
        }
        let mut is_accepted = true;
        if let Some(percent) = report.percent {
            self.set_value("cmi.core.score.min", "0");
            self.set_value("cmi.core.score.max", "100");
            is_accepted &= self.set_value(SCORE, &percent.to_string());
            // Never "failed", which Open edX grades as zero.
            is_accepted &= self.set_value(STATUS, "completed");
        }
        // Open edX sends each value separately. The state goes last, since it says that the others were sent.
        is_accepted &= self.set_value(STATE, &report.state);
        is_accepted &= self.commit();
        self.has_failed = !(is_accepted && is_online);
        if self.has_failed {
            return Delivery::Failed;
        }
        if report.percent.is_some() {
            self.finish(elapsed_seconds);
        }
        Delivery::Sent
    }

    /// Ends the session, at most once. `elapsed_seconds` is the time since the launch.
    pub fn finish(&mut self, elapsed_seconds: u64) {
        if !std::mem::take(&mut self.may_finish) {
            return;
        }
        if self.mode == LaunchMode::Normal {
            let seconds = elapsed_seconds.min(MAX_SESSION_SECONDS);
            let time = format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
            self.set_value("cmi.core.session_time", &time);
        }
        self.api.call("LMSFinish", &[""]);
    }

    /// Commits values that differ minimally from those of `report`.
    ///
    /// Moodle transmits only the values that changed since the previous commit, even if that commit failed.
    fn invalidate_cached_values(&self, report: &LmsReport) {
        if let Some(Points(hundredths)) = report.percent {
            self.set_value(SCORE, &Points(hundredths.abs_diff(1)).to_string());
            self.set_value(STATUS, "incomplete");
        }
        self.set_value(STATE, &format!("{} ", report.state));
        self.commit();
    }

    fn set_value(&self, element: &str, value: &str) -> bool {
        self.api.call("LMSSetValue", &[element, value]) == "true"
    }

    fn commit(&self) -> bool {
        self.api.call("LMSCommit", &[""]) == "true"
    }
}
