//! Time limits, `GOLDEN_TIMEOUT`, and the processes that a solution starts.

use super::{create_root, run_harness, run_harness_with_game};
use crate::common::golden::runner::{Program, Runner, Timeout};
use crate::common::process::{MEGABYTE, wait_until};
use std::{fs, time::Duration};

const HANGING_SCRIPT: &str = "exec sleep 600\n";

#[test]
fn reduces_timeout_after_first_hang() {
    let root = create_root("hang", &[("a.in", HANGING_SCRIPT), ("a.out", "")]);
    let mut runner = Runner::new(&root, Program::Filter("sh".into()));
    runner.timeout = Timeout::Adaptive(Duration::from_secs(1));
    for timeout in ["1s", "750ms"] {
        let expected = format!("exceeded the timeout ({timeout}); process killed\n");
        assert_eq!(runner.check_case("fixtures/a.in".as_ref()), Err(expected));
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
    let root = create_root("invalid-timeout", &[("a.in", ""), ("a.out", "")]);
    let run_with_timeout = |value: &str| run_harness(&root, "true", &[("GOLDEN_TIMEOUT", value)]).0;
    for value in ["0", "-1", "3s", "1,5", "NaN", "inf", "1e30", " "] {
        let report = run_with_timeout(value).unwrap_err();
        assert!(report.starts_with("GOLDEN_TIMEOUT must be a positive number"), "{report}");
    }
    for value in ["", "60", "60 ", "1e19"] {
        assert_eq!(run_with_timeout(value), Ok("1 of 1 cases passed".into()));
    }
}

#[test]
#[ignore = "needs Linux, GNU timeout and pkill"]
fn kills_every_descendant_on_timeout() {
    let root = create_root("timeout", &[("a.in", ""), ("a.out", "")]);
    // `timeout` moves itself and its child to a new process group.
    let command = "echo debug >&2; timeout 600 sh -c 'echo $PPID $$ > pids; exec sleep 600'; true";
    let variables = [("GOLDEN_COMMAND", command), ("GOLDEN_TIMEOUT", "2")];
    let report = run_harness(&root, "unused", &variables).0.unwrap_err();
    let expected = "exceeded the timeout (2s); process killed\nstderr: debug\n";
    assert!(report.contains(expected), "{report}");
    for pid in fs::read_to_string(root.join("pids")).unwrap().split_whitespace() {
        // A zombie has an empty command line.
        let has_exited = || fs::read(format!("/proc/{pid}/cmdline")).unwrap_or_default().is_empty();
        assert!(wait_until(Duration::from_secs(10), has_exited), "process {pid} is running");
    }
}

/// A new session has no controlling terminal, whether or not this test has one.
#[test]
#[cfg(target_os = "linux")]
fn detaches_solution_from_terminal() {
    let root = create_root("tty", &[("a.in", ""), ("a.out", "")]);
    let command = "[ $(cut -d ' ' -f 6 /proc/$$/stat) = $$ ] && cat /dev/tty";
    let report = super::grade_solution(&root, command).unwrap_err();
    assert!(report.contains("crashed") && report.contains("cat: /dev/tty"), "{report}");
}
