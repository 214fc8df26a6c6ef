//! The harness's environment variables.

use std::time::Duration;

pub struct Settings {
    /// `GOLDEN_COMMAND`: a command line that replaces the filter.
    pub command: Option<String>,
    /// `GOLDEN_CASE`: a text that the path of each selected case contains.
    pub case_pattern: Option<String>,
    /// `GOLDEN_UPDATE=1`
    pub is_update: bool,
    /// `GOLDEN_TIMEOUT`: the exact time limit of every run.
    pub timeout: Option<Duration>,
}

impl Settings {
    /// An empty value is the same as an unset variable.
    pub fn parse(get_variable: impl Fn(&str) -> Option<String>) -> Result<Self, String> {
        let [command, case_pattern, update, timeout] =
            ["GOLDEN_COMMAND", "GOLDEN_CASE", "GOLDEN_UPDATE", "GOLDEN_TIMEOUT"]
                .map(|name| get_variable(name).filter(|value| !value.is_empty()));
        let is_update = match update.as_deref() {
            None | Some("0") => false,
            Some("1") => true,
            Some(text) => return Err(format!("GOLDEN_UPDATE must be 0 or 1, but is {text:?}")),
        };
        if is_update && command.is_some() {
            return Err("GOLDEN_UPDATE=1 cannot be combined with GOLDEN_COMMAND: \
                        expected files never come from the solution under test"
                .into());
        }
        let timeout = timeout.as_deref().map(parse_timeout).transpose()?;
        Ok(Settings { command, case_pattern, is_update, timeout })
    }
}

fn parse_timeout(text: &str) -> Result<Duration, String> {
    let timeout =
        text.trim().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    timeout.filter(|timeout| !timeout.is_zero()).ok_or(format!(
        "GOLDEN_TIMEOUT must be a positive number of seconds, such as 3 or 0.5, but is {text:?}"
    ))
}
