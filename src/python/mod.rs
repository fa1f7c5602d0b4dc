//! Users' Python source, the jobs that run it in a sandbox, and what they record.
//!
//! A job runs an ordinary computation, such as a search, beside the interpreter, and records each value that Python
//! returns. The page then repeats that computation from the record, so no view ever waits for Python.

mod failure;
mod interface_error;
mod job_queue;
mod job_result;
pub mod limits;
mod protocol;
mod source;
mod space_table;
pub mod supervisor;
mod value;

pub use failure::{Limit, PythonException, PythonFailure, SourceLocation, TracebackFrame};
pub use interface_error::{InterfaceError, InterfaceErrorKind};
pub use job_queue::{JobHandle, request_job, retry_job, set_request_listener, take_next_job};
pub use job_result::{InvalidUpdate, JobResult};
pub use protocol::{
    EdgeRecord, ExpansionRecord, Job, JobEnd, JobKind, JobUpdate, ReturnedPath, StateRecord, SuccessorsRecord,
};
pub use source::{Binding, SearchProgram, Source, SourceFile};
pub use space_table::SpaceTable;
pub use value::Value;
