//! The limits on users' code.

/// The maximum size of one source, in bytes.
pub const MAX_SOURCE_BYTES: usize = 1_000_000;

/// The maximum number of modules beside a user's search.
pub const MAX_FILE_COUNT: usize = 20;

/// The maximum size of a pasted trace, in bytes.
pub const MAX_TRACE_BYTES: usize = 20_000_000;

/// The maximum time that code may run without expanding a state or returning a value.
pub const MAX_STALL_SECONDS: u32 = 5;

/// The maximum duration of a job.
pub const MAX_JOB_SECONDS: u32 = 60;

/// The maximum size of the interpreter's memory.
pub const MAX_MEMORY_MEGABYTES: u32 = 512;

/// The maximum size of the states, edges and estimates that a job records, in bytes. The page holds them all.
pub const MAX_RECORDED_BYTES: usize = 256 << 20;

/// Python's recursion limit. Code may raise it with `sys.setrecursionlimit`.
pub const MAX_RECURSION_DEPTH: u32 = 10_000;

/// The maximum number of characters that a job may print.
pub const MAX_OUTPUT_CHARACTERS: u32 = 100_000;

/// The maximum number of expansions of a user's search, unless the scenario sets `max_selected`.
pub const DEFAULT_MAX_EXPANSIONS: u32 = 500_000;
