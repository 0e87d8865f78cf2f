//! The numbers that are written into a program's sources, and how to give them other values.

use std::{
    collections::BTreeMap, fs, io, ops::Range, path::Path, sync::LazyLock, time::SystemTime,
};

use regex_lite::Regex;

use crate::{
    error::{Error, Result},
    sources::{self, Language, Source},
    text,
};

/// Where a name is given a number.
#[derive(Clone, Debug, PartialEq)]
struct Definition {
    name: String,
    /// From the program's folder, with `/` between its parts.
    file: String,
    line: usize,
    /// `None` if it is a sum or the like.
    value: Option<u64>,
    /// The bytes of the value.
    place: Range<usize>,
}

impl Definition {
    /// The key of `[constants]` that names it even if other files have that name too.
    fn qualified_name(&self) -> String {
        format!("{}:{}", self.file, self.name)
    }
}

fn compiled(pattern: &str) -> Regex {
    // A number, or arithmetic on numbers alone, such as `(1 << 11)`.
    const VALUE: &str = r"(\d[\d_']*[uUlL]*|\(?\d+(?: ?(?:<<|\*\*?|\+) ?\d+)*\)?)";
    text::regex(&pattern.replace("VALUE", VALUE))
}

static MACRO: LazyLock<Regex> =
    LazyLock::new(|| compiled(r"(?m)^[ \t]*#[ \t]*define[ \t]+(\w+)[ \t]+VALUE[ \t\r]*$"));
static ASSIGNMENT: LazyLock<Regex> = LazyLock::new(|| compiled(r"\b(\w+)\s*=\s*VALUE\s*[;,}]"));
static LOOP_START: LazyLock<Regex> = LazyLock::new(|| compiled(r"\bfor\s*\([^;)]*$"));
/// One name or several, as in `ROWS, COLUMNS = 20, 40`.
static PYTHON_ASSIGNMENT: LazyLock<Regex> = LazyLock::new(|| {
    compiled(r"(?m)^[ \t]*([\w, ]+?)(?::[\w\[\] ]+)?[ \t]*=[ \t]*([^=\n]+?)[ \t\r]*$")
});
static PYTHON_VALUE: LazyLock<Regex> = LazyLock::new(|| compiled(r"^\s*VALUE\s*$"));

/// Each name with the place of its value.
fn in_c_family(code: &str) -> Vec<(&str, Range<usize>)> {
    const LONGEST_LOOP_START: usize = 80;
    let mut found = Vec::new();
    for each in MACRO.captures_iter(code).chain(ASSIGNMENT.captures_iter(code)) {
        let (Some(name), Some(value)) = (each.get(1), each.get(2)) else { continue };
        let before = &code[name.start().saturating_sub(LONGEST_LOOP_START)..name.start()];
        if !LOOP_START.is_match(before.rsplit('\n').next().unwrap_or(before)) {
            found.push((name.as_str(), value.range()));
        }
    }
    found
}

fn in_python(code: &str) -> Vec<(&str, Range<usize>)> {
    let mut found = Vec::new();
    for each in PYTHON_ASSIGNMENT.captures_iter(code) {
        let (Some(names), Some(values)) = (each.get(1), each.get(2)) else { continue };
        // A keyword argument on a line of its own ends in a comma, and so has one value too many.
        if names.as_str().split(',').count() != values.as_str().split(',').count() {
            continue;
        }
        let mut start = values.start();
        for (name, text) in names.as_str().split(',').zip(values.as_str().split(',')) {
            if let Some(value) = PYTHON_VALUE.captures(text).and_then(|value| value.get(1)) {
                found.push((name.trim(), start + value.start()..start + value.end()));
            }
            start += text.len() + 1;
        }
    }
    found
}

fn definitions_in(source: &Source) -> Vec<Definition> {
    let code = &source.code;
    let found =
        if source.language == Language::Python { in_python(code) } else { in_c_family(code) };
    let line_ends: Vec<usize> = code.match_indices('\n').map(|(place, _)| place).collect();
    let definition = |(name, place): (&str, Range<usize>)| Definition {
        name: name.to_owned(),
        file: source.name.clone(),
        line: 1 + line_ends.partition_point(|&end| end < place.start),
        value: code[place.clone()].replace(|c| "()_'uUlL".contains(c), "").parse().ok(),
        place,
    };
    found.into_iter().map(definition).collect()
}

/// A whole number of a program's that `[constants]` can replace.
#[derive(Clone, Debug, PartialEq)]
pub struct Constant {
    pub key: String,
    pub name: String,
    pub value: u64,
}

/// Those in one program's `own` sources, which lie in `folder` and perhaps beside other programs'.
pub fn replaceable(folder: &Path, own: &[Source]) -> Vec<Constant> {
    let mut files_by_name: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for Definition { name, file, .. } in sources::below(folder).iter().flat_map(definitions_in) {
        files_by_name.entry(name).or_default().push(file);
    }
    let constant = |definition: Definition| {
        let namesakes = files_by_name.get(&definition.name)?;
        if namesakes.iter().filter(|&file| *file == definition.file).nth(1).is_some() {
            return None;
        }
        let key =
            if namesakes.len() > 1 { definition.qualified_name() } else { definition.name.clone() };
        Some(Constant { key, value: definition.value?, name: definition.name })
    };
    own.iter().flat_map(definitions_in).filter_map(constant).collect()
}

/// Fails unless each key of `[constants]` means just one place.
pub fn check_names(folder: &Path, constants: &BTreeMap<String, String>) -> Result<()> {
    if constants.is_empty() { Ok(()) } else { locate(folder, constants.keys()).map(|_| ()) }
}

pub(crate) fn value_of(folder: &Path, key: &str) -> Option<u64> {
    locate(folder, [key.to_owned()].iter()).ok()?.first()?.value
}

/// The one place that each key of `[constants]` means.
fn locate<'a>(folder: &Path, keys: impl Iterator<Item = &'a String>) -> Result<Vec<Definition>> {
    let all: Vec<Definition> = sources::below(folder).iter().flat_map(definitions_in).collect();
    let mut located = Vec::new();
    for key in keys {
        let mut meant =
            all.iter().filter(|each| each.name == *key || each.qualified_name() == *key);
        let cause = match (meant.next(), meant.next()) {
            (Some(only), None) => {
                located.push(only.clone());
                continue;
            }
            (None, _) => "is not given a number in any source file".to_owned(),
            (Some(first), Some(second)) => {
                let advice = if first.file == second.file {
                    "remove one of them".to_owned()
                } else {
                    format!("name the file too, as in \"{}\"", first.qualified_name())
                };
                format!(
                    "is defined twice, in {} at line {} and in {} at line {}; {advice}",
                    first.file, first.line, second.file, second.line
                )
            }
        };
        return Err(Error::Failed(format!("[constants]: {key} {cause}")));
    }
    Ok(located)
}

/// Writes the values into the sources in `folder`, which must be a copy.
pub(crate) fn replace(folder: &Path, values: &BTreeMap<String, String>) -> Result<()> {
    let mut changes: Vec<(Definition, &String)> =
        locate(folder, values.keys())?.into_iter().zip(values.values()).collect();
    // From the end of each file, so that the other places stay where they are.
    changes.sort_by_key(|(definition, _)| std::cmp::Reverse(definition.place.start));
    changes.dedup_by(|a, b| a.0 == b.0);
    for (definition, value) in changes {
        let path = folder.join(&definition.file);
        let mut bytes = fs::read(&path).map_err(|cause| Error::cannot_read(&path, cause))?;
        bytes.splice(definition.place, value.bytes());
        fs::write(&path, bytes).map_err(|cause| Error::cannot_write(&path, cause))?;
    }
    // Few makefiles know which objects depend on a header, so every source must look new.
    for source in sources::below(folder) {
        let path = folder.join(&source.name);
        touch(&path).map_err(|cause| Error::cannot_write(&path, cause))?;
    }
    Ok(())
}

fn touch(path: &Path) -> io::Result<()> {
    fs::File::options().write(true).open(path)?.set_modified(SystemTime::now())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn replaced(files: &[(&str, &[u8])], key: &str) -> Result<Vec<u8>> {
        let folder = tempfile::tempdir().unwrap();
        for (name, content) in files {
            fs::write(folder.path().join(name), content).unwrap();
        }
        replace(folder.path(), &BTreeMap::from([(key.to_owned(), "77".to_owned())]))?;
        Ok(fs::read(folder.path().join(files[0].0)).unwrap())
    }

    #[test]
    fn each_language_has_its_number_replaced_and_nothing_else() {
        for (file, template) in [
            ("a.c", "// #define N 1\r\n#define NN 5\r\n#  define N @ /* side */\r\n"),
            ("a.h", "#define N @\nchar *s = \"N = 3;\";"),
            ("a.cpp", "constexpr int M = 4, N = @;\nfor (int N = 0; N == 2;) {}"),
            ("A.java", "class A { static final int N = @; /* N = 9; */ }"),
            ("A.cs", "class A { private const int N=@; }"),
            ("a.py", "# N = 1\nN: int = @  # side\nf(\n  N=3,\n)\n'''\nN = 4\n'''\n"),
            ("b.py", "M, N = 20, @\r\n"),
        ] {
            for old in ["2048", "(1 << 11)"] {
                let source = template.replace('@', old);
                let new = replaced(&[(file, source.as_bytes())], "N").unwrap();
                assert_eq!(String::from_utf8(new).unwrap(), template.replace('@', "77"));
            }
        }
    }

    #[test]
    fn bytes_of_another_encoding_stay_as_they_are() {
        let new = replaced(&[("a.c", b"\xEF\xBB\xBF#define N 5 // gera\xE7\xE3o\n")], "N");
        assert_eq!(new.unwrap(), b"\xEF\xBB\xBF#define N 77 // gera\xE7\xE3o\n");
    }

    #[test]
    fn a_name_must_be_defined_just_once() {
        let files: [(&str, &[u8]); 2] = [("a.c", b"\n#define N 5\n"), ("b.c", b"int N = 6;")];
        let error = |key: &str| replaced(&files, key).unwrap_err().to_string();
        assert!(error("N").contains("in a.c at line 2 and in b.c at line 1"), "{}", error("N"));
        assert!(error("M").contains("M is not given a number"));
        assert_eq!(replaced(&files, "a.c:N").unwrap(), b"\n#define N 77\n");
    }
}
