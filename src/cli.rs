//! The command line. `run`, `trace`, `check` and `convert` take a scenario or a graph; `grade` takes homework
//! submissions. No command runs Python.

mod grade;
mod input;
mod input_file;
mod progress;
mod trace;

use crate::export::graph::GraphFormat;

use crate::i18n::{Lang, Message};
use crate::scenario::{Scenario, ScenarioCheck, ScenarioOverrides, UserSource, describe_scenario_error};
use crate::search::{Algorithm, Named};
use crate::task::Task;
use crate::trace::ScenarioRun;
use clap::{Args, Parser, Subcommand};
use input::{InputArgs, named_value_parser};
use serde::Serialize;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::Path;
use std::process::ExitCode;

/// State-space search with the rules of your textbook.
#[derive(Parser)]
#[command(name = "searchlab", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run a search and print its report as JSON
    #[command(name = "run")]
    Run {
        #[command(flatten)]
        search: SearchArgs,
        /// Include the contents of OPEN before each iteration
        #[arg(long = "tables")]
        tables: bool,
    },
    /// Compare the states that your program expanded with the scenario's algorithm, and print the result as JSON;
    /// exit with 1 if they differ
    #[command(name = "trace")]
    Trace(trace::TraceArgs),
    /// Check whether a heuristic is admissible and consistent, and print the result and counterexamples as JSON
    #[command(name = "check")]
    Check {
        #[command(flatten)]
        input: InputArgs,
        /// Heuristic to check instead of the file's: a name, or a formula such as "max(W, P)"
        #[arg(long = "heuristic", value_name = "H", allow_hyphen_values = true)]
        heuristic: Option<String>,
    },
    /// Grade submissions and print the scores as CSV
    #[command(name = "grade")]
    Grade(grade::GradeArgs),
    /// Convert a file to a scenario file, or export its graph in another format
    #[command(name = "convert")]
    Convert {
        #[command(flatten)]
        input: InputArgs,
        /// Print the graph in this format instead of the scenario file
        #[arg(long = "to", value_name = "FORMAT", value_parser = named_value_parser(GraphFormat::all()))]
        output_format: Option<GraphFormat>,
    },
}

#[derive(Args)]
struct SearchArgs {
    #[command(flatten)]
    input: InputArgs,
    /// Override the algorithm, such as bfs, dfs, ucs, greedy or astar
    #[arg(long = "strategy", value_name = "KIND")]
    strategy: Option<String>,
    /// Override the heuristic: a name such as manhattan or table, or a formula such as "max(W, P)"
    #[arg(long = "heuristic", value_name = "H", allow_hyphen_values = true)]
    heuristic: Option<String>,
    /// Override the formula for f of the algorithm "ordered", such as "d + W"
    #[arg(long = "f", value_name = "F", allow_hyphen_values = true)]
    f: Option<String>,
    /// Override the textbook whose rules apply, such as nilsson, aima4 or cs188
    #[arg(long = "textbook", value_name = "T")]
    textbook: Option<String>,
    /// Stop after popping N nodes, instead of after about ten seconds of work
    #[arg(long = "max-selected", value_name = "N")]
    max_selected: Option<u32>,
}

pub fn main() -> ExitCode {
    let command = Cli::parse().command;
    let locale = ["LC_ALL", "LC_MESSAGES", "LANG"]
        .iter()
        .find_map(|name| std::env::var(name).ok().filter(|value| !value.is_empty()));
    let lang = locale.as_deref().and_then(Lang::from_tag).unwrap_or_default();
    match run_command(command, lang) {
        Ok(exit_code) => exit_code,
        Err(message) => {
            eprintln!("searchlab: {}", message.text(lang));
            ExitCode::from(2)
        }
    }
}

fn error_in_file(file: &Path, cause: Message) -> Message {
    Message::new("error.at_field").with("field", file.display()).with_message("cause", cause)
}

fn run_command(command: Command, lang: Lang) -> Result<ExitCode, Message> {
    match command {
        Command::Run { search, tables } => run_search(&search, tables, lang)?,
        Command::Trace(arguments) => return trace::run_trace(arguments, lang),
        Command::Check { input, heuristic } => run_check(&input, heuristic, lang)?,
        Command::Grade(arguments) => grade::run_grade(arguments, lang)?,
        Command::Convert { input, output_format } => run_convert(&input, output_format, lang)?,
    }
    Ok(ExitCode::SUCCESS)
}

/// Fails if `scenario`, which was read from `file`, needs Python.
fn reject_python(scenario: &Scenario, file: &Path) -> Result<(), Message> {
    if scenario.needs_python() { Err(error_in_file(file, Message::new("user_run.cli.needs_python"))) } else { Ok(()) }
}

impl SearchArgs {
    /// Returns the scenario with the overrides applied. Those of a user's search apply to its reference.
    fn load_scenario(&self, lang: Lang) -> Result<Scenario, Message> {
        let (mut scenario, is_imported) = self.input.load_scenario(lang)?;
        // An imported graph specifies no algorithm, so use one that supports the heuristic.
        if is_imported && self.heuristic.is_some() {
            scenario.set_strategy(scenario.strategy.with_algorithm(Algorithm::Astar));
        }
        let overrides = ScenarioOverrides {
            algorithm: self.strategy.clone(),
            heuristic: self.heuristic.clone(),
            f: self.f.clone(),
            textbook: self.textbook.clone(),
            ..ScenarioOverrides::default()
        };
        let mut scenario = overrides.apply(scenario).map_err(|error| describe_scenario_error(&error))?;
        if let Some(user_search) = &mut scenario.user_search {
            user_search.has_reference |= self.strategy.is_some();
        }
        if self.max_selected.is_some() {
            scenario.set_max_selected(self.max_selected);
        }
        Ok(scenario)
    }
}

fn run_search(arguments: &SearchArgs, includes_open_lists: bool, lang: Lang) -> Result<(), Message> {
    let scenario = arguments.load_scenario(lang)?;
    reject_python(&scenario, &arguments.input.file)?;
    let describe_error = |error| error_in_file(&arguments.input.file, describe_scenario_error(&error));
    let mut run = ScenarioRun::start(&scenario).map_err(describe_error)?;
    progress::run_with_progress(run.timeline_mut(), lang);
    run.run_to_completion();
    print_report(&scenario, &run.create_report(includes_open_lists).map_err(describe_error)?, lang)
}

fn run_check(input: &InputArgs, heuristic: Option<String>, lang: Lang) -> Result<(), Message> {
    let (scenario, _) = input.load_scenario(lang)?;
    if scenario.user_search.as_ref().is_some_and(|search| matches!(search.source, UserSource::Python(_))) {
        reject_python(&scenario, &input.file)?;
    }
    // The check selects an informed algorithm, and `heuristic` may replace one in Python.
    let scenario = scenario.into_heuristic_check(heuristic).map_err(|error| describe_scenario_error(&error))?;
    reject_python(&scenario, &input.file)?;
    let report = ScenarioCheck::new(&scenario)
        .and_then(ScenarioCheck::finish)
        .map_err(|error| error_in_file(&input.file, describe_scenario_error(&error)))?;
    print_report(&scenario, &report, lang)
}

fn run_convert(input: &InputArgs, output_format: Option<GraphFormat>, lang: Lang) -> Result<(), Message> {
    let (scenario, _) = input.load_scenario(lang)?;
    reject_python(&scenario, &input.file)?;
    let text = match (output_format, scenario.problem.graph()) {
        (None, _) => scenario.to_json(),
        (Some(format), Some(graph)) => format.write(graph, lang),
        (Some(_), _) => return Err(error_in_file(Path::new("--to"), Message::new("import.only_for_graphs"))),
    };
    check_write_result(io::stdout().write_all(text.as_bytes()))
}

fn print_report(scenario: &Scenario, report: &impl Serialize, lang: Lang) -> Result<(), Message> {
    if scenario.uses_stale_h_table() {
        eprintln!("searchlab: {}", lang.text("error.h_set_aside"));
    }
    check_write_result(write_json(report))
}

fn check_write_result(result: io::Result<()>) -> Result<(), Message> {
    match result {
        // A reader such as `head` may close the pipe early.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Message::new("error.unwritable").with("reason", error))
        }
        _ => Ok(()),
    }
}

fn write_json(report: &impl Serialize) -> io::Result<()> {
    let mut output = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    serde_json::to_writer(&mut output, report)?;
    writeln!(output)?;
    output.flush()
}
