//! The app without a browser: `AppState` driven by actions, the layouts, and the locale files.
#![cfg(not(target_arch = "wasm32"))]

mod algorithm_variants;
mod compare;
mod course_sites;
mod driver;
mod editing;
mod forms;
mod frame;
mod gallery;
mod grading;
mod graph_drawing;
mod graph_edges;
mod graph_editor;
mod grid_editing;
mod grid_view;
mod heuristics;
mod homework;
mod import;
#[path = "../support/interpreter.rs"]
mod interpreter;
mod layout;
mod lessons;
mod library;
mod locales;
mod open_queue;
mod outcomes;
mod persistence;
mod playback;
mod predict;
mod problems;
mod python_conversion;
mod python_features;
mod python_supervision;
mod redirect_lines;
mod revisions;
mod sharing;
mod strategies;
mod student;
mod student_work;
mod terms;
mod tree_geometry;
mod tree_view;
mod user_run;
mod vocabulary;
mod work_limit;
