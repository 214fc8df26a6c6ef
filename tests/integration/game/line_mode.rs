//! Line mode with invalid input. The golden test checks the transcripts in `fixtures/game/`.

use super::run_game;
use crate::common::generate::Random;
use crate::common::process::{expect_error, expect_success};

#[test]
fn rejects_line_over_4096_bytes() {
    let run_with_line_length =
        |length| run_game("--size 3 --mines 1", format!("?\r\n{:length$}\nq", "?").as_bytes());
    assert_eq!(expect_success(run_with_line_length(4096)).matches("To win").count(), 2);
    let expected = "minesweeper-play: <stdin>:2: the line is over 4096 bytes long";
    assert_eq!(expect_error(run_with_line_length(4097), 1), expected);
}

#[test]
fn survives_invalid_bytes_and_prints_no_escape_sequence() {
    let invalid_tokens: [&[u8]; 8] =
        [b"open", b"-", b"99999999999999999999", b",", b"\r", b"\xff", b"\0", b"\x1b[2J"];
    let (mut random, mut board_count, mut loss_count) = (Random::new(1), 0, 0);
    for seed in 0..100 {
        let mut script = Vec::new();
        for _ in 0..300 {
            let verb = random
                .choose_item(&["open", "mark", "m", "flag", "unmark", "unmark", "chord", "chord"]);
            let mut line =
                format!("{verb} {} {}\n", random.next_in_range(0..=9), random.next_in_range(0..=9))
                    .into_bytes();
            if random.next_in_range(1..=5) == 1 {
                let offset = random.next_in_range(0..=line.len());
                line.splice(offset..offset, random.choose_item(&invalid_tokens).iter().copied());
            }
            script.extend(line);
        }
        let arguments =
            format!("--size 8 --mines {} --seed {seed}", random.choose_item(&[1, 3, 10, 20, 64]));
        let output = expect_success(run_game(&arguments, &script));
        assert!(!output.contains('\x1b'), "seed {seed}");
        board_count += output.matches("Mines unmarked").count();
        loss_count += output.matches("You lost").count();
    }
    assert!(
        board_count > 1000 && loss_count > 20,
        "only {board_count} boards and {loss_count} losses"
    );
}
