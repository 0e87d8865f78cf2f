use std::path::{Path, PathBuf};

use clap::Args;
use lifebench_engine::Size;
use lifebench_harness::{
    files::{check_writable, read_if_plain},
    pages,
};
use lifebench_judge::detect::{self, Obstacle, Request};
use lifebench_programs::{
    CodeFiles, Profile, Program,
    command::{CommandLine, quote},
    data_files,
};
use lifebench_report::{Language, Words, indented, say};

use crate::{
    Error, Result,
    check::FAILING_BOARD,
    console::{self, Console},
    files, launcher, signals, values,
};

#[derive(Args)]
pub struct Flags {
    /// How to start the program, in quotes, such as './life' or 'mpirun -np 4 ./life'
    ///
    /// Its arguments are then found. To give them yourself, write {input}, {output}, {generations},
    /// {threads}, {rows} and {columns} where the program takes them.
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
    /// Longest time for one try; a larger one also lengthens the search
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds, default_value = "10")]
    timeout: f64,
}

pub fn main(flags: &Flags) -> Result<()> {
    let language = Language::default();
    CommandLine::parse(&flags.command).map_err(Error::BadRequest)?;
    let output = flags.output.as_deref().filter(|path| !files::is_standard_stream(path));
    output.map(check_writable).transpose()?;
    let here = Path::new(".");
    let program = Program::in_place(here, &launcher::get()?)?;
    let mut data_files = data_files(here);
    // What `check` has saved would make a second search differ from the first.
    data_files.retain(|file| !file.name.starts_with(FAILING_BOARD));
    let request = Request {
        command: flags.command.clone(),
        sizes: flags.sizes.clone(),
        threads: flags.threads.clone(),
        timeout: flags.timeout,
        program_texts: CodeFiles::of(&Profile::of_command(&flags.command), here).contents(),
        data_files,
    };
    let search = || detect::detect(&request, &program, signals::stop(), &Console::new(language));
    let detected = match signals::deferred(search)? {
        Ok(detected) => detected,
        Err(best) => {
            console::tell(lifebench_report::undetected_text(&best, language));
            return Err(Error::Failed(match best.obstacle {
                Obstacle::DoesNotStart => say!(language, "undetected-not-started"),
                _ => say!(language, "undetected", conventions = best.tries),
            }));
        }
    };

    let text = lifebench_report::profile_text(&detected.profile, &detected.basis, language);
    let conventions = detected.tries;
    let next_step = match output {
        Some(path) => {
            save_profile(path, &text, language)?;
            let command = format!("lifebench check --profile {}", quote(&path.to_string_lossy()));
            say!(language, "detected-and-saved", conventions) + "\n" + indented(&command).trim_end()
        }
        None => {
            console::print(&text)?;
            say!(language, "detected", conventions)
        }
    };
    detected.notes.iter().for_each(|note| console::note(note.words(language)));
    console::tell(next_step);
    Ok(())
}

/// A profile is made to be edited, so another one of this name is kept.
fn save_profile(path: &Path, text: &str, language: Language) -> Result<()> {
    if let Some(old) = read_if_plain(path)?
        && !old.is_empty()
        && old != text.as_bytes()
    {
        console::announce(vec![pages::keep_beside(path, &old, pages::History::Unknown)?], language);
    }
    files::save_bytes(path, text.as_bytes())
}
