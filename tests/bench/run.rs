//! The benchmark: `cargo bench [-- SECTION... PEER...]`.
//!
//! A section is the name of a workload, `startup` or `scale`. The default is all sections. Any
//! other argument is the path of a solution to compare with.

#[path = "../common/mod.rs"]
mod common;
mod timing;

use common::compile::compile_project_file;
use common::workloads::{MIXED, TERMINATOR, WORKLOADS, Workload};
use common::{memory::measure_peak_kib, paths::get_project_path, process::MEGABYTE};
use std::path::{Path, PathBuf};
use std::{env, fs, io, process::ExitCode};
use timing::IoMode::{ArgumentToFile, FileToFile, FileToNull, PipeToPipe};
use timing::{BenchmarkInput, create_error};

const TABLE_HEADER: &str = "
                 -------- output discarded --------  ------ file to file ------  -- pipes ------
                 filter  times faster than  SSE2 vs    copy  time over the copy    copy  filter   peak
workload             ms     naive    peers    naive      ms     stdin  argument      ms   /copy    KiB";

struct Programs {
    filter: PathBuf,
    portable: PathBuf,
    naive: PathBuf,
    copy: PathBuf,
    empty: PathBuf,
    peers: Vec<PathBuf>,
}

fn main() -> ExitCode {
    let (flags, arguments): (Vec<_>, _) =
        env::args().skip(1).partition(|argument| argument.starts_with('-'));
    // `cargo test --all-targets` also runs this program, but without `--bench`.
    if flags.iter().any(|flag| flag == "--bench")
        && let Err(error) = run(arguments)
    {
        eprintln!("\nbenchmark: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn run(arguments: Vec<String>) -> io::Result<()> {
    let is_section = |name: &String| {
        name == "startup" || name == "scale" || WORKLOADS.iter().any(|item| item.name == name)
    };
    let (sections, peers): (Vec<_>, Vec<_>) = arguments.into_iter().partition(is_section);
    let is_selected = |name: &str| sections.is_empty() || sections.iter().any(|item| item == name);
    let programs = Programs::new(&peers)?;
    let mut report = vec![TABLE_HEADER.to_string()];
    for workload in WORKLOADS.iter().filter(|workload| is_selected(workload.name)) {
        report.push(measure_workload(workload, &programs)?);
    }
    if is_selected("startup") {
        report.push(measure_startup(&programs)?);
    }
    if is_selected("scale") {
        report.push(measure_scaling(&programs)?);
    }
    eprintln!();
    println!("{}", report.join("\n"));
    Ok(())
}

impl Programs {
    fn new(peer_paths: &[String]) -> io::Result<Self> {
        let resolve_path = |path: &String| {
            let message = format!("{path} is neither a workload nor a program");
            fs::canonicalize(path).map_err(|error| io::Error::new(error.kind(), message))
        };
        let peers = peer_paths.iter().map(resolve_path).collect::<io::Result<_>>()?;
        eprint!("building");
        let [portable, naive, copy, empty] = ["portable", "naive", "copy", "empty"].map(|name| {
            let source = format!("tests/bench/programs/{name}.rs");
            compile_project_file(name, "rustc -O --edition 2024", &source)
        });
        let filter = compile_project_file("filter", "rustc -O", "src/main.rs");
        Ok(Programs { filter, portable, naive, copy, empty, peers })
    }
}

/// Returns one row of the table.
fn measure_workload(workload: &Workload, programs: &Programs) -> io::Result<String> {
    eprint!("\n{}", workload.name);
    let Programs { filter, portable, naive, copy, peers, .. } = programs;
    let input = BenchmarkInput::new(workload.generate_input(100 * MEGABYTE))?;
    let mut solvers: Vec<&Path> = vec![filter, portable, naive];
    solvers.extend(peers.iter().filter(|_| workload.is_peer_compatible).map(PathBuf::as_path));
    for solver in &solvers {
        input.check_output(solver, FileToFile, &input.expected)?;
    }
    input.check_output(filter, ArgumentToFile, &input.expected)?;
    input.check_output(filter, PipeToPipe, &input.expected)?;
    input.check_output(copy, FileToFile, &input.bytes)?;

    let null_runs: Vec<_> = solvers.iter().map(|&solver| (solver, FileToNull)).collect();
    let null_ms = input.measure_minimum_times(&null_runs, 5)?;
    let file_runs = [(&**copy, FileToFile), (filter, FileToFile), (filter, ArgumentToFile)];
    let file_ms = input.measure_minimum_times(&file_runs, 21)?;
    let pipe_ms = input.measure_minimum_times(&[(copy, PipeToPipe), (filter, PipeToPipe)], 11)?;

    let (filter_ms, portable_ms, naive_ms) = (null_ms[0], null_ms[1], null_ms[2]);
    Ok(format!(
        "{:<16}{filter_ms:>7.1}{:>10.1}{:>9}{:>9.1}{:>8.1}{:>10.2}{:>10.2}{:>8.1}{:>8.2}{:>7}",
        workload.name,
        naive_ms / filter_ms,
        format_speedup(filter_ms, &null_ms[3..]),
        naive_ms / portable_ms,
        file_ms[0],
        file_ms[1] / file_ms[0],
        file_ms[2] / file_ms[0],
        pipe_ms[0],
        pipe_ms[1] / pipe_ms[0],
        format_peak_kib(filter, &input)?,
    ))
}

/// The filter's speedup over the fastest peer.
fn format_speedup(filter_ms: f64, peers_ms: &[f64]) -> String {
    let fastest_ms = peers_ms.iter().copied().reduce(f64::min);
    fastest_ms.map_or("-".into(), |peer_ms| format!("{:.1}", peer_ms / filter_ms))
}

/// Measures inputs on which process startup dominates.
fn measure_startup(Programs { filter, empty, copy, peers, .. }: &Programs) -> io::Result<String> {
    eprint!("\nstartup");
    let sample = fs::read(get_project_path("fixtures/01-sample.in"))?;
    let mut report = String::new();
    for (name, bytes) in
        [("the sample", sample), ("mixed at 300 KB", MIXED.generate_input(300_000))]
    {
        let input = BenchmarkInput::new(bytes)?;
        let mut null_runs: Vec<(&Path, _)> = vec![(empty, FileToNull)];
        for solver in [filter].into_iter().chain(peers) {
            input.check_output(solver, FileToFile, &input.expected)?;
            null_runs.push((solver, FileToNull));
        }
        let null_ms = input.measure_minimum_times(&null_runs, 1001)?;
        let file_ms =
            input.measure_minimum_times(&[(copy, FileToFile), (filter, FileToFile)], 1001)?;
        report += &format!(
            "\n{name}: {:.2} ms, {:.2} times an empty Rust program, {:.2} times the copy, \
             {} times as fast as the peers",
            null_ms[1],
            null_ms[1] / null_ms[0],
            file_ms[1] / file_ms[0],
            format_speedup(null_ms[1], &null_ms[2..]),
        );
    }
    Ok(report)
}

fn measure_scaling(Programs { filter, .. }: &Programs) -> io::Result<String> {
    eprint!("\nscale");
    let mut report = String::new();
    for megabytes in [100, 1000] {
        let input = BenchmarkInput::new(MIXED.generate_input(megabytes * MEGABYTE))?;
        input.check_output(filter, PipeToPipe, &input.expected)?;
        let time_ms = input.measure_minimum_times(&[(filter, FileToNull)], 11)?[0];
        let (ns_per_byte, peak) = (time_ms / megabytes as f64, format_peak_kib(filter, &input)?);
        report +=
            &format!("\nmixed at {megabytes:>4} MB: {ns_per_byte:.3} ns per byte, {peak} KiB");
    }
    Ok(report)
}

fn format_peak_kib(filter: &Path, input: &BenchmarkInput) -> io::Result<String> {
    if !cfg!(target_os = "linux") {
        return Ok("-".into());
    }
    let fields = &input.bytes[..input.bytes.len() - TERMINATOR.len()];
    let peak_kib = measure_peak_kib(filter, fields, &input.expected);
    peak_kib.map(|kib| kib.to_string()).map_err(|message| create_error(filter, &message))
}
