use super::*;
use crate::game::GameConfig;
use crate::render::messages::HELP;

const BOARD_SIZE: Size = Size { width: 3, height: 9 };

fn create_game(mine_count: usize) -> Game {
    Game::from_config(GameConfig { size: BOARD_SIZE, mine_count, seed: 0 })
}

fn create_frame(window: WindowSize, message: Option<&str>, input_line: &str) -> Frame {
    Frame::new(&create_game(1), ColorMode::Monochrome, window, message, input_line)
}

fn get_minimum_window(width: usize) -> WindowSize {
    compute_minimum_window_size(BOARD_SIZE, WindowSize { width, height: 1 })
}

#[test]
fn fills_minimum_window_exactly() {
    for window in (1..=100).map(get_minimum_window) {
        let actual = create_frame(window, None, "").lines;
        assert_eq!(actual.len(), window.height);
        assert_eq!(actual, create_frame(WindowSize { height: 99, ..window }, None, "").lines);
    }
}

#[test]
fn wraps_footer_without_losing_text() {
    let input_line = "x".repeat(118);
    for width in MIN_WINDOW_WIDTH..=100 {
        let lines = create_frame(WindowSize { width, height: 99 }, Some(HELP), &input_line).lines;
        assert!(lines.iter().all(|line| line.len() <= width));
        assert!(lines.last().unwrap().len() < width, "no column for the cursor at width {width}");
        assert!(lines.join(" ").contains(&HELP.replace('\n', " ")));
        assert!(lines.concat().ends_with(&format!("> {input_line}")));
    }
}

#[test]
fn covers_last_rows_with_long_footer() {
    let window = get_minimum_window(80);
    let get_position = |row: usize| ScreenPosition { column: 3, row };
    let frame = create_frame(window, Some("one\ntwo"), "");
    assert_eq!(frame.lines[8..], ["8  #  #  #", "Mines unmarked: 1", "one", "two", "> "]);
    assert_eq!(frame.find_cell(get_position(9)), Some(Cell { x: 1, y: 8 }));
    assert_eq!(frame.find_cell(get_position(10)), None);
    let frame = create_frame(window, None, &"x".repeat(4000));
    assert_eq!((frame.lines.len(), frame.find_cell(get_position(2))), (window.height, None));
}

#[test]
fn omits_hint_to_fit_longest_status() {
    // Every cell is a mine, so the status is `OnlyMarksMissing`.
    let game = create_game(BOARD_SIZE.cell_count());
    for window in (1..=100).map(get_minimum_window) {
        assert!(!Frame::new(&game, ColorMode::Monochrome, window, None, "").has_covered_rows());
    }
}
