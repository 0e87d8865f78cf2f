//! Builds the example contestants, and finds Golly and lifelib.

use std::{env::consts::EXE_SUFFIX, fs, path::Path, process::Command};

use lifebench_harness::{Contestant, Error, Protocol, Result, console, flags::SweepFlags};

use crate::tools::{self, in_checkout, run};

/// Smaller than the full table, since a textbook program needs minutes for each large run.
const SIZES: [&str; 2] = ["1000", "2000"];
const GENERATIONS: [u64; 2] = [100, 1000];
const BUDGET_SECONDS: f64 = 900.0;
const ARGUMENTS: &str = "{input} {output} {generations} {threads}";

/// The peers that are ready, or how to install what is missing.
type Found = std::result::Result<Vec<Contestant>, String>;

/// The flags with every peer that is installed among the contestants.
pub fn enter(mut flags: SweepFlags) -> Result<SweepFlags> {
    if flags.boundary.is_some_and(|boundary| boundary != Default::default()) {
        return Err(Error::Usage("the peers are raced with dead edges only".to_owned()));
    }
    let built = in_checkout("target/peers");
    fs::create_dir_all(&built).map_err(|cause| Error::cannot("create", built.display(), cause))?;
    for found in [c(&built), java(&built), numpy(), golly(), lifelib(&built)] {
        match found {
            Ok(peers) => flags.contestants.extend(peers),
            Err(advice) => console::note(format_args!("going on without {advice}")),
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

fn peer(name: &str, start: &[&dyn AsRef<Path>], arguments: &str, protocol: Protocol) -> Contestant {
    let start = start.iter().map(|word| word.as_ref().to_string_lossy().into_owned());
    Contestant::new(name, start.chain(arguments.split(' ').map(String::from)).collect(), protocol)
}

fn python_with(module: &str) -> Option<&'static str> {
    let test =
        format!("import importlib.util, sys; sys.exit(not importlib.util.find_spec('{module}'))");
    ["python3", "python"]
        .into_iter()
        .find(|python| tools::output_of(python, &["-c", &test]).is_some())
}

/// Each peer gets the best that its compiler can do for this CPU.
fn compiler(name: &str, program: &Path) -> Command {
    let native = if cfg!(target_arch = "aarch64") { "-mcpu=native" } else { "-march=native" };
    let mut command = Command::new(name);
    command.args(["-O3", native, "-pthread", "-o"]).arg(program);
    command
}

fn c(built: &Path) -> Found {
    let program = built.join(format!("life{EXE_SUFFIX}"));
    run(compiler("cc", &program).arg(in_checkout("contestants/life.c"))).map_err(|error| {
        format!("the C example ({error}); it needs a C compiler: apt-get install gcc")
    })?;
    Ok(vec![peer("C pthreads", &[&program], ARGUMENTS, Protocol::Matrix)])
}

fn java(built: &Path) -> Found {
    run(Command::new("javac").arg("-d").arg(built).arg(in_checkout("contestants/Life.java")))
        .map_err(|error| {
            format!("the Java example ({error}); it needs a JDK: apt-get install default-jdk")
        })?;
    Ok(vec![peer("Java threads", &[&"java", &"-cp", &built, &"Life"], ARGUMENTS, Protocol::Matrix)])
}

fn numpy() -> Found {
    let python = python_with("numpy").ok_or("the NumPy example; it needs: pip install numpy")?;
    Ok(vec![peer(
        "NumPy",
        &[&python, &in_checkout("contestants/life.py")],
        ARGUMENTS,
        Protocol::Matrix,
    )])
}

/// QuickLife is Golly's fastest algorithm on random boards; HashLife is about ten times slower.
fn golly() -> Found {
    if !tools::exists("bgolly") {
        return Err("Golly; it needs bgolly: apt-get install golly".to_owned());
    }
    let arguments = "-q -q -a QuickLife -m {generations} -o {output} {input}";
    Ok(vec![
        peer("Golly bounded", &[&"bgolly"], arguments, Protocol::CroppedRle),
        peer("Golly unbounded", &[&"bgolly"], arguments, Protocol::UnboundedRle),
    ])
}

/// lifelib's C++ tiles, which are far faster than its Python interface.
fn lifelib(built: &Path) -> Found {
    let advice = "it needs x86-64, a C++ compiler and: pip install python-lifelib";
    let locate =
        "import importlib.util as u; print(u.find_spec('lifelib').submodule_search_locations[0])";
    let headers =
        python_with("lifelib").and_then(|python| tools::output_of(python, &["-c", locate]));
    let headers = headers.ok_or(format!("lifelib; {advice}"))?;
    let program = built.join(format!("lifelib{EXE_SUFFIX}"));
    run(compiler("c++", &program)
        .args(["-std=c++17", "-w", "-I", &headers])
        .arg(in_checkout("contestants/peers/lifelib.cpp")))
    .map_err(|error| format!("lifelib ({error}); {advice}"))?;
    Ok(vec![peer(
        "lifelib unbounded",
        &[&program],
        "{input} {generations}",
        Protocol::UnboundedRle,
    )])
}
