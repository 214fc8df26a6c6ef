//! Options, field files and replays.

use super::run_game;
use crate::common::generate::{Layout, format_field};
use crate::common::paths::{FILTER, GAME, get_project_path, get_temp_path};
use crate::common::process::{expect_error, expect_success, run_command};
use std::{fs, process::Command};

#[test]
fn prints_help_and_version() {
    for option in ["-h", "--help"] {
        assert!(expect_success(run_game(option, b"")).starts_with("Usage: minesweeper-play "));
    }
    for option in ["-V", "--version"] {
        let expected = format!("minesweeper-play {}\n", env!("CARGO_PKG_VERSION"));
        assert_eq!(expect_success(run_game(option, b"")), expected);
    }
}

#[test]
fn exits_2_on_usage_error() {
    let size_message = "--size takes N or WxH, 3 to 100 a side, not";
    for (arguments, message) in [
        ("--easy", "unknown option \"--easy\""),
        ("--seed", "\"--seed\" needs a value"),
        ("--seed -1", "--seed takes 0 to 18446744073709551615, not \"-1\""),
        ("--easy=1", "unknown option \"--easy=1\""),
        ("--mines 9", "--mines needs --size"),
        ("--size=", &format!("{size_message} \"\"")),
        ("--size 2 --mines 1", &format!("{size_message} \"2\"")),
        ("--size 9x101 --mines 1", &format!("{size_message} \"9x101\"")),
        ("--size 9x --mines 1", &format!("{size_message} \"9x\"")),
        ("--size 3x4 --mines 0", "--mines takes 1 to 12 on this board, not \"0\""),
        ("--size 3X4 --mines 13", "--mines takes 1 to 12 on this board, not \"13\""),
        ("--field a.in --seed 1", "--field cannot be combined with other options"),
        ("--field a.in --size 9 --mines 9", "--field cannot be combined with other options"),
    ] {
        let expected = format!("minesweeper-play: {message}; try 'minesweeper-play --help'");
        assert_eq!(expect_error(run_game(arguments, b""), 2), expected);
    }
}

#[test]
fn reports_filter_error_for_invalid_file() {
    for path in ["fixtures/invalid/01-short-row.in", "fixtures/invalid/13-utf-16.in", "missing"] {
        let filter_output =
            run_command(Command::new(FILTER).arg(path).current_dir(get_project_path("")), b"");
        let expected =
            expect_error(filter_output, 1).replacen("minesweeper", "minesweeper-play", 1);
        assert_eq!(expect_error(run_game(&format!("--field={path}"), b""), 1), expected);
    }
}

#[test]
fn requires_first_field_of_up_to_100_by_100() {
    let load_fixture = |name: &str| run_game(&format!("--field fixtures/{name}.in"), b"");
    assert!(expect_success(load_fixture("07-largest-judge-field")).contains("\n100   #   #"));
    assert_eq!(
        expect_error(load_fixture("08-terminator-only"), 1),
        "minesweeper-play: there is no field in \"fixtures/08-terminator-only.in\""
    );
    assert_eq!(
        expect_error(load_fixture("extended/02-longest-sides"), 1),
        "minesweeper-play: field 1 in \"fixtures/extended/02-longest-sides.in\" has the size '1 1000', \
         but the game takes up to 100 a side"
    );
}

#[test]
fn reports_actual_size_of_largest_field() {
    let path = get_temp_path("largest-field.in");
    fs::write(&path, format_field(1000, 1000, Layout::STANDARD, || false)).unwrap();
    let message = expect_error(run_command(Command::new(GAME).arg("--field").arg(&path), b""), 1);
    assert!(message.contains("has the size '1000 1000'"), "{message}");
}

#[test]
fn randomizes_game_and_prints_replay_line() {
    let play_script =
        |arguments: &str| expect_success(run_game(arguments, b"open 4 4\nopen 1 1\nopen 12 9\n"));
    let original = play_script("--size 12x9 --mines 40");
    assert_ne!(play_script("--size 12x9 --mines 40"), original);
    let replay = original.lines().last().unwrap().strip_prefix("minesweeper-play").unwrap();
    assert_eq!(play_script(replay), original);
}

/// Users store replay lines. These boards are those of the first release, and must never change.
#[test]
fn reproduces_pinned_replay_boards() {
    for (arguments, first_open, mines) in [
        ("--size 5x4 --mines 6 --seed 0", "open 3 2", "*...* *.... *.... ...**"),
        ("--size 9x3 --mines 22 --seed 1", "open 5 2", "***.****. ****..*** ****.****"),
        (
            "--size 30x16 --mines 99 --seed 18446744073709551615",
            "open 30 1",
            "\
            .......*........*........***.. .....*.......***.*.....*...... \
            ..*....*...*..*......*...*.*.. .....*.....*.............**... \
            ...*..**..*.........*...*.*.*. **...*.......*..........**.*.. \
            .*.*.........*.*..*..*......*. .........*....*.*...*......... \
            *....*..........*......*....*. *...........*....**.*..*..*..* \
            *.*..*...*....*.*.*...*...*... ...............*...*..*.*.*... \
            .**..........*................ .**......*......*.*......*.... \
            ...*...*....*..*...*.*......*. ..**.........*....*.....*.**.*",
        ),
    ] {
        // Opening every cell loses, and a loss shows the mines.
        let opens = (1..=16).flat_map(|y| (1..=30).map(move |x| format!("\nopen {x} {y}")));
        let script = first_open.to_string() + &opens.collect::<String>();
        let output = expect_success(run_game(arguments, script.as_bytes()));
        let rows = output.lines().filter(|line| line.contains('*'));
        let extract_symbols = |row: &str| row.split_whitespace().skip(1).collect::<String>();
        let rows = rows.map(|row| extract_symbols(row).replace(|symbol| symbol != '*', "."));
        assert!(rows.eq(mines.split(' ').filter(|row| row.contains('*'))), "{output}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn validates_long_file_within_8_mib() {
    use crate::common::memory::read_peak_kib;
    use crate::common::pipes::{spawn_piped, supervise_child};
    use crate::common::process::{Limits, decode_text, read_up_to};
    use std::io::Read;
    let path = get_temp_path("long-field-file.in");
    let fields =
        "1 2\n*.\n".to_string() + &format_field(1000, 1000, Layout::STANDARD, || true).repeat(20);
    fs::write(&path, &fields).unwrap();
    let mut child = spawn_piped(Command::new(GAME).arg("--field").arg(&path));
    let (pid, stdin, mut stdout) = (child.id(), child.stdin.take(), child.stdout.take().unwrap());
    let (result, (peak_kib, actual)) = supervise_child(child, Limits::DEFAULT, move || {
        let peak_kib = stdout.read_exact(&mut [0]).ok().and_then(|()| read_peak_kib(pid));
        drop(stdin);
        (peak_kib, decode_text(&read_up_to(stdout, 1000)))
    });
    expect_success(result.unwrap());
    assert!(
        actual.contains("\n1 # #\n") && peak_kib.unwrap() <= 8192,
        "{peak_kib:?} KiB for:\n{actual}"
    );

    fs::write(&path, fields + "x").unwrap();
    let message = expect_error(run_command(Command::new(GAME).arg("--field").arg(&path), b""), 1);
    assert!(message.contains(".in:20023: expected a size line"), "{message}");
}
