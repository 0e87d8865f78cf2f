//! Finding the checkout, and running cargo and other programs.

use std::{
    env,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use lifebench::{Error, Result, console};

pub fn root() -> PathBuf {
    // Cargo's value at run time stays right when a built checkout is moved.
    let xtask =
        env::var_os("CARGO_MANIFEST_DIR").unwrap_or_else(|| env!("CARGO_MANIFEST_DIR").into());
    Path::new(&xtask).parent().unwrap_or(Path::new(".")).to_owned()
}

/// A path in the checkout, relative if the user stands at its root.
pub fn in_checkout(path: &str) -> PathBuf {
    if env::current_dir().is_ok_and(|here| here == root()) {
        path.into()
    } else {
        root().join(path)
    }
}

pub fn cargo(arguments: &str) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.args(arguments.split(' ')).current_dir(root());
    command
}

/// Shows a command, runs it, and fails if it does.
pub fn run(command: &mut Command) -> Result<()> {
    let program = Path::new(command.get_program()).file_stem().unwrap_or_default();
    let words = [program].into_iter().chain(command.get_args()).map(|word| word.to_string_lossy());
    let shown = words.collect::<Vec<_>>().join(" ");
    console::tell(format_args!("$ {shown}"));
    let status = command.status().map_err(|cause| Error::cannot("run", &shown, cause))?;
    if status.success() {
        Ok(())
    } else {
        Err(Error::Failed(format!("`{shown}` ended with {status}")))
    }
}

/// What a command prints, if it exists and succeeds.
pub fn output_of(program: &str, arguments: &[&str]) -> Option<String> {
    let output = Command::new(program).args(arguments).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

pub fn exists(program: &str) -> bool {
    Command::new(program).arg("--version").output().is_ok()
}

pub fn build_lifebench() -> Result<PathBuf> {
    let mut build =
        cargo("build --release --package lifebench --message-format json-render-diagnostics");
    let output = build
        .stderr(Stdio::inherit())
        .output()
        .map_err(|cause| Error::cannot("run", "cargo", cause))?;
    let messages =
        serde_json::Deserializer::from_slice(&output.stdout).into_iter::<serde_json::Value>();
    let program = messages
        .map_while(Result::ok)
        .find_map(|message| message["executable"].as_str().map(PathBuf::from));
    program.ok_or_else(|| Error::Failed("the lifebench program did not build".to_owned()))
}
