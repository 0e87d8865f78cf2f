//! Text input: numbered lines that end in LF, CRLF or CR, and the numbers in them.

use std::io::{self, BufRead};

use lifebench_engine::MAX_CELLS;

use crate::ReadError;

/// The end-of-file mark of DOS, which `copy` still appends.
const CONTROL_Z: u8 = 0x1A;

pub(crate) struct Lines<R> {
    input: R,
    line: Vec<u8>,
    number: u64,
    after_carriage_return: bool,
}

impl<R: BufRead> Lines<R> {
    pub(crate) fn new(input: R) -> Self {
        Self { input, line: Vec::new(), number: 0, after_carriage_return: false }
    }

    /// The next line's number, from 1, and its bytes without the line end.
    pub(crate) fn next(&mut self) -> Result<Option<(u64, &[u8])>, ReadError> {
        self.line.clear();
        self.number += 1;
        loop {
            let buffer = match self.input.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                filled => filled?,
            };
            if buffer.is_empty() {
                let line = self.line.strip_suffix(&[CONTROL_Z]).unwrap_or(&self.line);
                return Ok((!line.is_empty()).then_some((self.number, line)));
            }
            if std::mem::take(&mut self.after_carriage_return) && buffer[0] == b'\n' {
                self.input.consume(1);
                continue;
            }
            let end = memchr::memchr3(b'\n', b'\r', 0, buffer);
            let text = &buffer[..end.unwrap_or(buffer.len())];
            self.line.try_reserve(text.len())?;
            self.line.extend_from_slice(text);
            let (taken, ending) = (text.len(), end.map(|end| buffer[end]));
            self.input.consume(taken + usize::from(end.is_some()));
            match ending {
                Some(0) => {
                    let cause = "a zero byte, so the file is damaged or not text";
                    return Err(ReadError::at(self.number, self.line.len() + 1, cause));
                }
                Some(ending) => {
                    self.after_carriage_return = ending == b'\r';
                    return Ok(Some((self.number, &self.line)));
                }
                None if self.line.len() as u64 > MAX_CELLS => {
                    return Err(ReadError::at_line(self.number, "longer than the limit of 2^32"));
                }
                None => {}
            }
        }
    }
}

/// Digits as a number, which stops growing at `u64::MAX` and so stays past every limit.
pub(crate) fn whole_number(digits: &str) -> Option<u64> {
    let digits = digits.trim();
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| digits.parse().unwrap_or(u64::MAX))
}
