//! Searchlab: state-space search that can be watched, step by step.
//!
//! A module imports only those listed above it here. See `docs/architecture.md`.

mod sort;

mod rng;

pub mod task;

pub mod i18n;

pub mod search;

pub mod python;

pub mod problems;

pub mod analysis;

pub mod scenario;

pub mod trace;

pub mod worker;

pub mod narration;

pub mod comparison;

pub mod layout;

pub mod import;

pub mod export;

pub mod homework;

pub mod state;

#[cfg(target_arch = "wasm32")]
pub mod browser;

#[cfg(target_arch = "wasm32")]
pub mod ui;

#[cfg(not(target_arch = "wasm32"))]
pub mod cli;
