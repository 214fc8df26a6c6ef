//! Measures the wall time of whole processes.

use crate::common::diff::compare_text;
use crate::common::naive;
use std::fs::{self, File};
use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{self, Command, Stdio};
use std::{env, thread, time::Instant};

/// One pipe buffer per read, so that the reader is not the bottleneck.
const PIPE_CAPACITY: usize = 64 * 1024;

/// The source of a program's input, and the destination of its output.
#[derive(Clone, Copy, Debug)]
pub enum IoMode {
    FileToNull,
    FileToFile,
    ArgumentToFile,
    PipeToPipe,
}

/// One input, in memory and in a file, and its expected output.
pub struct BenchmarkInput {
    pub bytes: Vec<u8>,
    pub expected: Vec<u8>,
    directory: PathBuf,
}

impl BenchmarkInput {
    pub fn new(bytes: Vec<u8>) -> io::Result<Self> {
        // tmpfs, if available, excludes disk I/O.
        let tmpfs = Path::new("/dev/shm");
        let parent = if tmpfs.is_dir() { tmpfs.into() } else { env::temp_dir() };
        let directory = parent.join(format!("minesweeper-bench-{}", process::id()));
        fs::create_dir(&directory)?;
        let input = BenchmarkInput { expected: naive::solve_bytes(&bytes), bytes, directory };
        fs::write(input.directory.join("in"), &input.bytes)?;
        Ok(input)
    }

    /// Fails unless `program` prints `expected`.
    pub fn check_output(&self, program: &Path, mode: IoMode, expected: &[u8]) -> io::Result<()> {
        let mut actual = Vec::new();
        self.measure_time(program, mode, &mut actual)?;
        if let IoMode::FileToFile | IoMode::ArgumentToFile = mode {
            actual = fs::read(self.directory.join("out"))?;
        }
        compare_text(expected, &actual)
            .map_err(|difference| create_error(program, &format!("stdout differs at {difference}")))
    }

    /// Alternates `runs`, and returns the minimum time of each in milliseconds: noise only adds.
    pub fn measure_minimum_times(
        &self,
        runs: &[(&Path, IoMode)],
        round_count: usize,
    ) -> io::Result<Vec<f64>> {
        let mut times = vec![f64::INFINITY; runs.len()];
        for _ in 0..round_count {
            for (&(program, mode), minimum) in runs.iter().zip(&mut times) {
                *minimum = minimum.min(self.measure_time(program, mode, &mut io::sink())?);
            }
        }
        eprint!(".");
        Ok(times)
    }

    /// `sink` receives the output in `IoMode::PipeToPipe`.
    fn measure_time(&self, program: &Path, mode: IoMode, sink: &mut dyn Write) -> io::Result<f64> {
        let (input, output) = (self.directory.join("in"), self.directory.join("out"));
        // Some file systems flush a truncated file on close, but not a new one.
        let _ = fs::remove_file(&output);
        let mut command = Command::new(program);
        match mode {
            IoMode::FileToNull => command.stdin(File::open(input)?).stdout(Stdio::null()),
            IoMode::FileToFile => command.stdin(File::open(input)?).stdout(File::create(output)?),
            IoMode::ArgumentToFile => command.arg(input).stdout(File::create(output)?),
            IoMode::PipeToPipe => command.stdin(Stdio::piped()).stdout(Stdio::piped()),
        };
        let start = Instant::now();
        let mut child = command.spawn()?;
        if let Some((mut stdin, stdout)) = child.stdin.take().zip(child.stdout.take()) {
            thread::scope(|scope| {
                scope.spawn(move || stdin.write_all(&self.bytes));
                io::copy(&mut BufReader::with_capacity(PIPE_CAPACITY, stdout), sink)
            })?;
        }
        match child.wait()? {
            status if status.success() => Ok(start.elapsed().as_secs_f64() * 1e3),
            status => Err(create_error(program, &status.to_string())),
        }
    }
}

impl Drop for BenchmarkInput {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.directory);
    }
}

pub fn create_error(program: &Path, message: &str) -> io::Error {
    io::Error::other(format!("{}: {message}", program.display()))
}
