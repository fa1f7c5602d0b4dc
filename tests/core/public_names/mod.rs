//! The names that appear in files, URLs, flags, storage and fingerprints. Changing one breaks users' stored work.

mod command_line;
mod enums;
mod json_fields;
mod storage;
mod url_parameters;

/// Returns the standard output of the command line with `arguments`.
fn run_command(arguments: &[&str]) -> String {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_searchlab"));
    let output = command.args(arguments).current_dir(env!("CARGO_MANIFEST_DIR")).output().unwrap();
    assert!(output.status.success(), "{arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}
