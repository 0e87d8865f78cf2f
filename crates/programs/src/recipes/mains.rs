//! The files in which a program starts, and the others that belong to each.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::sources::{Language, Source};

fn starts_a_program(source: &Source, all: &[Source]) -> bool {
    static IN_C: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\bmain\s*\([^;{]*\{").expect("the pattern is valid"));
    static IN_A_CLASS: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\b(?:void|int|Task)\s+[mM]ain\s*\(").expect("the pattern is valid")
    });
    match source.language {
        Language::C | Language::Cpp => IN_C.is_match(&source.code),
        Language::Header => false,
        Language::Java => IN_A_CLASS.is_match(&source.code),
        // C# allows statements outside any class.
        Language::CSharp => IN_A_CLASS.is_match(&source.code) || source.file_name() == "Program.cs",
        Language::Python => {
            let is_imported = all.iter().any(|other| imports(other, source));
            !source.stem().starts_with("__i") && (source.text.contains("__main__") || !is_imported)
        }
    }
}

fn has_word(text: &str, word: &str) -> bool {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').any(|each| each == word)
}

/// Whether one source names another, in an `#include` or an `import`.
fn imports(source: &Source, other: &Source) -> bool {
    let names_it = |line: &str| match other.language {
        Language::Python => has_word(line, "import") && has_word(line, other.stem()),
        _ => {
            let named = line.split(['"', '<', '>', '/', '\\']);
            line.contains("include") && named.into_iter().any(|part| part == other.file_name())
        }
    };
    source.name != other.name && source.imports.iter().any(|line| names_it(line))
}

fn is_within(source: &Source, folder: &str) -> bool {
    folder.is_empty() || source.name.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/'))
}

/// The other files of its language in its folder and below, but for those of other programs.
pub(super) fn companions<'a>(main: &Source, all: &'a [Source]) -> Vec<&'a Source> {
    let is_akin = |source: &Source| match main.language {
        Language::C => source.language == Language::C,
        Language::Cpp => matches!(source.language, Language::C | Language::Cpp),
        language => source.language == language,
    };
    let mains: Vec<&Source> =
        all.iter().filter(|source| is_akin(source) && starts_a_program(source, all)).collect();
    let is_anothers = |source: &Source| {
        let is_further_down = |other: &&&Source| other.folder().len() > main.folder().len();
        mains.iter().any(|other| other.name == source.name)
            || mains.iter().filter(is_further_down).any(|other| is_within(source, other.folder()))
    };
    // The only program has all the files, wherever they lie.
    let top = if mains.len() == 1 { "" } else { main.folder() };
    let is_included = |source: &Source| {
        source.language != Language::Python && all.iter().any(|other| imports(other, source))
    };
    let belongs = |source: &&Source| {
        is_akin(source) && is_within(source, top) && !is_anothers(source) && !is_included(source)
    };
    all.iter().filter(belongs).collect()
}

/// The sources, and all that they include or import. Of files with one name, the nearest is meant.
pub(super) fn with_imports<'a>(mut sources: Vec<&'a Source>, all: &'a [Source]) -> Vec<&'a Source> {
    let mut next = 0;
    while let Some(&source) = sources.get(next) {
        let shared_start = |other: &&Source| {
            other.name.bytes().zip(source.name.bytes()).take_while(|(a, b)| a == b).count()
        };
        let mut named: Vec<&Source> = all.iter().filter(|other| imports(source, other)).collect();
        named.sort_by_key(|other| (other.folder() == source.folder(), shared_start(other)));
        for other in named.into_iter().rev() {
            if !sources.iter().any(|known| known.file_name() == other.file_name()) {
                sources.push(other);
            }
        }
        next += 1;
    }
    sources
}

pub(super) fn mentions(sources: &[&Source], words: &[&str]) -> bool {
    sources.iter().any(|source| words.iter().any(|word| source.code.contains(word)))
}

pub(super) const OF_MPI: [&str; 2] = ["MPI_Init", "mpi4py"];
pub(super) const OF_OPENMP: [&str; 2] = ["pragma omp", "omp_get"];
pub(super) const OF_THREADS: [&str; 7] =
    ["pthread", "thread", "Thread", "Executor", "Parallel.", "ForkJoin", "multiprocessing"];

/// A parallel Life comes before its sequential twin, and that before any variant or tool.
pub(super) fn likeliest_first(all: &[Source]) -> Vec<&Source> {
    const MOST_RANKED: usize = 20;
    const OF_LIFE: [&str; 8] =
        ["neighbo", "vizinh", "vecin", "vicin", "nachbar", "susjed", "alive", "generation"];
    const OF_OTHER_THINGS: [&str; 6] = ["test", "high", "plot", "generat", "setup", "bench"];
    let mut mains: Vec<&Source> =
        all.iter().filter(|source| starts_a_program(source, all)).collect();
    let speaks_of_life = |source: &Source| {
        let text = source.text.to_lowercase();
        OF_LIFE.iter().any(|word| text.contains(word))
    };
    // Finding a program's other files reads all the folder's, so of very many only the likelier are ranked.
    mains.sort_by_cached_key(|main| !speaks_of_life(main));
    let ranked = mains.len().min(MOST_RANKED);
    mains[..ranked].sort_by_cached_key(|&main| {
        let own = with_imports([vec![main], companions(main, all)].concat(), all);
        let name = main.name.to_lowercase();
        let is_parallel =
            [&OF_MPI[..], &OF_OPENMP, &OF_THREADS].iter().any(|words| mentions(&own, words));
        (
            OF_OTHER_THINGS.iter().any(|word| name.contains(word)),
            !own.iter().any(|source| speaks_of_life(source)),
            !is_parallel,
            // A course's empty template often lies beside the real thing.
            std::cmp::Reverse(own.len()),
            name.matches('/').count(),
        )
    });
    mains
}
