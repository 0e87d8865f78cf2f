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

/// Open MPI refuses root, as in a container, and more processes than cores, unless it is told not to.
const MPI_PERMISSIONS: [(&str, &str); 4] = [
    ("OMPI_ALLOW_RUN_AS_ROOT", "1"),
    ("OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1"),
    ("OMPI_MCA_rmaps_base_oversubscribe", "1"),
    ("PRTE_MCA_rmaps_default_mapping_policy", ":oversubscribe"),
];
/// It also binds a process to one core, which all its threads must then share. These are the
/// setting's names in versions 4 and 5.
const MPI_UNBOUND: [(&str, &str); 2] = [
    ("OMPI_MCA_hwloc_base_binding_policy", "none"),
    ("PRTE_MCA_hwloc_default_binding_policy", "none"),
];

fn variable(name: &str, value: impl ToString) -> (String, String) {
    (name.to_owned(), value.to_string())
}

/// What runtimes need to run a program whose files are in `folder`, unless the user has chosen
/// otherwise, in the environment or in the program's `own` variables.
pub(super) fn default_variables(task: &Task<'_>, folder: &Path, own: &Variables) -> Variables {
    // `java Life` and `python -m life` look in the current folder without naming it.
    let folder = folder.to_string_lossy();
    let for_runtimes =
        [("CLASSPATH", &*folder), ("PYTHONPATH", &*folder), ("PYTHONDONTWRITEBYTECODE", "1")];
    let is_chosen =
        |name: &str| env::var_os(name).is_some() || own.iter().any(|(other, _)| other == name);
    let mut variables = vec![variable("OMP_NUM_THREADS", task.threads)];
    for setting in for_runtimes.chunks(1).chain(MPI_PERMISSIONS.chunks(1)).chain([&MPI_UNBOUND[..]])
    {
        // A default under one name could override the user's choice under the other.
        let has_choice = setting.iter().any(|(name, _)| is_chosen(name));
        for &(name, default) in setting {
            if !has_choice {
                variables.push(variable(name, default));
            } else if let Ok(users) = env::var(name) {
                // It is passed on by name, since a sandbox inherits nothing.
                variables.push(variable(name, users));
            }
        }
    }
    variables
}

/// What a program needs to draw frames, where the user has not set it. Without a language, Java prints
/// `?` for both `■` and `·`. Without a terminal's name, `clear` fails.
pub(super) fn for_frames() -> Variables {
    let defaults = [("LANG", "C.UTF-8"), ("PYTHONIOENCODING", "utf-8"), ("TERM", "xterm")];
    let value = |name: &str, default: &str| env::var(name).unwrap_or_else(|_| default.to_owned());
    defaults.into_iter().map(|(name, default)| variable(name, value(name, default))).collect()
}

/// The variables that the profile, its command and the task set.
pub(super) fn own_variables(
    profile: &Profile,
    command: &CommandLine,
    task: &Task<'_>,
) -> Variables {
    let mut variables: Variables = profile.env.clone().into_iter().collect();
    variables.extend(command.variables.iter().cloned());
    if let Some(byte) = task.poison {
        variables.extend(poisoning(env::consts::OS, byte));
    }
    variables
}

/// What makes a system's C library fill new memory.
fn poisoning(os: &str, byte: u8) -> Variables {
    let perturb = variable("MALLOC_PERTURB_", byte);
    match os {
        "macos" => vec![variable("MallocScribble", 1)],
        // glibc hands out small blocks from a cache, without filling them.
        "linux" => vec![perturb, variable("GLIBC_TUNABLES", "glibc.malloc.tcache_count=0")],
        _ => vec![perturb],
    }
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

/// The start of a pipe that types these lines.
fn typing(answers: &str) -> String {
    let lines: Vec<String> = answers.lines().map(command::quote).collect();
    if cfg!(windows) {
        format!("(echo.{}) |", lines.join("& echo."))
    } else {
        format!("printf '%s\\n' {} |", lines.join(" "))
    }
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
    let is_a_console_game = profile.makes_its_board() && profile.threads == [1];
    if !profile.sets_threads() && !is_a_console_game {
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
    // A program that asks before each generation is better answered by hand.
    if let (Some(answers), None) = (&profile.stdin, &profile.stdin_each) {
        // `cmd` sets its variables by commands of their own, which come before the pipe.
        parts.insert(if cfg!(windows) { parts.len() } else { 0 }, typing(&fill(answers)));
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

#[cfg(test)]
mod tests {
    use lifebench_engine::Board;

    use super::*;

    #[test]
    fn macos_is_poisoned_by_the_variable_that_it_reads() {
        assert_eq!(poisoning("macos", 7), [variable("MallocScribble", 1)]);
    }

    #[test]
    fn a_binding_under_either_name_replaces_both_defaults() {
        let board = Board::new("2".parse().unwrap()).unwrap();
        for (name, _) in MPI_UNBOUND {
            let own = vec![variable(name, "core")];
            let defaults = default_variables(&Task::new(&board, 1, 1), Path::new("."), &own);
            for (name, _) in MPI_UNBOUND {
                let value = defaults.iter().find(|(other, _)| other == name);
                assert_eq!(value.map(|(_, value)| value.clone()), env::var(name).ok());
            }
        }
    }
}
