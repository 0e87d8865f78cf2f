//! Enters the example contestants, Golly and lifelib in a sweep, through their profiles.

use lifebench::{Error, Result, SweepFlags, console};
use lifebench_harness::plan::{Contestant, Origin};
use lifebench_programs::Profile;

use crate::tools::{self, in_checkout};

/// Smaller than the full table, since a textbook program needs minutes for each large run.
const SIZES: [&str; 2] = ["1000", "2000"];
const GENERATIONS: [u64; 2] = [100, 1000];
const BUDGET_SECONDS: f64 = 900.0;

const HAS_LIFELIB: &str =
    "import importlib.util, sys; sys.exit(not importlib.util.find_spec('lifelib'))";

/// Each profile under `contestants/`, a command that succeeds if it can run, and how to install it.
const PEERS: [(&str, &[&str], &str); 6] = [
    ("c", &["cc", "--version"], "apt-get install gcc"),
    ("java", &["javac", "-version"], "apt-get install default-jdk"),
    ("numpy", &["python3", "-c", "import numpy"], "pip install numpy"),
    ("peers/golly-bounded", &["bgolly"], "apt-get install golly"),
    ("peers/golly-unbounded", &["bgolly"], "apt-get install golly"),
    (
        "peers/lifelib",
        &["python3", "-c", HAS_LIFELIB],
        "x86-64, a C++ compiler and pip install python-lifelib",
    ),
];

/// The flags with every peer that is installed among the contestants.
pub fn enter(mut flags: SweepFlags) -> Result<SweepFlags> {
    if flags.board.boundary.is_some_and(|boundary| boundary != Default::default())
        || flags.board.rule.is_some_and(|rule| rule != Default::default())
    {
        return Err(Error::BadRequest(
            "the peers are raced with dead edges and Conway's rule only".to_owned(),
        ));
    }
    for (stem, test, advice) in PEERS {
        let path = in_checkout(&format!("contestants/{stem}.toml"));
        let profile = Profile::load(&path)?;
        let name = profile.name.clone().unwrap_or_default();
        // bgolly fails when it is given no pattern, so it only has to start.
        if test.len() == 1 && tools::exists(test[0])
            || tools::output_of(test[0], &test[1..]).is_some()
        {
            let contestant =
                Contestant::new(&name, profile, path.parent().unwrap_or(&path), Origin::BuiltIn);
            flags.contestants.push(contestant.map_err(|cause| Error::in_file(&path, cause))?);
        } else {
            console::note(format_args!("going on without {name}; it needs {advice}"));
        }
    }
    if flags.contestants.is_empty() {
        return Err(Error::Failed("no peer is installed".to_owned()));
    }
    if flags.sizes.is_empty() && flags.input.is_none() {
        let sizes = if flags.quick { &SIZES[..1] } else { &SIZES };
        flags.sizes = sizes.iter().map(|size| size.parse()).collect::<Result<_, _>>()?;
    }
    if !flags.quick {
        if flags.generations.is_empty() {
            flags.generations = GENERATIONS.into();
        }
        flags.budget = flags.budget.or(flags.samples.is_none().then_some(BUDGET_SECONDS));
    }
    Ok(flags)
}
