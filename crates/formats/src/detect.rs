//! Recognises a file's encoding and format from its first bytes.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::{ReadError, cells, life, matrix::Dialect, npy, pbm, rle};

const HEAD_BYTES: usize = 1 << 14;
/// The head grows past long comments, up to this.
const LONGEST_HEAD_BYTES: usize = 1 << 26;
const BUFFER_BYTES: usize = 1 << 17;
const UTF_8_MARK: &[u8] = b"\xEF\xBB\xBF";

const FOREIGN_SIGNATURES: [(&[u8], &str); 11] = [
    (b"PK\x03\x04", "a zip archive or a workbook; unpack it, or save the sheet as CSV"),
    (b"\xD0\xCF\x11\xE0", "an Office document; save it as CSV or plain text"),
    (b"{\\rtf", "rich text (RTF); save it as plain text"),
    (b"\x1F\x8B", "compressed with gzip; unpack it first"),
    (b"%PDF", "a PDF document, which holds no readable board"),
    (b"\x89PNG", "a PNG picture; of the picture formats, only PBM can be read"),
    (b"GIF8", "a GIF picture; of the picture formats, only PBM can be read"),
    (b"\xFF\xD8\xFF", "a JPEG picture; of the picture formats, only PBM can be read"),
    (b"[M2]", "in Golly's macrocell format; save it as RLE"),
    (b"\xFF\xFE\0\0", "in UTF-32; save it as UTF-8"),
    (b"\0\0\xFE\xFF", "in UTF-32; save it as UTF-8"),
];

pub(crate) enum Kind {
    Matrix(Dialect),
    Rle { has_header: bool },
    Cells,
    Life105,
    Life106,
    Pbm,
    Npy,
}

type Input<'a> = Box<dyn Read + 'a>;

/// The format, and the whole input again, with text as UTF-8 and without a byte-order mark.
pub(crate) fn recognise(input: &mut dyn Read) -> Result<(Kind, impl BufRead), ReadError> {
    let mut input: Input<'_> = Box::new(input);
    let mut head = Vec::new();
    read_more(&mut input, &mut head)?;
    if let Some((_, what)) = FOREIGN_SIGNATURES.iter().find(|(start, _)| head.starts_with(start)) {
        return Err(ReadError::invalid(format!("the file is {what}")));
    }
    if let Some(encoding) = wide_encoding(&head) {
        let whole = Cursor::new(std::mem::take(&mut head)).chain(input);
        input = Box::new(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(whole));
        read_more(&mut input, &mut head)?;
    }
    while head.starts_with(UTF_8_MARK) {
        head.drain(..UTF_8_MARK.len());
    }

    let kind = if head.starts_with(npy::SIGNATURE) {
        Kind::Npy
    } else if pbm::is_netpbm(&head) {
        Kind::Pbm
    } else {
        while is_mostly_comments(&head)
            && head.len() < LONGEST_HEAD_BYTES
            && read_more(&mut input, &mut head)?
        {}
        text_kind(&String::from_utf8_lossy(&head))
    };
    Ok((kind, BufReader::with_capacity(BUFFER_BYTES, Cursor::new(head).chain(input))))
}

/// Doubles the head, and says whether there was more.
fn read_more(input: &mut Input<'_>, head: &mut Vec<u8>) -> io::Result<bool> {
    Ok(input.take(head.len().max(HEAD_BYTES) as u64).read_to_end(head)? > 0)
}

/// UTF-16 shows by its mark, or by the zero half of each ASCII character.
fn wide_encoding(head: &[u8]) -> Option<&'static Encoding> {
    match head {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, 1..=0x7F, 0, ..] => Some(UTF_16LE),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, 0, 1..=0x7F, ..] => Some(UTF_16BE),
        _ => None,
    }
}

fn is_mostly_comments(head: &[u8]) -> bool {
    let content = head.split(|&byte| byte == b'\n' || byte == b'\r').map(<[u8]>::trim_ascii);
    let content = content.filter(|line| !matches!(line.first(), Some(b'#' | b'!')));
    content.map(<[u8]>::len).sum::<usize>() < HEAD_BYTES / 16
}

fn text_kind(head: &str) -> Kind {
    let lines: Vec<&str> =
        head.split(['\n', '\r', '\x1A']).map(str::trim).filter(|line| !line.is_empty()).collect();
    if let Some(kind) = lines.iter().find_map(|line| life::kind_of_signature(line)) {
        kind
    } else if lines.iter().any(|line| rle::is_header(line)) {
        Kind::Rle { has_header: true }
    } else if rle::is_headerless(&lines) {
        Kind::Rle { has_header: false }
    } else if cells::is_plaintext(&lines) {
        Kind::Cells
    } else {
        Kind::Matrix(Dialect::of(&lines))
    }
}
