//! NumPy arrays, Netpbm pictures and gzip.

use std::io;

use lifebench_engine::Boundary;
use lifebench_formats::read;

use crate::support::*;

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    io::Write::write_all(&mut packer, bytes).unwrap();
    packer.finish().unwrap()
}

#[test]
fn numpy_arrays() {
    let array = |kind: &str, by_columns: &str, shape: &str, data: &[u8]| {
        let header =
            format!("{{'descr': '{kind}', 'fortran_order': {by_columns}, 'shape': ({shape}), }}\n");
        [b"\x93NUMPY\x01\x00", &[header.len() as u8, 0][..], header.as_bytes(), data].concat()
    };
    reads(array("|b1", "False", "2, 3", &[1, 1, 0, 0, 0, 1]), BOARD);
    reads(array("|u1", "True", "2, 3", &[1, 0, 1, 0, 0, 1]), BOARD);
    reads(
        array(">f4", "False", "1, 2", [0f32.to_be_bytes(), 1f32.to_be_bytes()].as_flattened()),
        "01",
    );
    refuses(array("|u1", "False", "1, 2", &[0, 255]), "element [0, 1]");
    refuses(array("|u1", "False", "6,", &[0; 6]), "shape (6,)");
    refuses(array("|u1", "False", "60000, 60000", &[0]), "cut short");
}

#[test]
fn a_numpy_header_is_refused_by_its_size() {
    refuses(gzipped(b"\x93NUMPY\x02\x00\xFF\xFF\xFF\xFF{"), "4294967295 bytes, past the limit");
}

#[test]
fn bitmaps() {
    reads("P1 3 2 110 # c\n001", BOARD);
    reads(b"P4 3 2\n\xDF\x3F\n", BOARD);
    refuses("P1\n3 2\n110 00", "5 pixels, not 6");
    refuses("P1\n3 2\n110 0011", "more than the 6");
    refuses(b"P4\r\n3 2\r\n\xC0\x20", "has more");
    refuses("P4\n60000 60000\nx", "the file has 1");
    refuses("P6\n3 2\n255\n", "colour");
}

#[test]
fn greymaps_gzip_and_negative_zero() {
    reads("P2 3 2 # c\n255\n255 255 0\n0 0 255\n", BOARD);
    reads(b"P5 3 2 65535\n\xFF\xFF\xFF\xFF\0\0\0\0\0\0\xFF\xFF", BOARD);
    refuses("P2 3 1 9\n0 4 9", "more than two levels");
    refuses(b"P5 60000 60000 255\n\0", "ends before row 1, column 2");
    let packed = gzipped(b"2 3\n110\n001\n");
    reads(&packed, BOARD);
    refuses(&packed[..packed.len() - 3], "gzip");
    let header =
        b"\x93NUMPY\x01\x00\x38\x00{'descr': '<f4', 'fortran_order': False, 'shape': (1,2)}";
    reads([&header[..], &(-0f32).to_le_bytes(), &1f32.to_le_bytes()].concat(), "01");
}

#[test]
fn a_flipped_bit_in_gzip_is_called_damage_in_every_format() {
    use lifebench_formats::Format;

    /// Nothing checks the time and the system in gzip's own header.
    const HEADER_BYTES: usize = 10;

    // Larger than the head that is read to recognise a format.
    let board = lifebench_engine::Board::random("400".parse().unwrap(), 0.3, 1).unwrap();
    for format in [Format::Npy, Format::Rle, Format::Pbm, Format::Pgm, Format::Matrix] {
        let mut plain = Vec::new();
        lifebench_formats::write(&mut plain, &board, Boundary::Dead, format).unwrap();
        let packed = gzipped(&plain);
        for place in (HEADER_BYTES..packed.len()).step_by(packed.len() / 40) {
            let mut damaged = packed.clone();
            damaged[place] ^= 1 << (place % 8);
            match read(&damaged[..], None) {
                // Some changes only spell the same bytes in another way.
                Ok(loaded) => assert!(loaded.board == board, "{format:?} at {place}"),
                Err(error) => assert!(error.to_string().contains("gzip"), "{format:?}: {error}"),
            }
        }
    }
}
