//! Time limits and `GOLDEN_TIMEOUT`.

use super::{create_case, create_root, run_harness, run_harness_with_game};
use crate::common::golden::runner::{Program, Runner, Timeout};
use crate::common::process::MEGABYTE;
use std::time::Duration;

const HANGING_SCRIPT: &str = "exec sleep 600\n";

#[test]
fn reduces_timeout_after_first_hang() {
    let root = create_root(
        "hang",
        &[("a.in", ""), ("a.out", ""), ("b.in", HANGING_SCRIPT), ("b.out", "")],
    );
    for (program, case, initial_ms, timeouts) in [
        (Program::Filter("sh".into()), "fixtures/b.in", 1000, ["1s", "750ms"]),
        (Program::Solution(HANGING_SCRIPT.into()), "fixtures/a.in", 3100, ["3.1s", "3s"]),
    ] {
        let mut runner = Runner::new(&root, program);
        runner.timeout = Timeout::Adaptive(Duration::from_millis(initial_ms));
        for timeout in timeouts {
            let expected = format!(
                "exceeded the timeout ({timeout}); process killed\nstdout is complete and correct\n"
            );
            assert_eq!(runner.check_case(case.as_ref()), Err(expected));
        }
    }
}

/// Without the variable, `b.in` would get less time for the earlier hang, and more for its length.
#[test]
fn applies_exact_timeout_to_every_case() {
    let long_script = HANGING_SCRIPT.to_string() + &"\n".repeat(MEGABYTE);
    let transcript = "$ minesweeper-play fixtures/a.in\n";
    let inputs = [("a.in", HANGING_SCRIPT), ("b.in", &long_script), ("game/c.txt", transcript)];
    let root = create_root("exact", &[&inputs[..], &[("a.out", ""), ("b.out", "")]].concat());
    for (pattern, case_count) in [(".in", 2), (".txt", 1)] {
        let variables = [("GOLDEN_TIMEOUT", "0.8"), ("GOLDEN_CASE", pattern)];
        let log = run_harness_with_game(&root, "sh", "sh", &variables).1;
        assert_eq!(log.matches("exceeded the timeout (800ms)").count(), case_count, "{log}");
    }
}

#[test]
fn rejects_invalid_timeout() {
    let root = create_case("invalid-timeout", "");
    let run_with_timeout = |value: &str| run_harness(&root, "true", &[("GOLDEN_TIMEOUT", value)]).0;
    for value in ["0", "-1", "3s", "1,5", "NaN", "inf", "1e30", " "] {
        let report = run_with_timeout(value).unwrap_err();
        assert!(report.starts_with("GOLDEN_TIMEOUT must be a positive number"), "{report}");
    }
    for value in ["", "60", "60 ", "1e19"] {
        assert_eq!(run_with_timeout(value), Ok("1 of 1 cases passed".into()));
    }
}
