//! Large, deep and damaged sources, and memory that runs out.

#![cfg(feature = "whole-language")]

mod support;

use std::fmt::Write;
use std::path::Path;

use anthill_compiler::{ErrorKind, Options, Source, Unreadable, compile};
use support::{compile_in, verify};

/// What a board has free. A 64-bit compiler needs a little more than the chip's does.
const BOARD: usize = 200 << 10;

/// The scripts that test the language, which between them use all of its syntax.
fn language_scripts() -> Vec<Vec<u8>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/language");
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let scripts: Vec<_> =
        paths.filter(|path| path.extension().unwrap() == "py").map(|path| std::fs::read(path).unwrap()).collect();
    assert!(scripts.len() > 10);
    scripts
}

fn repeat(count: usize, line: impl Fn(&mut String, usize) -> std::fmt::Result) -> String {
    let mut text = String::new();
    (0..count).try_for_each(|index| line(&mut text, index)).unwrap();
    text
}

fn fits(source: &str, memory: usize) {
    verify(&compile_in(source.as_bytes(), &Options::default(), memory).unwrap());
}

#[test]
fn code_keeps_the_rules_of_the_instruction_set() {
    for script in language_scripts() {
        verify(&compile_in(&script, &Options::default(), 1 << 20).unwrap());
    }
}

#[test]
fn a_module_of_4000_lines_compiles_on_a_board() {
    let function = "(a, b=1):\n    total = a + len(b)\n    for item in b:\n        if item and a:\n            \
                    total += helper(item)\n    return total\n\n";
    fits(&repeat(500, |text, index| writeln!(text, "def function_{index}{function}")), BOARD);
}

#[test]
fn a_class_of_4000_lines_compiles_on_a_board() {
    let method = "(self, a):\n        if a:\n            self.total += a\n        else:\n            \
                  self.reset()\n        return self.total\n\n";
    fits(&format!("class A:\n{}", repeat(500, |text, index| writeln!(text, "    def method_{index}{method}"))), BOARD);
}

#[test]
fn long_displays_are_streamed() {
    fits(&format!("table = [{}]", repeat(10_000, |text, index| write!(text, "{index},"))), 64 << 10);
    fits(&format!("table = ({})", repeat(10_000, |text, index| writeln!(text, "-{index},"))), 64 << 10);
    fits(&format!("def f(x): return {{{}}}", repeat(3000, |text, index| write!(text, "{index}: x,"))), 100 << 10);
}

#[test]
fn many_locals_and_branches() {
    let locals = repeat(1000, |text, index| writeln!(text, "    v{index} = x + {index}"));
    let branches = repeat(200, |text, index| writeln!(text, "    elif x == {index}: return v{index}"));
    fits(&format!("def f(x):\n{locals}    if x < 0: pass\n{branches}"), BOARD);
}

#[test]
fn running_out_of_memory_anywhere_is_an_error() {
    for script in language_scripts() {
        let mut outcomes = (0..).step_by(272).map(|memory| compile_in(&script, &Options::default(), memory));
        let image = outcomes.find_map(|outcome| {
            assert_eq!(
                outcome.as_ref().err().map_or(ErrorKind::OutOfMemory, |error| error.kind),
                ErrorKind::OutOfMemory
            );
            outcome.ok()
        });
        verify(&image.unwrap());
    }
}

#[test]
fn damaged_source_gives_an_error_or_sound_code() {
    let mut state = 1u64;
    let mut random = |below: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % below
    };
    for script in language_scripts() {
        for _ in 0..40 {
            let mut source = script.clone();
            let (at, from) = (random(source.len()), random(source.len()));
            match random(4) {
                0 => source.truncate(at),
                1 => source[at] = random(256) as u8,
                2 => drop(source.drain(at..(at + random(12)).min(script.len()))),
                _ => drop(source.splice(at..at, script[from..].iter().copied().take(random(12)))),
            }
            match compile_in(&source, &Options::default(), 1 << 18) {
                Ok(image) => verify(&image),
                Err(error) => assert!(error.line > 0 && str::from_utf8(error.message()).is_ok(), "{error:?}"),
            }
        }
    }
}

#[test]
fn deep_nesting_stops_at_the_stack_limit() {
    let marker = 0u8;
    let options = Options { stack_limit: (&raw const marker).addr() - (32 << 10), ..Options::default() };
    let chains = ["-", "not ", "lambda: ", "a if a else ", "a ** ", "a.b()."];
    let sources = chains.iter().map(|link| format!("x = {}a", link.repeat(20_000)));
    let clauses = format!("[a {}]", "for a in a ".repeat(3000));
    let items = format!("with {}a: pass", "a, ".repeat(3000));
    for source in sources.chain([clauses, items]) {
        assert_eq!(compile_in(source.as_bytes(), &options, 16 << 20).unwrap_err().kind, ErrorKind::TooDeep);
    }
    verify(&compile_in(format!("def f(a): return {}a", "a + ".repeat(2000)).as_bytes(), &options, 16 << 20).unwrap());
}

#[test]
fn a_source_may_come_in_small_pieces_or_fail() {
    struct Trickle<'a>(&'a [u8], usize);
    impl Source for Trickle<'_> {
        fn read_at(&mut self, offset: usize, buffer: &mut [u8]) -> Result<usize, Unreadable> {
            let room = buffer.len().min(3);
            if offset >= self.1 { Err(Unreadable) } else { self.0.read_at(offset, &mut buffer[..room]) }
        }
    }
    let script = &language_scripts()[0];
    let mut scratch = Box::new_uninit_slice(1 << 18);
    let whole = compile_in(script, &Options::default(), 1 << 18).unwrap();
    assert_eq!(compile(&mut Trickle(script, usize::MAX), &Options::default(), &mut scratch).unwrap(), whole.len());
    let cut = compile(&mut Trickle(script, script.len() / 2), &Options::default(), &mut scratch);
    assert_eq!(cut.unwrap_err().kind, ErrorKind::Unreadable);
}

#[test]
fn line_endings_tabs_and_a_byte_order_mark_change_nothing() {
    let clean = "def f(a):\n    '''One.\n\n    Two.'''\n    if a:\n        return [a,\n            'é' \\\n    'b']\n";
    let image = |source: &str| compile_in(source.as_bytes(), &Options::default(), 1 << 16).unwrap();
    for source in [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace("    ", "\t"),
        format!("\u{feff}{clean}"),
    ] {
        assert_eq!(image(&source), image(clean));
    }
    let latin1 = compile_in(b"# coding: latin-1\n\xe9 = '\xe8'", &Options::default(), 1 << 16).unwrap();
    assert_eq!(latin1, image("\né = 'è'"));
}
