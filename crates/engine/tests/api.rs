//! Limits, errors and instrumentation.

use std::{ops::ControlFlow, time::Duration};

use lifebench_engine::{Board, Engine, Error, Kernel, Rule, Size, Synchronisation};

fn soup() -> Board {
    Board::random(Size::new(200, 200).unwrap(), 0.2, 1).unwrap()
}

#[test]
fn limits_are_refused_by_name() {
    assert!(Size::new(1 << 16, 1 << 16).is_ok());
    for text in ["65537x65536", "99999999999999999999999"] {
        assert!(text.parse::<Size>().unwrap_err().to_string().contains("limit of 2^32"));
    }
    assert!(matches!("0x5".parse::<Size>(), Err(Error::EmptyBoard)));
    assert!(matches!("5x".parse::<Size>(), Err(Error::Parse { .. })));
    for threads in [0, 1025] {
        assert!(matches!(
            Engine::new().threads(threads).evolve(&mut soup(), 1),
            Err(Error::ThreadCount(_))
        ));
    }
}

#[test]
fn density_runs_from_none_to_all() {
    let population = |density: f64| {
        Board::random(Size::new(9, 9).unwrap(), density, 1).map(|board| board.population())
    };
    assert_eq!((population(0.0).unwrap(), population(1.0).unwrap()), (0, 81));
    for density in [-0.1, 1.1, f64::NAN] {
        assert!(matches!(population(density), Err(Error::Density(_))));
    }
}

#[test]
fn a_kernel_of_another_cpu_is_an_error() {
    let foreign = if cfg!(target_arch = "x86_64") { Kernel::Neon } else { Kernel::Avx2 };
    assert!(matches!(
        Engine::new().kernel(foreign).evolve(&mut soup(), 0),
        Err(Error::UnsupportedKernel(_))
    ));
    assert_eq!(foreign.measure_logic_limit(), None);
}

#[test]
fn a_stopped_run_leaves_the_board_as_it_was() {
    for (threads, &way) in Synchronisation::ALL.iter().flat_map(|way| [(1, way), (4, way)]) {
        let mut board = soup();
        let stop_later =
            |done: u64| if done > 100 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        let outcome = Engine::new().threads(threads).synchronisation(way).evolve_observed(
            &mut board,
            u64::MAX,
            stop_later,
        );
        assert!(matches!(outcome, Err(Error::Stopped)));
        assert_eq!(board, soup());
    }
}

#[test]
fn a_profile_gives_the_same_board_and_one_thread_never_waits() {
    let (mut plain, mut profiled) = (soup(), soup());
    Engine::new().evolve(&mut plain, 500).unwrap();
    let alone = Engine::new().profile(&mut profiled, 500, |_| ControlFlow::Continue(())).unwrap();
    assert_eq!(plain, profiled);
    assert_eq!((alone.waiting, alone.ghost_rows), (Duration::ZERO, Duration::ZERO));
    let together = Engine::new()
        .threads(2)
        .profile(&mut profiled, 500, |_| ControlFlow::Continue(()))
        .unwrap();
    assert!(!alone.computing.is_zero() && !together.ghost_rows.is_zero());
}

#[test]
fn vector_kernels_have_a_logic_limit() {
    for kernel in Kernel::available() {
        let shape =
            kernel.measure_logic_limit().map(|limit| (limit.cells_per_vector, limit.exact_gates));
        let expected = match kernel {
            Kernel::Avx512 => Some((512, 8.0)),
            Kernel::Avx2 => Some((256, 16.5)),
            Kernel::Neon => Some((128, 11.5)),
            _ => None,
        };
        assert_eq!(shape, expected);
    }
}

#[test]
fn packed_rows_ignore_padding_and_check_their_length() {
    let size = Size::new(1, 3).unwrap();
    assert_eq!(Board::from_packed_rows(size, vec![0xFD]).unwrap().packed_row(0), [0b101]);
    assert!(matches!(Board::from_packed_rows(size, vec![]), Err(Error::PackedLength { .. })));
}

/// `cargo xtask emulate` names the kernel that each emulated CPU must choose.
#[test]
fn the_default_kernel_is_the_first_available() {
    assert_eq!(Kernel::best(), Kernel::available()[0]);
    if let Ok(expected) = std::env::var("LIFEBENCH_EXPECTED_KERNEL") {
        assert_eq!(Kernel::best().to_string(), expected);
    }
}

#[test]
fn rules_parse_in_every_common_spelling() {
    for text in ["B36/S23", "b63s32", "S23/B36", "23/36", "HighLife"] {
        assert_eq!(text.parse::<Rule>().unwrap().to_string(), "B36/S23");
    }
    assert_eq!("B2/S".parse::<Rule>().unwrap(), "/2".parse().unwrap());
    for text in ["", "B9/S23", "/2/3", "B3/S23/3", "B2a/S12", "B3/S23H", "3"] {
        assert!(matches!(text.parse::<Rule>(), Err(Error::Parse { .. })), "{text}");
    }
}
