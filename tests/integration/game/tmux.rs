//! Drives a real terminal: sends input to a tmux pane, and captures its screen.

use crate::common::paths::{GAME, get_project_path, get_temp_path};
use crate::common::process::{expect_success, run_command, wait_until};
use std::path::PathBuf;
use std::process::{self, Command};
use std::{env, fs, time::Duration};

pub const LEFT: u8 = 0;
pub const MIDDLE: u8 = 1;
pub const RIGHT: u8 = 2;
pub const SIDE: u8 = 128;
/// Shift, Alt and Ctrl, each of which is added to a button code.
pub const MODIFIERS: [u8; 3] = [4, 8, 16];
const MOTION: u8 = 32;
/// Values of [`Tmux::get_modes`].
pub const FULLSCREEN_MODES: &str = "111101";
pub const DEFAULT_MODES: &str = "000010";

pub const SAMPLE_COMMAND: &str = "$GAME --field fixtures/01-sample.in";
/// The sample's board at the start, and after `open 1 1`.
pub const INITIAL_BOARD: &str = "   1  2  3  4\n1  #  #  #  #\n2  #  #  #  #\n3  #  #  #  #\n4  #  #  #  #\nMines unmarked: 2\n";
pub const LOST_BOARD: &str = "1  *  #  #  #\n2  #  #  #  #\n3  #  *  #  #\n4  #  #  #  #\nYou lost";
pub const LINE_MODE_INITIAL_BOARD: &str =
    "  1 2 3 4\n1 # # # #\n2 # # # #\n3 # # # #\n4 # # # #\nMines unmarked: 2\n";
pub const LINE_MODE_LOST_BOARD: &str = "1 * # # #\n2 # # # #\n3 # * # #\n4 # # # #\nYou lost";

/// Starts the sample in an 80 x 24 window, and waits for its first frame.
pub fn start_sample(name: &str) -> Tmux {
    let tmux = Tmux::new(name, 80, 24, &format!("record_pid {SAMPLE_COMMAND}"));
    tmux.wait_for_text(&format!("{INITIAL_BOARD}Left click opens"));
    assert_eq!(tmux.get_modes(), FULLSCREEN_MODES);
    tmux
}

/// A private tmux server, with one window.
pub struct Tmux {
    socket: PathBuf,
}

impl Tmux {
    /// Runs `command`, then prints whether `stty` was restored, and the number of unread bytes.
    pub fn new(name: &str, width: usize, height: usize, command: &str) -> Self {
        let script = get_temp_path(&format!("{name}.sh"));
        let socket = env::temp_dir().join(format!("minesweeper-{}-{name}", process::id()));
        let write_pid = format!("echo \\$\\$ > '{}.pid'; exec \\\"\\$@\\\"", socket.display());
        let lines = [
            &format!("ulimit -c 0; record_pid() {{ sh -c \"{write_pid}\" sh \"$@\"; }}"),
            &format!("unset NO_COLOR; GAME='{GAME}'; cd '{}'", get_project_path("").display()),
            "before=$(stty -g)",
            command,
            "status=$?; after=$(stty -g)",
            "stty -icanon min 0 time 2; unread=$(cat | wc -c)",
            "[ $before = $after ] && echo restored, exit $status, $unread unread",
            // `read` returns when the terminal closes, even in a shell that ignores SIGHUP.
            "stty icanon; read end",
        ];
        fs::write(&script, lines.join("\n")).unwrap();
        let tmux = Tmux { socket };
        let (width, height) = (width.to_string(), height.to_string());
        tmux.run_subcommand(&[
            "new",
            "-d",
            "-x",
            &width,
            "-y",
            &height,
            "sh",
            script.to_str().unwrap(),
        ]);
        tmux
    }

    fn create_command(&self) -> Command {
        let mut command = Command::new("tmux");
        command.args(["-f", "/dev/null", "-S"]).arg(&self.socket);
        command
    }

    pub fn run_subcommand(&self, arguments: &[&str]) -> String {
        expect_success(run_command(self.create_command().args(arguments), b""))
    }

    pub fn send_keys(&self, text: &str) {
        self.run_subcommand(&["send-keys", "-l", text]);
    }

    /// For text that exceeds the length limit of `send_keys`.
    pub fn paste_text(&self, text: &str) {
        expect_success(run_command(
            self.create_command().args(["load-buffer", "-"]),
            text.as_bytes(),
        ));
        self.run_subcommand(&["paste-buffer"]);
    }

    /// Logs the pane's output from now on. The closure returns the log once it contains a text.
    pub fn record_output(&self) -> impl Fn(&str) -> String + use<> {
        let log = self.socket.with_extension("log");
        self.run_subcommand(&["pipe-pane", &format!("cat > '{}'", log.display())]);
        move |text| wait_until_contains(text, || fs::read_to_string(&log).unwrap_or_default())
    }

    /// Writes to the terminal as another process would.
    pub fn write_to_tty(&self, text: &str) {
        fs::write(self.get_tty_path(), text).unwrap();
    }

    pub fn run_stty(&self, setting: &str) {
        let script = format!("stty {setting} < {}", self.get_tty_path());
        expect_success(run_command(Command::new("sh").args(["-c", &script]), b""));
    }

    fn get_tty_path(&self) -> String {
        self.run_subcommand(&["display", "-p", "#{pane_tty}"]).trim().into()
    }

    pub fn resize_window(&self, width: usize, height: usize) {
        self.run_subcommand(&[
            "resize-window",
            "-x",
            &width.to_string(),
            "-y",
            &height.to_string(),
        ]);
    }

    /// The game must have been started as `record_pid $GAME`.
    pub fn send_signal(&self, name: &str) {
        let kill = format!("kill -{name} $(cat '{}.pid')", self.socket.display());
        expect_success(run_command(Command::new("sh").args(["-c", &kill]), b""));
    }

    /// Returns the screen once it shows `text`.
    #[track_caller]
    pub fn wait_for_text(&self, text: &str) -> String {
        wait_until_contains(text, || self.run_subcommand(&["capture-pane", "-p"]))
    }

    /// The alternate screen, mouse reports, drag reports, SGR, autowrap, and a scroll region that
    /// starts below the first row, each as 0 or 1.
    pub fn get_modes(&self) -> String {
        let flags =
            "#{alternate_on}#{mouse_any_flag}#{mouse_button_flag}#{mouse_sgr_flag}#{wrap_flag}";
        let scroll_flag = "#{!=:#{scroll_region_upper},0}";
        self.run_subcommand(&["display", "-p", &format!("{flags}{scroll_flag}")]).trim().into()
    }

    #[track_caller]
    pub fn assert_restored_and_shows(&self, status: i32, text: &str) {
        let screen = self.wait_for_text(&format!("restored, exit {status}, 0 unread\n"));
        assert_eq!(self.get_modes(), DEFAULT_MODES);
        assert!(screen.contains(text) && !screen.contains("[<"), "{screen}");
    }
}

impl Drop for Tmux {
    fn drop(&mut self) {
        let _ = self.create_command().arg("kill-server").output();
        for extension in ["", "pid", "log"] {
            let _ = fs::remove_file(self.socket.with_extension(extension));
        }
    }
}

/// The SGR report of a press on cell (`x`, `y`) of a small board in a wide window.
pub fn encode_press(button: u8, x: usize, y: usize) -> String {
    format!("\x1b[<{button};{};{}M", 1 + 3 * x, 1 + y)
}

pub fn encode_release(button: u8, x: usize, y: usize) -> String {
    encode_press(button, x, y).replace('M', "m")
}

pub fn encode_drag(button: u8, x: usize, y: usize) -> String {
    encode_press(button + MOTION, x, y)
}

pub fn encode_click(button: u8, x: usize, y: usize) -> String {
    encode_press(button, x, y) + &encode_release(button, x, y)
}

/// Polls `get_text` until its result contains `text`, for up to ten seconds.
#[track_caller]
fn wait_until_contains(text: &str, get_text: impl Fn() -> String) -> String {
    let mut actual = String::new();
    let is_found = wait_until(Duration::from_secs(10), || {
        actual = get_text();
        actual.contains(text)
    });
    assert!(is_found, "expected {text:?} in:\n{actual}");
    actual
}
