//! The arguments and the answers to try, the likeliest first.

use std::collections::HashSet;

use lifebench_engine::Size;
use lifebench_programs::{Profile, Result, profile::Verification};

use super::{
    constants, hints,
    look::{Draft, Look},
};
use crate::detect::{
    arguments::{self, Call},
    conventions::Choice,
    guess::{COLUMNS, GENERATIONS, ROWS, THREADS},
    prober::{Prober, Request},
    usage::{self, Slot},
};

/// One to four threads divide it, and the Brazilian courses' start fits on it.
const USUAL_SIDE: u64 = 48;
/// A larger constant gives way to this, which is quick, and a power of two as many such constants are.
const LARGEST_SIDE: u64 = 128;
/// What answers a menu, or a question of yes or no.
const FILLERS: [&str; 7] = ["1", "2", "n", "y", "r", "", "0.3"];
/// Of the ways to fill one usage message or one series of prompts.
const MOST_FILLINGS: usize = 12;
const MOST_RANKS: usize = 24;
const MOST_TRIES: usize = 150;

#[derive(Clone, PartialEq)]
struct Candidate {
    call: Call,
    threads: usize,
    is_named: bool,
}

pub(super) struct Calls<'a> {
    request: &'a Request,
    command: String,
    waiting: Vec<Choice<Candidate>>,
    tried: Vec<Candidate>,
    /// What runs have printed, without the numbers.
    texts: HashSet<String>,
}

fn is_without_input(call: &Choice<Call>) -> bool {
    !call.value.has("{input}")
}

fn likeliest(mut calls: Vec<Choice<Call>>) -> Vec<Choice<Call>> {
    calls.retain(is_without_input);
    calls.sort_by(|a, b| a.rarity.total_cmp(&b.rarity));
    calls.truncate(MOST_FILLINGS);
    calls
}

/// They are known by their names, since a message's words about them may suggest any setting.
fn switches_that_print(messages: &[String]) -> impl Iterator<Item = String> {
    let words =
        || messages.iter().flat_map(|text| text.split(|c: char| c != '-' && !c.is_alphanumeric()));
    let usual = ["-v", "--verbose", "--print", "--show", "--display"].into_iter();
    usual.filter(move |&switch| words().any(|word| word == switch)).map(String::from)
}

impl<'a> Calls<'a> {
    pub(super) fn new(request: &'a Request) -> Self {
        let command = arguments::with_ranks_as_threads(&request.command);
        let mut calls = Self {
            request,
            command,
            waiting: Vec::new(),
            tried: Vec::new(),
            texts: HashSet::new(),
        };
        calls.offer([Choice { value: Call::as_given(&calls.command), rarity: f64::MIN }], true);
        calls
    }

    /// One thread shows the program at its plainest, but a lone rank may be a manager without workers.
    fn offer(&mut self, calls: impl IntoIterator<Item = Choice<Call>>, is_named: bool) {
        let is_mpi = Profile::of_command(&self.command).runs_under_mpi();
        let counts = match self.request.threads.first() {
            Some(&stated) => vec![stated],
            None if is_mpi => vec![1, 2, 4],
            None => vec![1],
        };
        for Choice { value: call, rarity } in calls {
            for (later, &threads) in (0_u8..).zip(&counts) {
                // The bare call comes first on one count only, so that its usage message is read early.
                let rarity =
                    if later == 0 { rarity } else { rarity.max(-1.0) + 1.5 * f64::from(later) };
                let value = Candidate { call: call.clone(), threads, is_named };
                self.waiting.push(Choice { value, rarity });
            }
        }
    }

    pub(super) fn next(&mut self) -> Option<Draft> {
        let is_tried = |each: &Candidate| {
            self.tried
                .iter()
                .any(|other| (&other.call, other.threads) == (&each.call, each.threads))
        };
        let untried = self.waiting.iter().filter(|each| !is_tried(&each.value));
        let next = untried.min_by(|a, b| a.rarity.total_cmp(&b.rarity))?.value.clone();
        self.tried.push(next.clone());
        if self.tried.len() > MOST_TRIES { None } else { self.draft_of(next) }
    }

    fn draft_of(&self, Candidate { call, threads, is_named }: Candidate) -> Option<Draft> {
        let mut profile = Profile {
            build: self.request.build.clone(),
            rule: self.request.rule,
            ..Profile::of_command(&call.start)
        };
        if call.is_typed {
            profile.stdin = Some(call.words.iter().map(|word| format!("{word}\n")).collect());
        } else {
            profile.run = [vec![call.start.clone()], call.words.clone()].concat().join(" ");
        }
        if hints::reads_the_thread_variable(self.request) {
            profile.env.insert("OMP_NUM_THREADS".to_owned(), THREADS.to_owned());
        }
        let proposal = constants::propose(&self.request.constants, &profile);
        profile.constants = proposal.values;
        let side = match proposal.size {
            Some(own) if own.rows().max(own.columns()) as u64 > LARGEST_SIDE => LARGEST_SIDE,
            _ => USUAL_SIDE,
        };
        let its_own = proposal.size.filter(|_| side == USUAL_SIDE);
        let mut size =
            self.request.sizes.first().copied().or(its_own).or(Size::new(side, side).ok())?;
        if let Some(start) = &self.request.start
            && start.on(size).is_err()
            && profile.sets(ROWS)
        {
            let side = start.size().rows().max(start.size().columns()) as u64;
            size = if profile.sets(COLUMNS) { start.size() } else { Size::new(side, side).ok()? };
        }
        Some(Draft { profile, size, threads, is_guessed: !call.words.is_empty(), is_named })
    }

    /// `known` is the profile of a call that works already, so that only its settings are still wanted.
    pub(super) fn learn(
        &mut self,
        prober: &Prober<'_>,
        draft: &Draft,
        look: &Look,
        known: Option<&Profile>,
    ) -> Result<()> {
        const BYTES_READ: usize = 4000;
        let end =
            look.text.char_indices().nth(BYTES_READ).map_or(look.text.len(), |(place, _)| place);
        let opening = &look.text[..end];
        let is_new = self.texts.insert(opening.replace(|c: char| !c.is_alphabetic(), ""));
        let call = self.tried.last().expect("a call was tried").call.clone();
        let are_unknown = arguments::are_unknown(&self.command);
        if self.tried.len() == 1 && are_unknown && hints::may_take_arguments(self.request) {
            self.learn_arguments(prober, draft, look, opening)?;
        }
        // Some programs give each row a rank of its own, and work on no other number.
        if let [first, ..] = look.frames()[..]
            && first.size().rows() <= MOST_RANKS
            && draft.profile.runs_under_mpi()
            && self.request.threads.is_empty()
            && self.tried.len() == 1
        {
            let value =
                Candidate { call: call.clone(), threads: first.size().rows(), is_named: true };
            self.waiting.push(Choice { value, rarity: 2.1 });
        }
        let wants_arguments = opening.to_lowercase().contains("usage:") && look.seen.is_none();
        let may_answer = (call.is_typed || call.words.is_empty())
            && !wants_arguments
            && hints::may_read_its_input(self.request);
        // Without an answer, a program may run for no generations, or for any number.
        let asks_for_generations = usage::prompts_in(opening)
            .iter()
            .any(|prompt| prompt.meanings.first() == Some(&GENERATIONS));
        let lacks_them =
            |known: &Profile| !known.sets_generations() && known.verify != Verification::Frames;
        let needs_answers = known.is_none_or(|known| asks_for_generations && lacks_them(known));
        if is_new && may_answer && needs_answers {
            self.learn_answers(&call, opening);
        }
        Ok(())
    }

    fn learn_arguments(
        &mut self,
        prober: &Prober<'_>,
        bare: &Draft,
        look: &Look,
        opening: &str,
    ) -> Result<()> {
        let mut messages = hints::usage_messages(self.request);
        messages.push(hints::flags_it_compares(self.request));
        if look.seen.is_none() {
            messages.push(opening.to_owned());
        }
        let mut asking = bare.clone();
        asking.profile.run += " --help";
        let help = asking.look_for(prober, super::FIRST_GENERATIONS, 1.5)?;
        if help.seen.is_none() && !help.was_ended() {
            messages.push(help.text);
        }
        let mut lines: Vec<Vec<Slot>> =
            messages.iter().flat_map(|text| usage::command_lines(text)).collect();
        for code in &self.request.program_texts {
            lines.extend(Some(usage::flags_in_code(code)).filter(|flags| flags.len() > 1));
            lines.extend(Some(usage::positions_in_code(code)).filter(|names| !names.is_empty()));
        }
        for slots in lines {
            // A switch such as `-v` may be what makes it print.
            let switches =
                slots.iter().filter(|slot| slot.meanings.is_empty() && !slot.flag.is_empty());
            let others = switches.map(|slot| slot.flag.trim_end_matches([' ', '=']).to_owned());
            let switches: Vec<String> = switches_that_print(&messages).chain(others).collect();
            let calls = likeliest(arguments::suggested(&self.command, &slots, false));
            if let Some(first) = calls.first() {
                let with = |switch: &String| {
                    let words = [first.value.words.clone(), vec![switch.clone()]].concat();
                    Choice {
                        value: Call { words, ..first.value.clone() },
                        rarity: first.rarity + 0.1,
                    }
                };
                self.offer(switches.iter().map(with).collect::<Vec<_>>(), true);
            }
            self.offer(calls, true);
        }
        self.offer(likeliest(arguments::like_the_example(&self.command)), false);
        let blind = arguments::blind(&self.command).into_iter().filter(is_without_input);
        self.offer(blind.filter(|call| !call.value.has("{output}")), false);
        Ok(())
    }

    /// Adds answers to the prompts that follow those which `call` has answered.
    fn learn_answers(&mut self, call: &Call, opening: &str) {
        const MOST_PROMPTS: usize = 5;
        const MOST_FILLERS: usize = 3;
        let mut prompts = usage::prompts_in(opening);
        // A program that has run out of answers may ask for ever, or go on to count its generations.
        prompts.dedup();
        prompts.retain(|slot| slot.meanings != ["{input}"] && slot.meanings != ["{output}"]);
        let answered = call.words.iter().filter(|word| word.contains('{')).count();
        let fillers = call.words.len() - answered;
        let open = prompts.get(answered..).unwrap_or_default();
        let after = |words: Vec<String>, rarity: f64| {
            let value = Call {
                words: [call.words.clone(), words].concat(),
                is_typed: true,
                ..call.clone()
            };
            Choice { value, rarity: rarity + fillers as f64 }
        };
        // So that no placeholder is given twice.
        let so_far = format!("{} {}", self.command, call.words.join(" "));
        for count in 1..=open.len().min(MOST_PROMPTS) {
            let answers = likeliest(arguments::suggested(&so_far, &open[..count], true));
            let longer = answers.into_iter().map(|each| after(each.value.words, each.rarity));
            self.offer(longer.collect::<Vec<_>>(), true);
        }
        if fillers < MOST_FILLERS && !opening.trim().is_empty() {
            self.offer(FILLERS.map(|filler| after(vec![filler.to_owned()], 2.5)), true);
        }
    }
}
