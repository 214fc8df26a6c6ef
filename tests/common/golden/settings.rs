//! The harness's environment variables.

pub struct Settings {
    /// `GOLDEN_COMMAND`: a command line that replaces the filter.
    pub command: Option<String>,
    /// `GOLDEN_CASE`: a text that the path of each selected case contains.
    pub case_pattern: Option<String>,
    /// `GOLDEN_UPDATE=1`
    pub is_update: bool,
}

impl Settings {
    /// An empty value is the same as an unset variable.
    pub fn parse(get_variable: impl Fn(&str) -> Option<String>) -> Result<Self, String> {
        let [command, case_pattern, update] = ["GOLDEN_COMMAND", "GOLDEN_CASE", "GOLDEN_UPDATE"]
            .map(|name| get_variable(name).filter(|value| !value.is_empty()));
        let is_update = update.as_deref() == Some("1");
        if is_update && command.is_some() {
            return Err("GOLDEN_UPDATE=1 cannot be combined with GOLDEN_COMMAND: \
                        expected files never come from the solution under test"
                .into());
        }
        Ok(Settings { command, case_pattern, is_update })
    }
}
