//! What a program's sources, or the names in its executable, suggest that it does. These order the
//! search and keep it short, and prove nothing.

use memchr::memmem;

use crate::detect::Request;

fn mentions(request: &Request, words: &[&str]) -> bool {
    let has = |text: &[u8], word: &str| {
        // Every `thread` ends in `read`.
        memmem::find_iter(text, word)
            .any(|start| !(word.starts_with("read") && text[..start].ends_with(b"h")))
    };
    request.program_texts.iter().any(|text| words.iter().any(|word| has(text, word)))
}

/// A program whose text is unknown may do anything.
fn may(request: &Request, words: &[&str]) -> bool {
    request.program_texts.is_empty() || mentions(request, words)
}

/// Many programs open a file only to write their time in it.
pub(in crate::detect) fn may_read_a_file(request: &Request) -> bool {
    let opens = ["open", "File", "fstream", "Path"];
    let reads = [
        "fscanf", "fgets", "getc", "getline", "read", "Read", "mmap", "Scanner", " in f",
        " in open",
    ];
    may(
        request,
        &["ifstream", "basic_fstream", "fstream ", "loadtxt", "genfromtxt", "fromfile", "load("],
    ) || mentions(request, &opens) && mentions(request, &reads)
}

pub(in crate::detect) fn may_read_its_input(request: &Request) -> bool {
    let in_c = ["scanf", "cin", "stdin", "getchar", "getch", "gets", "read("];
    may(request, &in_c)
        || mentions(request, &["Scanner", "System.in", "Reader", "ReadLine", "Read(", "input("])
}

pub(super) fn may_take_arguments(request: &Request) -> bool {
    let in_c = ["atoi", "atol", "strtol", "strtoul", "stoi", "getopt", "argv[1", "stringstream"];
    may(request, &in_c)
        || mentions(request, &["parseInt", "args[", "Parse", "argparse", "sys.argv"])
}

pub(super) fn uses_openmp(request: &Request) -> bool {
    mentions(request, &["pragma omp", "GOMP_", "__kmpc", "OMP_NUM_THREADS"])
}

pub(super) fn reads_the_thread_variable(request: &Request) -> bool {
    mentions(request, &["\"OMP_NUM_THREADS\""])
}

pub(super) fn may_have_threads(request: &Request) -> bool {
    let words = [
        "pthread_create",
        "thread",
        "Thread",
        "Executor",
        "Parallel",
        "ForkJoin",
        "multiprocessing",
    ];
    may(request, &words) || uses_openmp(request) || mentions(request, &["MPI_", "mpi4py"])
}

/// Whether the sources have the lines of the Brazilian courses' handout that place its two patterns.
pub(super) fn has_the_brazilian_handout(request: &Request) -> bool {
    let has_it = |text: &Vec<u8>| {
        let bare: Vec<u8> =
            text.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect();
        ["lin=1,col=1;", "lin=10", "col=30;"]
            .iter()
            .all(|part| memmem::find(&bare, part.as_bytes()).is_some())
    };
    request.program_texts.iter().any(has_it)
}

/// The lines of its text that look like a usage message.
pub(super) fn usage_messages(request: &Request) -> Vec<String> {
    const LONGEST_BYTES: usize = 600;
    let mut messages = Vec::new();
    for text in &request.program_texts {
        for start in ["Usage", "usage", "USAGE", "Uso:"]
            .iter()
            .flat_map(|word| memmem::find_iter(text, word))
        {
            let literal =
                text[start..].split(|byte| b"\0\"".contains(byte)).next().unwrap_or_default();
            let literal = String::from_utf8_lossy(&literal[..literal.len().min(LONGEST_BYTES)]);
            messages.push(literal.replace("\\n", "\n").replace("\\t", " ").replace("%s", "./life"));
        }
    }
    messages.retain(|message| message.contains(' '));
    messages.truncate(4);
    messages
}

/// The flags that its text has as strings of their own, such as `"-r"`, as a usage message would list them.
pub(super) fn flags_it_compares(request: &Request) -> String {
    const MOST_FLAGS: usize = 8;
    let is_a_flag = |literal: &&str| {
        let name = literal.trim_start_matches('-');
        literal.starts_with('-')
            && (1..16).contains(&name.len())
            && name.bytes().all(|byte| byte.is_ascii_lowercase())
    };
    let literals =
        request.program_texts.iter().flat_map(|text| text.split(|byte| b"\0\"'".contains(byte)));
    let flags: Vec<&str> = literals
        .filter_map(|literal| str::from_utf8(literal).ok())
        .filter(is_a_flag)
        .take(MOST_FLAGS)
        .collect();
    flags.join(" ")
}
