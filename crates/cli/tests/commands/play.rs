//! The console game, piped.

use crate::support::Sandbox;

#[test]
fn it_draws_asks_steps_on_1_and_stops_on_0() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", "3\n010\n010\n010\n");
    let game = sandbox.run_with_input("play in.txt", "1\r\nyes\n0\n1\n").exits(0).says("Type 1");
    let expected = "Generation 0, population 3\n-*-\n-*-\n-*-\nContinue (1/0): \n\
                    Generation 1, population 3\n---\n***\n---\nContinue (1/0): \nContinue (1/0): \n";
    assert_eq!(game.stdout, expected);
}

#[test]
fn the_default_is_a_fresh_20_by_40_board_that_its_seed_repeats() {
    let sandbox = Sandbox::new();
    let game = sandbox.run("play").exits(0);
    let rows: Vec<&str> = game.stdout.lines().filter(|line| line.starts_with(['*', '-'])).collect();
    assert_eq!(rows.iter().map(|row| row.len()).collect::<Vec<_>>(), [40; 20]);
    let seed = game.stderr.split_whitespace().skip_while(|&word| word != "--seed").nth(1).unwrap();
    assert_eq!(sandbox.run(&format!("play --seed {seed}")).stdout, game.stdout);
    assert_ne!(sandbox.run("play").stdout, game.stdout);
    sandbox.run("play --seed 1").prints("population 170\n");
}
