//! The game on a full screen: keys, timing, and leaving the terminal as it was.

use std::{
    io::{self, Write},
    path::Path,
    time::{Duration, Instant},
};

use crossterm::{
    cursor,
    event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers},
    execute, queue, style, terminal,
};

use crate::{Error, Result, files, signals};
use lifebench_formats::Format;

use super::{Game, view::View};

/// Generations a second.
const SPEEDS: [u32; 9] = [1, 2, 5, 10, 20, 50, 100, 500, 2000];
const MOST_FRAMES_PER_SECOND: u32 = 50;
/// How soon a request to terminate is noticed.
const LONGEST_WAIT: Duration = Duration::from_millis(100);

pub fn play(game: &mut Game, density: f64) -> Result<()> {
    let mut screen = Screen::open().map_err(terminal_error)?;
    let mut player = Player {
        game,
        density,
        view: View::default(),
        speed: 3,
        next_step: None,
        message: String::new(),
    };
    player.resize(terminal::size().map_err(terminal_error)?);
    player.view.centre(&player.game.board);
    loop {
        screen.show(player.lines()).map_err(terminal_error)?;
        match player.next_event()? {
            Some(Event::Key(key)) if key.kind != KeyEventKind::Release => {
                if !player.press(key)? {
                    return Ok(());
                }
            }
            Some(Event::Resize(width, height)) => {
                player.resize((width, height));
                screen.shown.clear();
            }
            Some(_) => {}
            None => player.tick()?,
        }
    }
}

fn terminal_error(cause: io::Error) -> Error {
    Error::cannot("use", "the terminal", cause)
}

struct Player<'a> {
    game: &'a mut Game,
    density: f64,
    view: View,
    /// An index into [`SPEEDS`].
    speed: usize,
    /// `None` while paused.
    next_step: Option<Instant>,
    message: String,
}

impl Player<'_> {
    fn lines(&self) -> Vec<String> {
        let state = if self.next_step.is_some() { "running" } else { "paused" };
        self.view.lines(self.game, &format!("{state} ({}/s)", SPEEDS[self.speed]), &self.message)
    }

    fn resize(&mut self, size: (u16, u16)) {
        // A terminal that nobody has sized reports zeros.
        let (width, height) = if size == (0, 0) { (80, 24) } else { size };
        (self.view.width, self.view.height) = (width.into(), height.into());
        self.view.pan(&self.game.board, 0, 0);
    }

    /// `None` when the next step is due.
    fn next_event(&self) -> Result<Option<Event>> {
        loop {
            if signals::stop().check().is_err() {
                return Err(Error::Stopped);
            }
            let until_step =
                self.next_step.map(|due| due.saturating_duration_since(Instant::now()));
            if event::poll(until_step.unwrap_or(LONGEST_WAIT).min(LONGEST_WAIT))
                .map_err(terminal_error)?
            {
                return event::read().map(Some).map_err(terminal_error);
            }
            if until_step.is_some_and(|wait| wait <= LONGEST_WAIT) {
                return Ok(None);
            }
        }
    }

    fn tick(&mut self) -> Result<()> {
        let frames = SPEEDS[self.speed].min(MOST_FRAMES_PER_SECOND);
        self.next_step = Some(Instant::now() + Duration::from_secs(1) / frames);
        self.game.step((SPEEDS[self.speed] / frames).into())
    }

    /// Says whether the game goes on.
    fn press(&mut self, key: KeyEvent) -> Result<bool> {
        self.message.clear();
        let board = &self.game.board;
        match key.code {
            KeyCode::Char('c') if key.modifiers.contains(KeyModifiers::CONTROL) => {
                return Err(Error::Stopped);
            }
            KeyCode::Char('q' | 'Q' | '0') | KeyCode::Esc => return Ok(false),
            KeyCode::Char(' ') => self.next_step = self.next_step.xor(Some(Instant::now())),
            KeyCode::Char('n' | '1') | KeyCode::Enter => {
                self.next_step = None;
                self.game.step(1)?;
            }
            KeyCode::Char('+' | '=') => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            KeyCode::Char('-' | '_') => self.speed = self.speed.saturating_sub(1),
            KeyCode::Char('r') => {
                *self.game = Game::random(board.size(), self.density, None, self.game.rules)?
            }
            KeyCode::Char('s') => self.message = self.save(),
            KeyCode::Char('k') | KeyCode::Up => self.view.pan(board, -1, 0),
            KeyCode::Char('j') | KeyCode::Down => self.view.pan(board, 1, 0),
            KeyCode::Char('h') | KeyCode::Left => self.view.pan(board, 0, -1),
            KeyCode::Char('l') | KeyCode::Right => self.view.pan(board, 0, 1),
            KeyCode::Char('c') | KeyCode::Home => self.view.centre(board),
            _ => {}
        }
        Ok(true)
    }

    /// A failure to save must not end the game, so either outcome is a message.
    fn save(&self) -> String {
        let Game { board, rules, generation, .. } = &*self.game;
        // Only RLE can record a torus or another rule.
        let extension = if *rules == Default::default() { "txt" } else { "rle" };
        let name = files::unused_name(&format!("generation-{generation}"), extension);
        let path = Path::new(&name);
        files::save_board(path, board, *rules, Format::for_path(path))
            .map_or_else(|error| error.to_string(), |()| format!("Saved as {name}"))
    }
}

/// Raw mode on the alternate screen. Dropping it, in a panic too, restores the terminal.
struct Screen {
    shown: Vec<String>,
}

impl Screen {
    fn open() -> io::Result<Self> {
        terminal::enable_raw_mode()?;
        let screen = Self { shown: Vec::new() };
        execute!(
            io::stdout(),
            terminal::EnterAlternateScreen,
            terminal::DisableLineWrap,
            cursor::Hide
        )?;
        Ok(screen)
    }

    /// Overwrites only the lines that changed, in one write, so nothing flickers.
    fn show(&mut self, lines: Vec<String>) -> io::Result<()> {
        let mut frame = Vec::new();
        let width = usize::from(terminal::size()?.0);
        for (row, line) in
            (0..).zip(&lines).filter(|&(row, line)| self.shown.get(usize::from(row)) != Some(line))
        {
            queue!(frame, cursor::MoveTo(0, row), style::Print(format_args!("{line:width$}")))?;
        }
        self.shown = lines;
        let mut output = io::stdout().lock();
        output.write_all(&frame)?;
        output.flush()
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        let _ = execute!(
            io::stdout(),
            cursor::Show,
            terminal::EnableLineWrap,
            terminal::LeaveAlternateScreen
        );
        let _ = terminal::disable_raw_mode();
    }
}
