//! A solution's session, files and descendants, as Linux's `/proc` shows them.
#![cfg(target_os = "linux")]

use super::{create_case, grade_solution, run_harness};
use crate::common::pipes::spawn_piped;
use crate::common::process::{MEGABYTE, TIMEOUT, expect_success, run_command, wait_until};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::{env, fs, process::Command, thread};

/// Waits until the solution has written a line of process IDs to the file `pids`.
fn wait_for_pids(root: &Path) -> String {
    let read_pids = || fs::read_to_string(root.join("pids")).unwrap_or_default();
    assert!(wait_until(TIMEOUT, || read_pids().ends_with('\n')), "the solution did not start");
    read_pids()
}

fn assert_processes_exit(pids: &str) {
    for pid in pids.split_whitespace() {
        let read_status = || fs::read_to_string(format!("/proc/{pid}/status"));
        let has_exited = || read_status().ok().is_none_or(|status| status.contains("(zombie)"));
        assert!(wait_until(TIMEOUT, has_exited), "process {pid} is running");
    }
}

#[test]
fn kills_descendant_after_normal_exit() {
    let root = create_case("normal-exit", "");
    let command = "sleep 600 & echo $! > pids";
    assert_eq!(grade_solution(&root, command), Ok("1 of 1 cases passed".into()));
    assert_processes_exit(&wait_for_pids(&root));
}

#[test]
#[ignore = "needs GNU timeout and pkill"]
fn kills_other_process_group_on_timeout() {
    let root = create_case("timeout", "");
    // `timeout` moves itself and its child to a new process group.
    let command = "echo debug >&2; timeout 600 sh -c 'echo $PPID $$ > pids; exec sleep 600'; true";
    let variables = [("GOLDEN_COMMAND", command), ("GOLDEN_TIMEOUT", "2")];
    let report = run_harness(&root, "unused", &variables).0.unwrap_err();
    assert!(report.contains("exceeded the timeout (2s); process killed\n"), "{report}");
    assert!(report.contains("\nstderr: debug\n"), "{report}");
    assert_processes_exit(&wait_for_pids(&root));
}

/// This test runs again in a child process, whose group it then signals, as Ctrl-C does.
#[test]
fn kills_solution_when_harness_is_interrupted() {
    const ROOT_VARIABLE: &str = "INTERRUPTED_HARNESS_ROOT";
    if let Some(root) = env::var_os(ROOT_VARIABLE) {
        let result = grade_solution(root.as_ref(), "echo $$ > pids; exec sleep 600");
        panic!("the harness was not interrupted: {result:?}");
    }
    let root = create_case("interrupt", "");
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(["--exact", thread::current().name().unwrap()]).env(ROOT_VARIABLE, &root);
    let mut harness = spawn_piped(command.process_group(0));
    let pids = wait_for_pids(&root);
    // A shell's background job ignores SIGINT, so this sends SIGTERM.
    let script = format!("kill -TERM -{}", harness.id());
    expect_success(run_command(Command::new("sh").args(["-c", &script]), b""));
    harness.wait().unwrap();
    assert_processes_exit(&pids);
}

/// A new session has no controlling terminal, whether or not this test has one.
#[test]
fn detaches_solution_from_terminal() {
    let command = "[ $(cut -d ' ' -f 6 /proc/$$/stat) = $$ ] && cat /dev/tty";
    let report = grade_solution(&create_case("tty", ""), command).unwrap_err();
    assert!(report.contains("found 1\n") && report.contains("cat: /dev/tty"), "{report}");
}

/// The harness does not poll this file, so only the kernel can bound it.
#[test]
fn bounds_file_size_without_harness() {
    let root = create_case("file-size", "");
    let command = "trap '' XFSZ; head -c 200000000 /dev/zero > large";
    assert!(grade_solution(&root, command).is_err());
    let length = fs::metadata(root.join("large")).unwrap().len();
    fs::remove_file(root.join("large")).unwrap();
    assert_eq!(length, 120 * MEGABYTE as u64);
}

#[test]
fn creates_private_streams_in_temp_directory() {
    let root = create_case("streams", "");
    let command = "for fd in /proc/$$/fd/[012]; do
        test $(stat -L -c %a $fd) = 600 && readlink $fd | cat >> paths; done";
    grade_solution(&root, command).unwrap();
    let paths = fs::read_to_string(root.join("paths")).unwrap();
    let directories = Vec::from_iter(paths.lines().filter_map(|path| Path::new(path).parent()));
    assert_eq!(directories, [&env::temp_dir().canonicalize().unwrap(); 3]);
}
