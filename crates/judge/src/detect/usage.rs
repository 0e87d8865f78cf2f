//! What a program's usage message, its complaints and its prompts suggest about what it wants. These
//! are hints to the search, and prove nothing.

use std::{collections::BTreeMap, sync::LazyLock};

use lifebench_programs::text;
use regex_lite::{Captures, Regex};

use super::guess::{COLUMNS, GENERATIONS, ROWS, THREADS};

/// One argument or answer that the program asks for.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Slot {
    /// What stands before the value, such as `-n ` or `--size=`.
    pub(super) flag: String,
    /// The placeholders that its name suggests, the likeliest first.
    pub(super) meanings: Vec<&'static str>,
    /// The values that its name lists, as in `<y|n>`.
    pub(super) values: Vec<String>,
    pub(super) is_optional: bool,
    /// It has a word that means little else, which `-t` and `-cpuprofile` have not.
    is_surely_threads: bool,
}

/// The starts of words, in English and in the languages of the courses that are known to us.
const STEMS: [(&str, &str); 6] = [
    ("{output}", "out saida saída salida ausgabe sortie result dest final save"),
    (THREADS, "thread worker job goroutine proc core cpu hilo hebra task"),
    (
        GENERATIONS,
        "gen ger iter step turn round tick loop cycle ciclo epoch passo paso evol times runden",
    ),
    (COLUMNS, "col width largura ancho breite spalten"),
    (
        ROWS,
        "row height altura alto linha lines fila righe zeilen siz dim side length tam grandezza",
    ),
    ("{input}", "in entrada eingabe source src"),
];
const SURE_STEMS_OF_THREADS: &str = "thread worker job goroutine hilo hebra";
/// These speak for the input only if no other word speaks.
const STEMS_OF_ANY_FILE: &str =
    "file path board grid matri pattern seed world config arquivo archivo fich datei tab fn";
/// A name of one letter could be any of several.
const LETTERS: [(&str, &[&str]); 11] = [
    ("if", &["{input}", GENERATIONS]),
    ("o", &["{output}"]),
    ("gk", &[GENERATIONS]),
    ("t", &[THREADS, GENERATIONS]),
    ("p", &[THREADS]),
    ("n", &[ROWS, THREADS, GENERATIONS, COLUMNS]),
    ("m", &[ROWS, COLUMNS, GENERATIONS]),
    ("s", &[ROWS, GENERATIONS]),
    ("rhy", &[ROWS]),
    ("cwx", &[COLUMNS]),
    ("d", &[ROWS]),
];

/// `numThreads` and `NUM_THREADS` both give `num` and `threads`.
fn words_of(label: &str) -> Vec<String> {
    static HUMP: LazyLock<Regex> = LazyLock::new(|| text::regex("([a-z])([A-Z])"));

    let parted = HUMP.replace_all(label, "$1 $2").to_lowercase();
    parted
        .split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty())
        .map(String::from)
        .collect()
}

fn has_stem(word: &str, stems: &str) -> bool {
    // `nthreads`, `numrows` and `maxgen` have a count before the stem.
    let unprefixed =
        ["", "n", "num", "max", "nb"].into_iter().filter_map(|prefix| word.strip_prefix(prefix));
    unprefixed.into_iter().any(|rest| {
        stems.split(' ').any(|stem| match stem {
            "in" => {
                ["input", "infile", "inp"].iter().any(|start| rest.starts_with(start))
                    || word == stem
            }
            _ => rest.starts_with(stem),
        })
    })
}

pub(super) fn meanings_of(label: &str) -> Vec<&'static str> {
    let words = words_of(label);
    let mut meanings = Vec::new();
    for word in &words {
        meanings.extend(
            STEMS.iter().filter(|(_, stems)| has_stem(word, stems)).map(|(meaning, _)| *meaning),
        );
    }
    if words.iter().any(|word| has_stem(word, STEMS_OF_ANY_FILE)) {
        meanings.push("{input}");
    }
    if let Some(letter) = words.first().filter(|word| word.len() == 1) {
        let of_letter = LETTERS.iter().find(|(letters, _)| letters.contains(letter.as_str()));
        meanings.extend(of_letter.iter().flat_map(|(_, meanings)| *meanings));
    }
    let mut distinct = Vec::new();
    for meaning in meanings {
        if !distinct.contains(&meaning) {
            distinct.push(meaning);
        }
    }
    distinct
}

pub(super) fn speaks_of_threads(text: &str) -> bool {
    meanings_of(text.lines().find(|line| !line.is_empty()).unwrap_or_default()).contains(&THREADS)
}

/// The line with a placeholder for each number, by the words before it.
pub(super) fn with_placeholders(line: &str) -> String {
    static LABELLED: LazyLock<Regex> = LazyLock::new(|| text::regex(r"(\D+)\d+"));

    let replace = |found: &Captures<'_>| {
        let mut meanings = meanings_of(&found[1]).into_iter();
        match meanings.find(|meaning| [ROWS, COLUMNS, GENERATIONS].contains(meaning)) {
            Some(placeholder) => format!("{}{placeholder}", &found[1]),
            None => found[0].to_owned(),
        }
    };
    LABELLED.replace_all(line, replace).into_owned()
}

fn slot_named(label: &str) -> Slot {
    static LIST: LazyLock<Regex> = LazyLock::new(|| text::regex(r"\w+(?: ?[|/] ?\w+)+"));

    let listed = LIST.find(label).map_or("", |list| list.as_str());
    let mut values: Vec<String> =
        listed.split_terminator(['|', '/']).map(|value| value.trim().to_owned()).collect();
    // The share of a random board that is alive, as a fraction or in percent.
    if words_of(label).iter().any(|word| has_stem(word, "prob dens percent porcent ratio")) {
        values.extend(["0.3", "30"].map(String::from));
    }
    let meanings = meanings_of(label);
    let is_surely_threads = meanings.first() == Some(&THREADS)
        && words_of(label).iter().any(|word| has_stem(word, SURE_STEMS_OF_THREADS));
    let is_optional = label.starts_with('[');
    Slot { flag: String::new(), meanings, values, is_optional, is_surely_threads }
}

/// Each flag with the words up to the next one. Some parsers put those on the next line.
fn flags_in(text: &str) -> Vec<Slot> {
    static FLAG: LazyLock<Regex> =
        LazyLock::new(|| text::regex(r"(?:^|[\s\[(|'`])(--?[A-Za-z][\w-]*)(=?)"));

    let found: Vec<_> = FLAG.captures_iter(text).collect();
    let mut slots: Vec<Slot> = Vec::new();
    for (index, flag) in found.iter().enumerate() {
        let name = flag.get(1).expect("the group is not optional");
        let end = found
            .get(index + 1)
            .and_then(|next| next.get(1))
            .map_or(text.len(), |next| next.start());
        let mut lines = text[name.end()..end].lines();
        let mut label = format!("{} {}", name.as_str(), lines.next().unwrap_or_default());
        // In a synopsis, the bracket ends it.
        label.truncate(label.find(['>', ']']).unwrap_or(label.len()));
        label.extend(lines.next().filter(|line| line.starts_with([' ', '\t'])));
        let is_launchers = name.as_str() == "-np" || label.contains("help");
        let flag = format!("{}{}", name.as_str(), if flag[2].is_empty() { " " } else { "=" });
        let slot = Slot { flag, is_optional: true, ..slot_named(&label) };
        match slots.iter_mut().find(|known| known.flag == slot.flag) {
            // The list below a synopsis says more than the synopsis.
            Some(known) if label.len() > 12 && !slot.meanings.is_empty() => *known = slot,
            None if !is_launchers => slots.push(slot),
            _ => {}
        }
    }
    slots
}

/// What stands before the thread count, by a program's help, such as `--jobs `.
pub(super) fn thread_flags_in(help: &str) -> Vec<String> {
    flags_in(help).into_iter().filter(|slot| slot.is_surely_threads).map(|slot| slot.flag).collect()
}

/// The arguments without a flag that one line asks for, if it looks like a synopsis.
fn positions_in(line: &str) -> Vec<Slot> {
    static FLAGGED: LazyLock<Regex> = LazyLock::new(|| {
        text::regex(r"\[\s*-[^\]]*\]|\s--?[A-Za-z][\w-]*(?:[ =](?:<[^>]*>|\[[^\]]*\]|[^\s-]\S*))?")
    });
    static BRACKETED: LazyLock<Regex> =
        LazyLock::new(|| text::regex(r"<[^>]+>|\[[^\]]+\]|\{[^}]+\}"));
    static TOKEN: LazyLock<Regex> =
        LazyLock::new(|| text::regex(r"<[^>]+>|\[[^\]]+\]|\{[^}]+\}|\([^)]*\)|[^\s,]+"));

    let line = FLAGGED.replace_all(line, " ");
    let has_brackets = BRACKETED.find_iter(&line).count() >= 2;
    let mut slots = Vec::new();
    for token in TOKEN.find_iter(&line).map(|token| token.as_str()) {
        let slot = slot_named(token);
        let is_program = token.contains('/') && slot.values.len() != 2 || token.starts_with("./");
        if BRACKETED.is_match(token) {
            slots.push(slot);
        } else if is_program {
            slots.clear();
        } else if !has_brackets && !slot.meanings.is_empty() {
            slots.push(slot);
        }
    }
    slots
}

/// The command lines that a message may describe.
pub(super) fn command_lines(text: &str) -> Vec<Vec<Slot>> {
    let known = |slots: &Vec<Slot>| slots.iter().filter(|slot| !slot.meanings.is_empty()).count();
    let mut lines: Vec<Vec<Slot>> = text.lines().map(positions_in).collect();
    // Some list an argument on each line.
    lines.push(lines.iter().skip(1).filter_map(|slots| slots.first().cloned()).collect());
    lines.reverse();
    let positions = lines.into_iter().max_by_key(known).filter(|slots| known(slots) > 0);
    let flags = flags_in(text);

    let mut all = Vec::new();
    if known(&flags) > 0 {
        all.extend(positions.clone().map(|positions| [flags.clone(), positions].concat()));
        all.push(flags);
    }
    all.extend(positions);
    all
}

/// The flags that a program's own file seems to hold: a string for `getopt`.
pub(super) fn flags_in_code(code: &[u8]) -> Vec<Slot> {
    static GETOPT: LazyLock<Regex> =
        LazyLock::new(|| text::regex("^:?(?:[a-zA-Z]{1,3}:){2,}[a-zA-Z]{0,3}$"));

    let short =
        code.split(|byte| b"\0\"'".contains(byte)).filter(|text| (4..40).contains(&text.len()));
    let mut texts =
        short.filter(|text| text.contains(&b':')).filter_map(|text| str::from_utf8(text).ok());
    let Some(letters) = texts.find(|text| GETOPT.is_match(text)) else { return Vec::new() };
    let with_values = letters.split(':').rev().skip(1).filter_map(|part| part.chars().next_back());
    let mut flags: Vec<String> = with_values.map(|letter| format!("-{letter}")).collect();
    flags.reverse();
    flags_in(&flags.join(" "))
}

/// The arguments that a source names as it reads them, as in `rows = atoi(argv[1])`.
pub(super) fn positions_in_code(code: &[u8]) -> Vec<Slot> {
    static READING: LazyLock<Regex> =
        LazyLock::new(|| text::regex(r"(\w+)\s*=[^=;,\n]*\barg[sv]\[(\d)\]"));

    let mut names = BTreeMap::new();
    for found in READING.captures_iter(&String::from_utf8_lossy(code)) {
        names.entry(found[2].to_owned()).or_insert(found[1].to_owned());
    }
    let slot_of = |name: &String| {
        let mut slot = slot_named(name);
        if words_of(name).iter().any(|word| has_stem(word, "print show display verbose save")) {
            // It is a switch or an interval, whatever it is to print.
            (slot.meanings, slot.values) = (Vec::new(), vec!["1".to_owned()]);
        } else if slot.meanings.is_empty() && name.len() > 4 {
            // As in `bwidth`.
            slot = slot_named(&name[1..]);
        }
        slot
    };
    names.values().map(slot_of).collect()
}

/// What a program that got no answers has asked for.
pub(super) fn prompts_in(text: &str) -> Vec<Slot> {
    // A runtime then complains of our answer, in words that may speak of input too.
    let end = ["Exception", "Traceback"].iter().filter_map(|word| text.find(word)).min();
    let asked = &text[..end.unwrap_or(text.len())];
    let prompts =
        asked.split_inclusive([':', '?', '\n']).filter(|prompt| !prompt.trim().is_empty());
    prompts.map(slot_named).filter(|slot| !slot.meanings.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn likeliest(slots: &[Slot]) -> String {
        let word = |slot: &Slot| format!("{}{}", slot.flag, slot.meanings.first().unwrap_or(&"?"));
        slots.iter().map(word).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_message_suggests_the_arguments_and_their_order() {
        for (message, expected) in [
            (
                "usage: ./life GENERATIONS THREADS INPUT OUTPUT",
                "{generations} {threads} {input} {output}",
            ),
            ("Too few.\nUsage: /a/life <input file> <0|1|2> <numThreads>", "{input} ? {threads}"),
            ("Uso: java Vida <arquivo> <gerações> [saída]", "{input} {generations} {output}"),
            (
                "Expected 3 arguments for threads, file, generations",
                "{threads} {input} {generations}",
            ),
            ("mpirun -np <p> ./life nrows ncols maxgen", "{rows} {columns} {generations}"),
            (
                "Usage: life -i <file> --steps=N [-t n]",
                "-i {input} --steps={generations} -t {threads}",
            ),
            ("Usage:\n  -h int\n    \tthe height\n  -q\n    \tquiet\n", "-h {rows} -q ?"),
        ] {
            let found: Vec<String> =
                command_lines(message).iter().map(|slots| likeliest(slots)).collect();
            assert!(found.contains(&expected.to_owned()), "{message}: {found:?}");
        }
        assert!(command_lines("Segmentation fault").is_empty());
    }

    #[test]
    fn only_a_plain_word_makes_a_flag_the_thread_count() {
        let help = "[-t MS] [--jobs N] [-cpuprofile FILE] [--rows-per-thread N] [--workers=N]";
        assert_eq!(thread_flags_in(help), ["--jobs ", "--workers="]);
    }

    #[test]
    fn prompts_and_a_string_for_getopt_suggest_them_too() {
        let prompts = "Life!\nInput file name: How many iterations? Output file name: ";
        assert_eq!(likeliest(&prompts_in(prompts)), "{input} {generations} {output}");
        assert_eq!(likeliest(&flags_in_code(b"\0hi:g:v\0")), "-i {input} -g {generations}");
    }
}
