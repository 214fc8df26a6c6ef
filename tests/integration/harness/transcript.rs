//! The game's transcripts.

use super::{create_root, run_harness, run_harness_with_game};

/// The game is `sh`, which runs `script`. A correct script prints `one` and `two`.
fn check_script(script: &str) -> Result<String, String> {
    let transcript = "$ minesweeper-play fixtures/script\n> a\none\n> b\n> c\ntwo\n";
    let root = create_root("faulty-game", &[("game/a.txt", transcript), ("script", script)]);
    run_harness_with_game(&root, "unused", "sh", &[]).0
}

#[test]
fn reports_status_stderr_file_line_and_input_form() {
    assert_eq!(check_script("echo one; echo two"), Ok("1 of 1 cases passed".into()));
    let failure = "input as written: expected success and an empty stderr, found exit status:";
    let difference = "the transcript differs at line";
    for (second_command, expected) in [
        ("echo two; exit 3", format!("{failure} 3\n")),
        ("echo two; echo debug >&2", format!("{failure} 0\nstderr: debug\n")),
        ("echo tw0", format!("input as written: {difference} 6, column 3: expected \"two\\n\"")),
        ("echo two; echo three", format!("input as written: {difference} 7, column 1")),
        (
            "[ $(wc -l) = 2 ] || echo two",
            format!("input without its final newline: {difference} 6"),
        ),
        ("grep -q A || echo two", format!("CRLF and a byte order mark: {difference} 6")),
        ("[ $(wc -l) = 0 ] || echo two", format!("input with CR line ends: {difference} 6")),
    ] {
        let report = check_script(&format!("echo one; {second_command}")).unwrap_err();
        assert!(report.contains(&expected), "{second_command}: {report}");
    }
}

/// The game responds to an empty line at a prompt, so no input form may add or drop one.
#[test]
fn passes_recorded_transcript_with_empty_or_no_input_line() {
    for input_lines in ["", ">\n", "> \n", "> 5\n>\n", "> 5\n>\n>\n", ">\n> 5\n"] {
        let transcript = format!("$ minesweeper-play\n{input_lines}");
        let root = create_root("empty-line", &[("game/a.txt", &transcript)]);
        let result = run_harness(&root, "unused", &[("GOLDEN_UPDATE", "1")]).0;
        assert_eq!(result, Ok("1 of 1 cases passed".into()), "{input_lines:?}");
    }
}
