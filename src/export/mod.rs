//! Output formats: graph files, step tables, links, snapshots, QR codes and embeddable HTML.

pub mod embed_code;
pub mod graph;
mod latex;
pub mod link_codec;
pub mod qr;
pub mod snapshot;
pub mod spreadsheet;
pub mod standalone_html;
pub mod step_table;
pub mod table;
