//! The `lifebench` program.

fn main() -> std::process::ExitCode {
    lifebench::main()
}
