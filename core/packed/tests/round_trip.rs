use anthill_packed::{Packed, Template, packed};

fn text(packed: Packed) -> String {
    packed.read(str::to_owned)
}

macro_rules! assert_kept {
    ($($literal:literal)*) => {$(assert_eq!(text(packed!($literal)), $literal);)*};
}

#[test]
fn text_ends_right_at_every_bit_position() {
    assert_kept!("" "~" "~^" "~^~" "~^~^" "~^~^~" "\x7f\x01\n");
}

#[test]
fn phrases_are_expanded() {
    assert_kept!("'{t}' object is not callable" "{}() takes at most {} argument{s} ({} given)");
}

#[test]
fn the_longest_text_fits() {
    let longest = packed!(
        "~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~\
         ~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~"
    );
    assert_eq!(text(longest), "~".repeat(anthill_packed::CAPACITY));
}

#[test]
fn only_the_results_of_a_choice_are_packed() {
    let choose = |key: &str| {
        text(packed!(match key {
            "a" => "first",
            _ if key == "b" => ["second", "unused"][key.len() - 1],
            "c" => return "left early".to_owned(),
            _ if key.is_empty() => "empty",
            _ =>
                if key == "d" {
                    "fourth"
                } else {
                    "other"
                },
        }))
    };
    assert_eq!(
        ["a", "b", "c", "d", "e", ""].map(choose),
        ["first", "second", "left early", "fourth", "other", "empty"]
    );
}
