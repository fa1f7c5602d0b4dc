//! Runs the jobs of `python::job_queue` in the sandbox. All apps on a page share one runner.

mod runner;
mod sandbox;
mod window_name_storage;

pub use runner::{
    RuntimeStatus, install_runner, read_status, read_status_revision, wait_for_job, wait_for_status_change,
};
