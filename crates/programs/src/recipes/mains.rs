//! The files in which a program starts, and the others that belong to each.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::{
    sources::{Language, Source},
    text,
};

fn starts_a_program(source: &Source, all: &[Source]) -> bool {
    static IN_C: LazyLock<Regex> = LazyLock::new(|| text::regex(r"\bmain\s*\([^;{]*\{"));
    static IN_A_CLASS: LazyLock<Regex> =
        LazyLock::new(|| text::regex(r"\b(?:void|int|Task)\s+[mM]ain\s*\("));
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

fn speaks_of_life(source: &Source) -> bool {
    const OF_LIFE: [&str; 8] =
        ["neighbo", "vizinh", "vecin", "vicin", "nachbar", "susjed", "alive", "generation"];
    let text = source.text.to_lowercase();
    OF_LIFE.iter().any(|word| text.contains(word))
}

/// Whether it compares something with three. A course's empty template has Life's words, and not this.
fn has_the_rule(source: &Source) -> bool {
    static WITH_THREE: LazyLock<Regex> = LazyLock::new(|| {
        text::regex(r"(?:[=!<>]=|[^<>][<>]|\bcase)\s*3\b|\b3\s*[=!]=|\b2\s*,\s*3\s*[)\]}]")
    });
    let counts_arguments = |line: &str| ["argc", "argv", "args"].iter().any(|w| has_word(line, w));
    source.code.lines().any(|line| WITH_THREE.is_match(line) && !counts_arguments(line))
}

/// Whether it starts a thread or a process. A variable that is called `threads` does not.
fn starts_threads(source: &Source) -> bool {
    const CALLS: [&str; 5] = [
        r"pthread_create|thrd_create|CreateThread|_beginthread|\bfork\s*\(|dispatch_a|cilk_|tbb",
        r"pragma\s+(?:omp|acc)|_Pragma|MPI_Init|\bMPI\b|\bmpi::|execution::par",
        r"\bj?thread\s*[({>]|\bj?thread\s+\w|std::j?thread|\basync\s*\(",
        r"\bThread\b\s*(?:[^.\s]|\.(?:of|start))|ThreadPool|Executor|ForkJoin|Future|[pP]arallel|\bTask\b",
        r"\b(?:threading|multiprocessing|concurrent|mpi4py|numba|joblib|dask)\b",
    ];
    static ANY: LazyLock<Regex> = LazyLock::new(|| text::regex(&CALLS.join("|")));
    ANY.is_match(&source.code)
}

/// One of the programs in a folder, as far as its text tells.
pub struct Outline<'a> {
    pub main: &'a Source,
    /// With `main`, and all that might be built with it.
    pub sources: Vec<&'a Source>,
    /// All in the folder.
    all: &'a [Source],
}

impl<'a> Outline<'a> {
    fn of(main: &'a Source, all: &'a [Source]) -> Self {
        Self { main, sources: with_imports([vec![main], companions(main, all)].concat(), all), all }
    }

    /// By its name, a test, a variant of the game or a tool.
    fn is_something_else(&self) -> bool {
        const OF_OTHER_THINGS: [&str; 6] = ["test", "high", "plot", "generat", "setup", "bench"];
        let name = self.main.name.to_lowercase().replace("latest", "").replace("fastest", "");
        OF_OTHER_THINGS.iter().any(|word| name.contains(word))
    }

    /// The main file, those of `unnamed` that it names, and so on. A tool beside the game names none of the
    /// game's.
    fn named_among(&self, mut unnamed: Vec<&'a Source>) -> Vec<&'a Source> {
        let mut named = vec![self.main];
        let mut next = 0;
        while let Some(&source) = named.get(next) {
            let is_named = |other: &mut &Source| {
                let mut texts = source.imports.iter().chain([&source.code]);
                texts.any(|text| has_word(text, other.stem()))
            };
            named.extend(unnamed.extract_if(.., is_named));
            next += 1;
        }
        named
    }

    /// Whether it looks like a finished game, and not like a template, a test or a tool.
    pub fn seems_to_play(&self) -> bool {
        let named = self.named_among(self.sources[1..].to_vec());
        !self.is_something_else() && named.into_iter().any(has_the_rule)
    }

    pub fn may_play(&self) -> bool {
        self.sources.iter().any(|source| speaks_of_life(source) || has_the_rule(source))
    }

    /// A compiler may find more files than we gave it, as Java's does in other packages.
    pub fn starts_threads(&self) -> bool {
        let is_a_library = |source: &&Source| {
            source.language == self.main.language && !starts_a_program(source, self.all)
        };
        let named = self.named_among(self.all.iter().filter(is_a_library).collect());
        self.sources.iter().chain(&named).any(|source| starts_threads(source))
    }
}

/// A parallel Life comes before its sequential twin, and that before any variant or tool.
pub fn likeliest_first(all: &[Source]) -> Vec<Outline<'_>> {
    const MOST_RANKED: usize = 20;
    let mut mains: Vec<&Source> =
        all.iter().filter(|source| starts_a_program(source, all)).collect();
    // Finding a program's other files reads all the folder's, so of very many only the likelier are ranked.
    mains.sort_by_cached_key(|main| !speaks_of_life(main));
    let unranked = mains.split_off(mains.len().min(MOST_RANKED));
    let mut programs: Vec<Outline<'_>> =
        mains.into_iter().map(|main| Outline::of(main, all)).collect();
    programs.sort_by_cached_key(|program| {
        let own = &program.sources;
        let is_parallel =
            [&OF_MPI[..], &OF_OPENMP, &OF_THREADS].iter().any(|words| mentions(own, words));
        (
            program.is_something_else(),
            !program.may_play(),
            !is_parallel,
            // A course's empty template often lies beside the real thing.
            !program.seems_to_play(),
            std::cmp::Reverse(own.len()),
            program.main.name.matches('/').count(),
        )
    });
    programs.extend(unranked.into_iter().map(|main| Outline { main, sources: vec![main], all }));
    programs
}
