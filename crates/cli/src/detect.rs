use std::path::{Path, PathBuf};

use clap::Args;
use lifebench_engine::Size;
use lifebench_harness::files::check_writable;
use lifebench_programs::{
    command::{CommandLine, quote},
    detect::{self, Request, Undetected},
    text::indented,
};

use crate::{Error, Result, console, files, signals, units, values};

#[derive(Args)]
pub struct Flags {
    /// The program and its arguments, in quotes
    ///
    /// Write {input}, {output}, {generations}, {threads}, {rows} and {columns} where the program
    /// takes them, and leave out those that it does not take.
    command: String,
    /// File for the profile [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The only board sizes that the program supports, each N or ROWSxCOLUMNS
    #[arg(long, value_delimiter = ',', value_name = "LIST")]
    sizes: Vec<Size>,
    /// The only thread counts that the program supports
    #[arg(long, value_delimiter = ',', value_name = "LIST", value_parser = values::threads)]
    threads: Vec<usize>,
    /// Longest time for one try; most get far less
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds, default_value = "10")]
    timeout: f64,
}

pub fn main(flags: &Flags) -> Result<()> {
    CommandLine::parse(&flags.command).map_err(Error::BadRequest)?;
    let output = flags.output.as_deref().filter(|path| !files::is_standard_stream(path));
    output.map(check_writable).transpose()?;
    let request = Request {
        command: flags.command.clone(),
        sizes: flags.sizes.clone(),
        threads: flags.threads.clone(),
        timeout: flags.timeout,
    };
    let detected = signals::deferred(|| {
        console::reporting(|caller| {
            detect::detect(&request, Path::new("."), &crate::launcher()?, caller)
        })
    })?
    .map_err(explain)?;

    let text = detect::to_toml(&detected.profile);
    output
        .map_or_else(|| console::print(&text), |path| files::save_bytes(path, text.as_bytes()))?;
    detected.notes.iter().for_each(console::note);
    let tries = units::count(detected.tries, "convention");
    match output {
        Some(path) => console::tell(format_args!(
            "Found after trying {tries}. Next:\n  lifebench check --profile {}",
            quote(&path.to_string_lossy())
        )),
        None => console::tell(format_args!(
            "Found after trying {tries}. With -o FILE, it is saved for `lifebench check --profile FILE`."
        )),
    }
    Ok(())
}

fn explain(Undetected { tries, command, sent, ending, came_back, hints }: Undetected) -> Error {
    let came_back = if came_back.trim().is_empty() {
        "Nothing came back.\n".to_owned()
    } else {
        format!("This came back:\n{}", indented(&came_back))
    };
    console::tell(format_args!(
        "The try that got furthest:\n  {command}\nThis input was sent:\n{}Then: {ending}.\n{came_back}",
        indented(&sent)
    ));
    hints.iter().for_each(console::note);
    Error::Failed(format!(
        "after trying {}, none fits this program; a profile can also be written by hand",
        units::count(tries, "convention")
    ))
}
