//! Random conventions for a made-up program.

use rand::{
    RngExt, SeedableRng,
    rngs::Xoshiro256PlusPlus,
    seq::{IndexedRandom, SliceRandom},
};

use super::{Care, Cells, Dressing, Field, Place, Student};

pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn one_in(&mut self, count: u32) -> bool {
        self.0.random_ratio(1, count)
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices.choose(&mut self.0).expect("there are choices").clone()
    }

    fn cells(&mut self) -> Cells {
        let (live, dead) = self.pick(&[
            ('1', '0'),
            ('1', '0'),
            ('1', '0'),
            ('*', '-'),
            ('*', '.'),
            ('X', '.'),
            ('#', '.'),
            ('O', '.'),
            ('o', '_'),
            ('+', '-'),
        ]);
        let grid = Cells::Grid { live, dead, is_spaced: self.one_in(3) };
        let blanks = Cells::Grid { live: self.pick(&['x', '*']), dead: ' ', is_spaced: false };
        let pairs = Cells::Pairs {
            is_row_first: !self.one_in(3),
            origin: usize::from(self.one_in(4)),
            gap: self.pick(&[' ', ' ', ',']),
        };
        let (characters, picture) = (Cells::Characters { live, dead }, Cells::Picture(255));
        self.pick(&[grid, grid, grid, characters, Cells::Numbers, blanks, pairs, pairs, picture])
    }

    pub fn student(&mut self) -> Student {
        let reads = self.cells();
        let prints = if self.one_in(5) { self.cells() } else { reads };
        let mut student = Student {
            arguments: vec![Field::Threads],
            has_flags: self.one_in(4),
            has_usage_message: !self.one_in(4),
            header: Vec::new(),
            reads,
            prints,
            dressing: self.dressing(prints),
            care: self.pick(&[Care::Refuses, Care::Ignores, Care::Ignores, Care::CopiesThrough]),
            wants_even_bands: self.one_in(8),
            exit_status: if self.one_in(12) { 5 } else { 0 },
            ..Student::plain()
        };
        match self.pick(&[None, None, None, Some(Place::Standard), Some(Place::File("in.txt"))]) {
            Some(place) => student.source = place,
            None => student.arguments.push(Field::Input),
        }
        let sinks =
            [Place::Standard, Place::Standard, Place::StandardError, Place::File("end.txt")];
        if self.one_in(3) {
            student.arguments.push(Field::Output);
        } else {
            student.sink = self.pick(&sinks);
        }
        student.arguments.shuffle(&mut self.0);
        self.place_the_numbers(&mut student);
        student
    }

    fn dressing(&mut self, prints: Cells) -> Dressing {
        use Dressing::{Bare, BlankLines, EveryGeneration, Framed, Ranked, Sized, StartAndEnd};

        let for_any_text = [Bare, Bare, Sized, StartAndEnd, EveryGeneration, BlankLines];
        match prints {
            Cells::Picture(_) => Bare,
            Cells::Pairs { .. } => self.pick(&for_any_text),
            _ => self.pick(&[&for_any_text[..], &[Framed, Ranked]].concat()),
        }
    }

    /// The size and the generations go into the arguments or into the file.
    fn place_the_numbers(&mut self, student: &mut Student) {
        use Field::{Columns, Generations, Magic, Population, Rows, Side, Spare};

        let is_picture = matches!(student.reads, Cells::Picture(_));
        let is_list = matches!(student.reads, Cells::Pairs { .. });
        let size: &[Field] = self.pick(&[&[Side], &[Rows, Columns], &[Columns, Rows]]);
        let mut arguments = vec![];
        match self.pick(&["header", "header", "header", "header", "arguments", "built in"]) {
            _ if is_picture => {}
            "header" if student.reads == Cells::Numbers && self.one_in(4) => {
                student.header = vec![Magic, Columns, Rows];
            }
            "header" => student.header = size.to_vec(),
            "arguments" => arguments.push(size),
            _ => student.fixed_size = Some(self.pick(&[(20, 40), (32, 32), (50, 50)])),
        }
        match self.pick(&["arguments", "arguments", "arguments", "header", "below"]) {
            "header" if !is_picture => student.header.push(Generations),
            "below" if !is_picture && !is_list => student.has_count_below = true,
            _ => arguments.push(&[Generations]),
        }
        if is_list && !self.one_in(3) {
            student.header.push(Population);
        } else if !student.header.is_empty() && self.one_in(8) {
            student.header.push(Spare);
        }
        let place = self.0.random_range(0..=student.arguments.len());
        student.arguments.splice(place..place, arguments.concat());
    }
}
