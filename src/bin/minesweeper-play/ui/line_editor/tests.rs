use super::*;

fn create_editor(text: &str) -> LineEditor {
    let mut editor = LineEditor::default();
    for character in text.chars() {
        assert_eq!(editor.handle_key(EditKey::Character(character)), EditResult::Pending);
    }
    editor
}

#[test]
fn erases_character_word_or_line() {
    for (text, key, expected) in [
        ("open 1", EditKey::Backspace, "open "),
        ("", EditKey::Backspace, ""),
        ("open 12", EditKey::EraseWord, "open "),
        ("open 1 2  ", EditKey::EraseWord, "open 1 "),
        ("open", EditKey::EraseWord, ""),
        ("  ", EditKey::EraseWord, ""),
        ("open 1 2", EditKey::EraseLine, ""),
    ] {
        let mut editor = create_editor(text);
        assert_eq!(editor.handle_key(key), EditResult::Pending);
        assert_eq!(editor.line(), expected, "{key:?} on {text:?}");
    }
}

#[test]
fn submits_and_clears_line_on_enter() {
    let mut editor = create_editor("open 1 2");
    assert_eq!(editor.handle_key(EditKey::Enter), EditResult::Submitted("open 1 2".into()));
    assert_eq!(editor.handle_key(EditKey::Enter), EditResult::Submitted("".into()));
}

#[test]
fn ends_input_only_on_empty_line() {
    assert_eq!(create_editor("").handle_key(EditKey::EndOfInput), EditResult::EndOfInput);
    let mut editor = create_editor("o");
    assert_eq!(editor.handle_key(EditKey::EndOfInput), EditResult::Pending);
    assert_eq!(editor.line(), "o");
}

#[test]
fn ignores_characters_beyond_4096_bytes() {
    let longest_line = "x".repeat(4096);
    assert_eq!(create_editor(&format!("{longest_line}yz")).line(), longest_line);
}
