//! Reads and writes assignment files. A question has a scenario's fields, optionally with `generate` for `problem`.

mod read;
mod write;
