use super::*;
use crate::game::{GameConfig, Move};

fn create_game(size: Size) -> Game {
    Game::from_config(GameConfig { size, mine_count: 1, seed: 0 })
}

fn create_window(width: usize) -> Option<WindowSize> {
    Some(WindowSize { width, height: 24 })
}

/// Marks `cell`, and checks the clickable columns and the label at the rendered mark.
fn check_cell_position(layout: Layout, cell: Cell) {
    let mut game = create_game(layout.board_size);
    game.apply_move(Move::Mark(cell)).unwrap();
    let lines = layout.render_board(&game, ColorMode::Monochrome);
    let (column, row) =
        (1..).zip(&lines).find_map(|(row, line)| Some((line.find('F')? + 1, row))).unwrap();
    let symbols = Vec::from_iter(lines[row - 1].match_indices(['#', 'F']));
    let cell_width = symbols[1].0 - symbols[0].0;
    let find_cell = |column: usize, row: usize| layout.find_cell(ScreenPosition { column, row });
    let actual_columns = (0..500).filter(|&column| find_cell(column, row) == Some(cell));
    let expected_columns = column - cell_width / 2..=column + (cell_width - 1) / 2;
    assert_eq!(Vec::from_iter(actual_columns), Vec::from_iter(expected_columns.clone()));
    let extent = layout.get_extent();
    assert!(cell.x < layout.board_size.width || *expected_columns.end() == extent.width);

    let header = &lines[..row - cell.y];
    let label =
        String::from_iter(header.iter().map(|line| line[column - cell_width..column].trim()));
    assert_eq!(label, cell.x.to_string());
    assert_eq!(find_cell(column, header.len()), None);
    assert_eq!(find_cell(column, extent.height + 1), None);
}

#[test]
fn maps_position_to_nearest_symbol_and_aligns_labels() {
    for (width, height) in [(3, 3), (10, 9), (9, 10), (25, 10), (26, 10), (30, 16), (100, 100)] {
        let size = Size { width, height };
        for layout in [
            Layout::new_compact(size, None),
            Layout::new_padded(size, None),
            Layout::new_padded(size, create_window(80)),
        ] {
            check_cell_position(layout, Cell { x: 1, y: height });
            check_cell_position(layout, Cell { x: width, y: 1 });
        }
    }
}

#[test]
fn aligns_checkerboard_with_clickable_areas() {
    for (width, window_width) in [(9, 20), (9, 80), (10, 80), (100, 500)] {
        let mut game = create_game(Size { width, height: 10 });
        game.apply_move(Move::Mark(Cell { x: 2, y: 1 })).unwrap();
        let layout = Layout::new_padded(game.size(), create_window(window_width));
        for (row, line) in (1..).zip(layout.render_board(&game, ColorMode::Color)).skip(1) {
            let mut column = 0;
            // The `m` gives the text before the first escape sequence empty attributes.
            for span in format!("m{line}").split('\x1b') {
                let (attributes, text) = span.split_once('m').unwrap();
                let actual = attributes.split_once(";48;5;").map(|(_, background)| background);
                for _ in text.chars() {
                    column += 1;
                    let cell = layout.find_cell(ScreenPosition { column, row });
                    assert_eq!(actual, cell.map(|Cell { x, y }| ["249", "251"][(x + y) % 2]));
                }
            }
            assert_eq!(column, layout.get_extent().width);
        }
    }
}

#[test]
fn draws_no_symbol_in_background_color() {
    use CellState::{Closed, Exploded, Marked, Mine, Open, WrongMark};
    for state in [Closed, Marked, WrongMark, Mine, Exploded].into_iter().chain((0..=8).map(Open)) {
        // One cell for each color of the checkerboard.
        for x in [1, 2] {
            let text = colorize_cell("", Cell { x, y: 1 }, state);
            let [foreground, background] = [";38;5;", ";48;5;"]
                .map(|prefix| text.split_once(prefix).unwrap().1.split([';', 'm']).next().unwrap());
            assert_ne!(foreground, background, "{state:?}");
        }
    }
}

#[test]
fn finds_no_cell_at_extreme_positions() {
    let layout = Layout::new_padded(Size { width: 3, height: 3 }, None);
    for (column, row) in [(usize::MAX, 2), (3, usize::MAX), (0, 2), (3, 0)] {
        assert_eq!(layout.find_cell(ScreenPosition { column, row }), None);
    }
}

#[test]
fn uses_vertical_labels_only_in_narrow_window() {
    let size = Size { width: 30, height: 16 };
    let get_extent = |width: usize| Layout::new_padded(size, create_window(width)).get_extent();
    assert_eq!(get_extent(93), WindowSize { width: 93, height: 17 });
    assert_eq!(get_extent(92), WindowSize { width: 62, height: 18 });
}

#[test]
fn pads_cells_only_if_window_is_wide_enough() {
    let game = create_game(Size { width: 4, height: 1 });
    let render_lines = |layout: Layout| layout.render_board(&game, ColorMode::Monochrome);
    let (padded, compact) = (["   1  2  3  4", "1  #  #  #  #"], ["  1 2 3 4", "1 # # # #"]);
    assert_eq!(render_lines(Layout::new_padded(game.size(), create_window(14))), padded);
    assert_eq!(render_lines(Layout::new_padded(game.size(), create_window(13))), compact);
    assert_eq!(render_lines(Layout::new_compact(game.size(), create_window(80))), compact);
}
