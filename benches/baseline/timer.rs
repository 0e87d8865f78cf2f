//! Times the engine on request. This file is built against today's engine and against the
//! baseline's, so it may use only what both have.

use std::{io, time::Instant};

use lifebench_engine::{Board, Engine};

/// Answers each line of `KERNEL SIZE GENERATIONS THREADS` with the seconds of one run.
pub fn main() {
    let mut start: Option<Board> = None;
    for request in io::stdin().lines() {
        let request = request.unwrap();
        let [kernel, size, generations, threads] = request.split(' ').collect::<Vec<&str>>()[..]
        else {
            panic!("not a request: {request}");
        };
        let size = size.parse().unwrap();
        start.take_if(|board| board.size() != size);
        let mut board = start.get_or_insert_with(|| Board::random(size, 0.2, 1).unwrap()).clone();
        let engine =
            Engine::new().kernel(kernel.parse().unwrap()).threads(threads.parse().unwrap());
        let started = Instant::now();
        engine.evolve(&mut board, generations.parse().unwrap()).unwrap();
        println!("{}", started.elapsed().as_secs_f64());
    }
}
