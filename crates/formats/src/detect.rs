//! Recognises a file's encoding and format from its first bytes.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::{
    ReadError, cells, gzip, life,
    matrix::{self, Dialect},
    netpbm, npy, pairs, rle,
};

const HEAD_BYTES: usize = 1 << 14;
/// The head grows past long comments, up to this.
const LONGEST_HEAD_BYTES: usize = 1 << 26;
const BUFFER_BYTES: usize = 1 << 17;
const UTF_8_MARK: &[u8] = b"\xEF\xBB\xBF";

const FOREIGN_SIGNATURES: [(&[u8], &str); 22] = [
    (b"PK\x03\x04", "a zip archive or a workbook; unpack it, or save the sheet as CSV"),
    (b"\xD0\xCF\x11\xE0", "an Office document; save it as CSV or plain text"),
    (b"{\\rtf", "rich text (RTF); save it as plain text"),
    (gzip::SIGNATURE, "compressed with gzip twice; unpack it first"),
    (b"BZh9", "compressed with bzip2; unpack it, or use gzip"),
    (b"\xFD7zXZ", "compressed with xz; unpack it, or use gzip"),
    (b"\x28\xB5\x2F\xFD", "compressed with zstd; unpack it, or use gzip"),
    (b"7z\xBC\xAF", "a 7-Zip archive; unpack it first"),
    (b"Rar!\x1A", "a RAR archive; unpack it first"),
    (b"#MCell", "in the MCell format, which is not read; save it as RLE"),
    (b"MATLAB 5", "a MATLAB file, which is not read; save the matrix as CSV"),
    (b"%%MatrixMarket", "in the Matrix Market format, which is not read; save the matrix as CSV"),
    (b"\x89HDF", "an HDF5 file, which is not read; save the matrix as .npy"),
    (b"II*\0", "a TIFF picture; of the picture formats, only PBM and PGM can be read"),
    (b"<?xml", "in XML, which is not read; save the board as plain text"),
    (b"%PDF", "a PDF document, which holds no readable board"),
    (b"\x89PNG", "a PNG picture; of the picture formats, only PBM and PGM can be read"),
    (b"GIF8", "a GIF picture; of the picture formats, only PBM and PGM can be read"),
    (b"\xFF\xD8\xFF", "a JPEG picture; of the picture formats, only PBM and PGM can be read"),
    (b"[M2]", "in Golly's macrocell format; save it as RLE"),
    (b"\xFF\xFE\0\0", "in UTF-32; save it as UTF-8"),
    (b"\0\0\xFE\xFF", "in UTF-32; save it as UTF-8"),
];

pub(crate) enum Kind {
    Matrix { dialect: Dialect, resembles_pairs: bool },
    BlankIsDead,
    Rle { has_header: bool },
    Cells,
    Life(life::Version),
    Netpbm,
    Npy,
}

type Input<'a> = Box<dyn Read + 'a>;

/// The format, and the whole input again, with text as UTF-8 and without a byte-order mark.
pub(crate) fn recognise(input: &mut dyn Read) -> Result<(Kind, impl BufRead), ReadError> {
    let mut input: Input<'_> = Box::new(input);
    let mut head = Vec::new();
    read_more(&mut input, &mut head)?;
    refuse_foreign(&head)?;
    if let Some(encoding) = wide_encoding(&head) {
        let whole = Cursor::new(std::mem::take(&mut head)).chain(input);
        input = Box::new(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(whole));
        read_more(&mut input, &mut head)?;
    }
    while head.starts_with(UTF_8_MARK) {
        head.drain(..UTF_8_MARK.len());
    }

    refuse_foreign(head.trim_ascii_start())?;
    let kind = if head.starts_with(npy::SIGNATURE) {
        Kind::Npy
    } else if netpbm::is_netpbm(&head) {
        Kind::Netpbm
    } else {
        while is_mostly_comments(&head)
            && head.len() < LONGEST_HEAD_BYTES
            && read_more(&mut input, &mut head)?
        {}
        text_kind(&String::from_utf8_lossy(&head))
    };
    Ok((kind, BufReader::with_capacity(BUFFER_BYTES, Cursor::new(head).chain(input))))
}

fn refuse_foreign(head: &[u8]) -> Result<(), ReadError> {
    let refuse = |what: &str| Err(ReadError::invalid(format!("the file is {what}")));
    if let Some((_, what)) = FOREIGN_SIGNATURES.iter().find(|(start, _)| head.starts_with(start)) {
        return refuse(what);
    }
    // Text may well start with `BM`, so the header's reserved zeros must be there too.
    if head.starts_with(b"BM") && head.get(6..10) == Some(&[0; 4]) {
        return refuse("a BMP picture; of the picture formats, only PBM and PGM can be read");
    }
    Ok(())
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
    if let Some(version) = lines.iter().find_map(|line| life::version_in_signature(line)) {
        Kind::Life(version)
    } else if lines.iter().any(|line| rle::is_header(line)) {
        Kind::Rle { has_header: true }
    } else if life::is_unsigned_105(&lines) {
        Kind::Life(life::Version::Life105)
    } else if rle::is_headerless(&lines) {
        Kind::Rle { has_header: false }
    } else if cells::is_plaintext(&lines) {
        Kind::Cells
    } else if matrix::has_blank_cells(head) {
        Kind::BlankIsDead
    } else {
        Kind::Matrix { dialect: Dialect::of(&lines), resembles_pairs: pairs::resembles(&lines) }
    }
}
