//! Where a board or a profile comes from, and which game it is for.

use std::{
    fmt::Display,
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use clap::Args;
use lifebench_engine::{Boundary, Rule, Size};
use lifebench_formats::{Loaded, PairOrder, Reader};
use lifebench_programs::{
    Profile,
    command::{CommandLine, paths},
    reference::Game,
};

use crate::{Error, Result, console, files, units};

/// The flags of every command that reads a board.
#[derive(Args, Clone, Debug, Default)]
pub struct BoardFlags {
    /// What lies beyond the edges: dead or torus [default: what the file says, or else dead]
    #[arg(long)]
    pub boundary: Option<Boundary>,
    /// A Life-like rule, such as B36/S23 [default: what the file says, or else B3/S23]
    #[arg(long)]
    pub rule: Option<Rule>,
    /// The input lists its live cells, in this order: row,column or column,row
    #[arg(long, value_name = "ORDER")]
    pub pairs: Option<PairOrder>,
}

impl BoardFlags {
    /// Reads a board, and shows the reader's notes. `size_flag` is the flag that gives a pattern room.
    pub(crate) fn load(&self, path: &Path, size: Option<Size>, size_flag: &str) -> Result<Loaded> {
        if files::is_standard_stream(path) {
            return self.read(io::stdin().lock(), Path::new("standard input"), size, size_flag);
        }
        self.read(
            File::open(path).map_err(|cause| Error::cannot("open", path.display(), cause))?,
            path,
            size,
            size_flag,
        )
    }

    pub(crate) fn read(
        &self,
        input: impl Read,
        name: &Path,
        size: Option<Size>,
        size_flag: &str,
    ) -> Result<Loaded> {
        let loaded = self.read_as_it_is(input, name, size)?;
        if loaded.is_bare_pattern {
            console::note(format_args!(
                "the board is only the pattern's box, {}; {size_flag} N gives it a larger one",
                units::board(loaded.board.size())
            ));
        }
        Ok(loaded)
    }

    pub(crate) fn read_as_it_is(
        &self,
        input: impl Read,
        name: &Path,
        size: Option<Size>,
    ) -> Result<Loaded> {
        let loaded = Reader::new()
            .size(size)
            .pairs(self.pairs)
            .read(input)
            .map_err(|cause| Error::in_file(name, cause))?;
        loaded
            .notes
            .iter()
            .for_each(|note| console::note(format_args!("{}: {note}", name.display())));
        Ok(loaded)
    }

    /// The boundary and the rule from the flags, or else from the file.
    pub(crate) fn choices(&self, loaded: Option<&Loaded>) -> (Option<Boundary>, Option<Rule>) {
        let in_file = loaded.map_or((None, None), |loaded| (loaded.boundary, loaded.rule));
        (overriding("boundary", self.boundary, in_file.0), overriding("rule", self.rule, in_file.1))
    }

    pub(crate) fn game(&self, loaded: Option<&Loaded>) -> Game {
        let (boundary, rule) = self.choices(loaded);
        Game { boundary: boundary.unwrap_or_default(), rule: rule.unwrap_or_default() }
    }
}

pub fn overriding<T: PartialEq + Display + Copy>(
    name: &str,
    flag: Option<T>,
    in_file: Option<T>,
) -> Option<T> {
    if let Some((flag, in_file)) = flag.zip(in_file).filter(|(flag, in_file)| flag != in_file) {
        console::note(format_args!("--{name} {flag} overrides the file's {in_file} {name}"));
    }
    flag.or(in_file)
}

/// A profile, and the folder in which its relative paths start.
pub fn load_profile(path: &Path) -> Result<(Profile, PathBuf)> {
    let path = paths::expanded(path);
    let (mut profile, beside) = (
        Profile::load(&path)?,
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new(".")),
    );
    if let Some(folder) = profile.folder.take() {
        let folder = beside.join(paths::expanded(Path::new(&folder)));
        if !folder.is_dir() {
            return Err(Error::in_file(
                &path,
                format!("its `folder`, {}, is not there", folder.display()),
            ));
        }
        return Ok((profile, folder));
    }
    // A profile that `detect` wrote somewhere else still means the files that are here.
    let words = CommandLine::parse(&profile.run).map(|command| command.words).unwrap_or_default();
    let names = words
        .iter()
        .flat_map(|word| word.split_whitespace())
        .filter(|name| Path::new(name).is_relative() && *name != ".");
    let holds_some = |folder: &Path| {
        names.clone().any(|name| {
            ["", ".class", ".exe"].iter().any(|end| folder.join(format!("{name}{end}")).is_file())
        })
    };
    let is_here = profile.build.is_none() && !holds_some(beside) && holds_some(Path::new("."));
    Ok((profile, if is_here { Path::new(".") } else { beside }.to_owned()))
}
