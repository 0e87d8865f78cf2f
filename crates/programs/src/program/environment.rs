//! The variables and the prefix round a program's command.

use std::{env, path::Path};

use crate::{
    command::{self, CommandLine},
    error::Result,
    process::Order,
    profile::Profile,
    task::Task,
};

pub(super) type Variables = Vec<(String, String)>;

/// Open MPI refuses more processes than cores, unless it is told not to.
const MPI_DEFAULTS: [(&str, &str); 2] = [
    ("OMPI_MCA_rmaps_base_oversubscribe", "1"),
    ("PRTE_MCA_rmaps_default_mapping_policy", ":oversubscribe"),
];

fn variable(name: &str, value: impl ToString) -> (String, String) {
    (name.to_owned(), value.to_string())
}

/// What runtimes need to find a program whose files are in `folder`, unless the user has set it.
pub(super) fn default_variables(task: &Task<'_>, folder: &Path) -> Variables {
    // `java Life` and `python -m life` look in the current folder without naming it.
    let folder = folder.to_string_lossy();
    let for_runtimes =
        [("CLASSPATH", &*folder), ("PYTHONPATH", &*folder), ("PYTHONDONTWRITEBYTECODE", "1")];
    let mut variables = vec![variable("OMP_NUM_THREADS", task.threads)];
    for (name, default) in for_runtimes.into_iter().chain(MPI_DEFAULTS) {
        match env::var(name) {
            // It is passed on by name, since a sandbox inherits nothing.
            Ok(users) => variables.push(variable(name, users)),
            Err(env::VarError::NotPresent) => variables.push(variable(name, default)),
            Err(env::VarError::NotUnicode(_)) => {}
        }
    }
    variables
}

/// The variables that the profile, its command and the task set.
pub(super) fn own_variables(
    profile: &Profile,
    command: &CommandLine,
    task: &Task<'_>,
) -> Variables {
    let mut variables: Variables = profile.env.clone().into_iter().collect();
    variables.extend(command.variables.iter().cloned());
    let Some(byte) = task.poison else { return variables };
    if cfg!(target_os = "macos") {
        variables.push(variable("MallocScribble", 1));
    } else {
        variables.push(variable("MALLOC_PERTURB_", byte));
    }
    if cfg!(target_os = "linux") {
        // glibc hands out small blocks from a cache, without filling them.
        variables.push(variable("GLIBC_TUNABLES", "glibc.malloc.tcache_count=0"));
    }
    variables
}

/// The order behind the profile's prefix, and within its limit on memory.
pub(super) fn confined(mut order: Order, profile: &Profile, root: &Path, home: &Path) -> Order {
    order.memory_bytes = profile.limits.memory_mib.map(|mib| u64::from(mib) << 20);
    let Some(Ok(prefix)) = profile.prefix.as_deref().map(CommandLine::split) else { return order };
    let mut words = Vec::new();
    for word in &prefix.words {
        if word == "{variables}" {
            // They go inside the sandbox, and no longer to the program that makes it.
            words.extend(order.variables.drain(..).map(|(name, value)| format!("{name}={value}")));
        } else {
            let word = word.replace("{folder}", &root.to_string_lossy());
            words.push(word.replace("{program}", &home.to_string_lossy()));
        }
    }
    order.words.splice(..0, words);
    order.variables.extend(prefix.variables);
    order
}

/// A line for this system's shell that does the `task` with these files, where the program was built.
pub fn shell_command(
    profile: &Profile,
    task: &Task<'_>,
    input: &str,
    output: &str,
) -> Result<String> {
    let command = profile.command()?;
    let input = profile.input.file.as_deref().unwrap_or(input);
    let fill = |text: &str| {
        task.fill(text, profile.game()).replace("{input}", input).replace("{output}", output)
    };
    let mut variables = own_variables(profile, &command, task);
    if !command.mentions("{threads}") {
        variables.insert(0, variable("OMP_NUM_THREADS", task.threads));
    }
    let mut parts = Vec::new();
    for (name, value) in variables {
        parts.push(if cfg!(windows) {
            format!("set \"{name}={}\" &&", fill(&value))
        } else {
            format!("{name}={}", command::quote(&fill(&value)))
        });
    }
    let mut words = command.words;
    if cfg!(windows) {
        // `cmd` takes a slash in a program's name for the start of a switch.
        words[0] = words[0].replace('/', "\\");
    }
    parts.extend(words.iter().map(|word| command::quote(&fill(word))));
    if profile.reads_standard_input() {
        parts.push(format!("< {}", command::quote(input)));
    }
    Ok(parts.join(" "))
}
