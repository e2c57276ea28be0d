extern crate std;

use core::ops::Range;
use std::collections::VecDeque;
use std::string::String;
use std::vec::Vec;

use super::*;

struct Fake {
    console: Console,
    columns: Option<usize>,
    input: VecDeque<u8>,
    /// Whether the input is all there at once.
    is_pasted: bool,
    output: Vec<u8>,
    text: Vec<u8>,
    room: usize,
}

impl Session for Fake {
    fn console(&self) -> Console {
        self.console
    }

    fn columns(&mut self) -> Option<usize> {
        self.columns
    }

    fn read(&mut self) -> Option<u8> {
        self.input.pop_front()
    }

    fn peek(&mut self) -> Option<u8> {
        self.input.front().copied().filter(|_| self.is_pasted)
    }

    fn write(&mut self, bytes: &[u8]) {
        self.output.extend(bytes);
    }

    fn write_banner(&mut self) {
        self.write(b"banner\r\n");
    }

    fn write_prompt(&mut self, continued: bool) -> usize {
        self.write(if continued { b"... " } else { b">>> " });
        4
    }

    fn text(&self) -> &[u8] {
        &self.text
    }

    fn splice(&mut self, range: Range<usize>, bytes: &[u8]) -> Result<(), Full> {
        if self.text.len() - range.len() + bytes.len() > self.room {
            return Err(Full);
        }
        self.text.splice(range, bytes.iter().copied());
        Ok(())
    }

    fn names(&mut self, owner: Range<usize>, visit: &mut dyn FnMut(&[u8], &[u8])) {
        let names = match &self.text[owner] {
            b"" => "print property print time été étá",
            b"time" => "sleep_ms ticks_ms sleep __name__",
            _ => "",
        };
        names.split_whitespace().for_each(|name| visit(&self.text, name.as_bytes()));
    }
}

fn typed(input: impl AsRef<[u8]>) -> Fake {
    let input = input.as_ref().iter().copied().collect();
    let (output, text) = (Vec::new(), Vec::new());
    Fake { console: Console::Serial, columns: None, input, is_pasted: false, output, text, room: usize::MAX }
}

fn pasted(input: impl AsRef<[u8]>) -> Fake {
    Fake { is_pasted: true, ..typed(input) }
}

impl Fake {
    /// Each entry's source, or a word in angle brackets, and then all the output.
    fn run(mut self) -> (Vec<String>, String) {
        let (mut repl, mut entries) = (Repl::default(), Vec::new());
        loop {
            entries.push(match repl.read(&mut self) {
                Entry::Closed => return (entries, String::from_utf8_lossy(&self.output).into()),
                Entry::Interactive | Entry::Script => String::from_utf8_lossy(&self.text).into(),
                Entry::TooLong => "<too long>".into(),
                Entry::Finished => "<finished>".into(),
            });
        }
    }

    fn entries(self) -> Vec<String> {
        self.run().0
    }
}

#[test]
fn every_line_ending_enters_one_line() {
    for session in [typed, pasted] {
        assert_eq!(session("a\rb\nc\r\n(d,\r\n  e)\r\n").entries(), ["a\n", "b\n", "c\n", "(d,\n  e)\n"]);
    }
}

#[test]
fn keys_edit_the_line() {
    for (keys, line) in [
        ("ac\x1b[Db", "abc"),
        ("bc\x01a\x05d", "abcd"),
        ("bc\x1b[Ha\x1bOFd\x1b[1~\x1b[3~", "bcd"),
        ("aé€😀\x7f\x1b[D\x08\x1b[Cb", "a€b"),
        ("one two.three\x17\x17x", "one x"),
        ("one two\x1b[1;5Dx\x01\x1bfy\x1bd", "oney"),
        ("abcd\x02\x02\x0b\x02\x15", "b"),
        ("\x7f\x1b[D\x1b[C\x1b[3~\x1b[99za", "a"),
    ] {
        assert_eq!(typed([keys, "\r"].concat()).entries(), [[line, "\n"].concat()], "{keys:?}");
    }
}

#[test]
fn broken_utf8_is_dropped() {
    assert_eq!(pasted(b"a\xff\x80\xc3b\xed\xa0\x80\r").entries(), ["ab\n"]);
}

#[test]
fn the_cursor_crosses_wrapped_rows_and_wide_characters() {
    let (_, output) = Fake { columns: Some(8), ..typed("abcdef\x01") }.run();
    assert!(output.starts_with(">>> abcd \ref\x1b[1A\x1b[2C"), "{output:?}");
    assert!(typed("字\x7f").run().1.starts_with(">>> 字\x1b[2D\x1b[K"));
}

#[test]
fn history_skips_repeats_and_stops_at_its_ends() {
    let entries = typed("a\rb\rb\r\x1b[A\x1b[A\x1b[A\r\x1b[A\x1b[A\x1b[B\r\x1b[A\x1b[B\x1b[Bc\r").entries();
    assert_eq!(entries, ["a\n", "b\n", "b\n", "a\n", "a\n", "c\n"]);
}

#[test]
fn tab_completes_what_the_names_share() {
    let entries = typed("pri\t(ti\t.s\t)\rtime.\t_\t\ré\t\rf().\t\r").entries();
    assert_eq!(entries, ["print(time.sleep)\n", "time.__name__\n", "ét\n", "f().\n"]);
}

#[test]
fn tab_lists_several_names_in_order() {
    let (_, output) = typed("time.\t").run();
    assert_eq!(output, ">>> time.\r\nsleep           sleep_ms        ticks_ms\r\n>>> time.\r\n");
}

#[test]
fn typed_blocks_are_indented() {
    let entries = typed("def f(x):  # why\rif x:\rreturn 1\rx = 2\r\x7f\ty = 3\r\r").entries();
    assert_eq!(entries, ["def f(x):  # why\n    if x:\n        return 1\n    x = 2\n    y = 3\n    \n"]);
}

#[test]
fn brackets_strings_and_backslashes_continue_a_line() {
    for source in ["x = [1,\n\n 2]\n", "'''a:\n\n'\"'''\n", "1 + \\\n 2\n", "'(\\'' # (\n", "('open\n", "{1: 2}\n"] {
        assert_eq!(pasted([source, "y\n"].concat()).entries(), [source, "y\n"]);
    }
}

#[test]
fn a_pasted_block_comes_out_as_it_was() {
    let source = "@d\nclass A:\n\tdef f(s):\n\t\treturn '\t'\n\n\tx = 1\nif A:\n  b\n\nelse:\n  c\nA()\n";
    assert_eq!(pasted(source.replace('\n', "\r")).entries(), [source]);
}

#[test]
fn input_may_be_of_any_length() {
    let line = "x".repeat(100_000);
    assert_eq!(pasted([&line, "\r\x01", &line, "\x04"].concat()).entries(), [[&line, "\n"].concat(), line]);
}

#[test]
fn input_that_does_not_fit_is_refused_whole() {
    let keys = "0123456789\rlost\r\x050123456789\x04\x010123456789\x04fits\x04";
    assert_eq!(Fake { room: 8, ..pasted(keys) }.entries(), ["<too long>", "<too long>", "<too long>", "fits"]);
}

#[test]
fn control_keys_at_the_friendly_prompt() {
    let (entries, output) = typed("if a:\r\x03\x02\x05a\r\n b\x04\x05c\x03\x04").run();
    assert_eq!(entries, ["a\n b", "<finished>"]);
    assert!(
        output.contains("\r\nbanner\r\n>>> \r\npaste mode; Ctrl-C to cancel, Ctrl-D to finish\r\n=== a\r\n===  b\r\n")
    );
}

#[test]
fn raw_mode_speaks_the_protocol() {
    let (entries, output) = pasted("\r\x03\r\x01\x04junk\x03a\r\n\x04\r\x01\r\x02").run();
    assert_eq!(entries, ["<finished>", "a\r\n"]);
    let raw = "raw REPL; CTRL-B to exit\r\n";
    assert!(output.ends_with(&[raw, ">OK\r\n>OK>", raw, ">\r\nbanner\r\n>>> \r\n"].concat()), "{output:?}");
}

#[test]
fn raw_paste_grants_a_window_at_a_time() {
    let source = "x".repeat(300);
    let (entries, output) = pasted(["\x01\x05A\x01", &source, "\x04"].concat()).run();
    assert_eq!(entries, [source]);
    assert!(output.ends_with(">R\x01\u{fffd}\0\x01\x01\x01\x04>"), "{output:?}");
}

#[test]
fn a_plain_console_gets_prompts_and_no_echo() {
    let (entries, output) = Fake { console: Console::Plain, ..pasted("a\nif b:\n\tc") }.run();
    assert_eq!(entries, ["a\n", "if b:\n\tc\n"]);
    assert_eq!(output, ">>> >>> ... ... \r\n>>> \r\n");
}
