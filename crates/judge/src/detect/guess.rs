//! One way to drive a program, with the numbers in it that `detect` made up and may yet explain otherwise.

use lifebench_engine::Size;
use lifebench_programs::{Profile, profile::Output};

pub(super) const ROWS: &str = "{rows}";
pub(super) const COLUMNS: &str = "{columns}";
pub(super) const GENERATIONS: &str = "{generations}";
pub(super) const THREADS: &str = "{threads}";
/// A number that the program wants for a purpose of its own, such as the width of a halo.
pub(super) const SPARE: &str = "{spare}";

/// The search gives this for the generations, the threads and every spare number alike. One try then
/// stands for all their orders, and the proof tells them apart. It is even, so that a program which
/// prints the wrong buffer is still right.
pub(super) const SMALL_NUMBER: u64 = 2;

#[derive(Clone, PartialEq)]
pub(super) struct Guess {
    /// Its `run` is only the part of the command that the user has settled.
    pub(super) draft: Profile,
    /// The rest of the command.
    pub(super) arguments: String,
    /// Whether the program's own words say where the thread count goes.
    pub(super) are_threads_named: bool,
    pub(super) spare: u64,
    pub(super) size: Size,
    pub(super) threads: usize,
}

/// Where a placeholder for a number stands, among the texts that `detect` made up.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Field {
    text: usize,
    /// How many such placeholders come before it in that text.
    place: usize,
}

/// Each placeholder for a number, with where it starts.
fn numbers_in(text: &str) -> Vec<(usize, &'static str)> {
    let mut found = Vec::new();
    for placeholder in [ROWS, COLUMNS, GENERATIONS, THREADS, SPARE] {
        found.extend(text.match_indices(placeholder).map(|(start, _)| (start, placeholder)));
    }
    found.sort();
    found
}

/// The same template with `a` and `b` exchanged.
pub(super) fn exchanged(template: &str, a: &str, b: &str) -> String {
    template.split(a).map(|part| part.replace(b, a)).collect::<Vec<_>>().join(b)
}

impl Guess {
    pub(super) fn profile(&self) -> Profile {
        let spare = self.spare.to_string();
        let mut guess = self.clone();
        for text in guess.texts_mut() {
            *text = text.replace(SPARE, &spare);
        }
        let run = format!("{} {}", guess.draft.run, guess.arguments).trim().to_owned();
        Profile { run, ..guess.draft }
    }

    pub(super) fn with_output(&self, output: Output) -> Self {
        Self { draft: Profile { output, ..self.draft.clone() }, ..self.clone() }
    }

    fn texts_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let Profile { input, stdin, .. } = &mut self.draft;
        [&mut self.arguments]
            .into_iter()
            .chain(stdin)
            .chain(&mut input.header)
            .chain(&mut input.footer)
    }

    /// The fields that hold one of these placeholders, in the order of the program's reading.
    pub(super) fn fields(&self, placeholders: &[&str]) -> Vec<Field> {
        let mut fields = Vec::new();
        for (text, content) in self.clone().texts_mut().enumerate() {
            for (place, (_, placeholder)) in numbers_in(content).into_iter().enumerate() {
                if placeholders.contains(&placeholder) {
                    fields.push(Field { text, place });
                }
            }
        }
        fields
    }

    /// Returns the new guess, and the placeholder that was there. Other fields keep their places only
    /// if `content` is a placeholder for a number.
    pub(super) fn replacing(&self, field: Field, content: &str) -> (Self, &'static str) {
        let mut guess = self.clone();
        let text = guess.texts_mut().nth(field.text).expect("the field is of this guess");
        let (start, old) = numbers_in(text)[field.place];
        text.replace_range(start..start + old.len(), content);
        (guess, old)
    }

    pub(super) fn swapping(&self, a: Field, b: Field) -> Self {
        let (_, at_a) = self.replacing(a, SPARE);
        let (guess, at_b) = self.replacing(b, at_a);
        guess.replacing(a, at_b).0
    }

    pub(super) fn unexplained_number(&self) -> Option<u64> {
        if self.fields(&[SPARE]).is_empty() { None } else { Some(self.spare) }
    }
}
