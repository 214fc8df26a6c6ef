//! `GOLDEN_COMMAND`, and the limits on a program.

use super::{INPUT, OUTPUT, create_root, run_harness};
use crate::common::golden::runner::{Program, Runner};
use std::time::Duration;

#[test]
fn requires_matching_stdout_and_status_0() {
    let root = create_root("command", &[("a.in", INPUT), ("a.out", OUTPUT)]);
    for (command, expected_report) in [
        ("cat fixtures/a.out", None),
        ("printf 'Field #1:\\n'; sed -n '2s/[.]/1/p'", None),
        ("cat fixtures/a.out; yes | head -c 5000000 >&2", None),
        ("sleep 600 & cat fixtures/a.out", None),
        ("cat fixtures/a.out; exit 1", Some("expected exit status 0, found 1\n")),
        ("cat fixtures/a.out; echo; echo debug >&2", Some("(field 1)\nstderr: debug\n")),
        ("sed 2s/1/0/ fixtures/a.out", Some("in row 1 of field 1")),
        ("true", Some("in the heading of field 1")),
        ("yes", Some("exceeded the stdout limit")),
        ("yes >&2", Some("exceeded the stderr limit")),
        ("trap '' PIPE; while :; do printf %9999s; done", Some("exceeded the stdout limit")),
    ] {
        match (run_harness(&root, "unused", &[("GOLDEN_COMMAND", command)]).0, expected_report) {
            (Err(report), Some(expected)) => {
                assert!(report.contains(expected), "{command}: {report}")
            }
            (result, expected) => {
                assert!(result.is_ok() && expected.is_none(), "{command}: {result:?}")
            }
        }
    }
}

#[test]
fn names_command_that_cannot_start_once() {
    let root = create_root("start", &[("a.in", ""), ("a.out", ""), ("b.in", ""), ("b.out", "")]);
    for command in ["./missing --fast", "fixtures/a.in"] {
        let report = run_harness(&root, "unused", &[("GOLDEN_COMMAND", command)]).0.unwrap_err();
        let expected = format!("cannot start GOLDEN_COMMAND `{command}`");
        assert_eq!(report.matches(&expected).count(), 1, "{report}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn kills_command_and_its_child_on_timeout() {
    use {crate::common::process::wait_until, std::fs};
    // The input exceeds a pipe's capacity, and the child keeps all three pipes open.
    let root = create_root("timeout", &[("a.in", &" ".repeat(200_000)), ("a.out", "")]);
    let command = "echo debug >&2; sh -c 'echo $$ > pid; exec sleep 600'; true";
    let mut runner = Runner::new(&root, Program::Solution(command.into()));
    runner.timeout = Duration::from_secs(2);
    let report = runner.check_case("fixtures/a.in".as_ref()).unwrap_err();
    assert_eq!(report, "exceeded the timeout (2s); process killed\nstderr: debug\n");
    let pid = fs::read_to_string(root.join("pid")).unwrap();
    // A zombie has an empty command line.
    let has_exited =
        || fs::read(format!("/proc/{}/cmdline", pid.trim())).unwrap_or_default().is_empty();
    assert!(wait_until(Duration::from_secs(10), has_exited), "process {pid} is running");
}

#[test]
fn reduces_timeout_after_first_hang() {
    let root = create_root("hang", &[("a.in", "exec sleep 600 >&- 2>&-"), ("a.out", "")]);
    let mut runner = Runner::new(&root, Program::Filter("sh".into()));
    runner.timeout = Duration::from_secs(1);
    for timeout in ["1s", "750ms"] {
        let expected = format!("exceeded the timeout ({timeout}); process killed\n");
        assert_eq!(runner.check_case("fixtures/a.in".as_ref()), Err(expected));
    }
}
