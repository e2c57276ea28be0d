//! What the embedder and the VM see: options, errors and the facts in an image.

#![cfg(feature = "whole-language")]

mod support;

use anthill_compiler::image::{CodeFlags, Constant};
use anthill_compiler::isa::Op;
use anthill_compiler::{ErrorKind, Mode, Options};
use support::{all_code, compile_in, decode, verify};

fn image_with(source: &str, options: Options) -> Vec<u8> {
    let image = compile_in(source.as_bytes(), &options, 1 << 16).unwrap();
    verify(&image);
    image
}

fn image(source: &str) -> Vec<u8> {
    image_with(source, Options::default())
}

/// The opcodes of the last function.
fn ops(source: &str) -> Vec<Op> {
    decode(*all_code(&image(source)).last().unwrap()).values().map(|decoded| decoded.instruction.op).collect()
}

#[test]
fn locals_and_constants_are_used_in_place() {
    use Op::*;
    assert_eq!(
        ops("def f(n):\n i = 0\n while i < n: i = i * (1 << 4) + 1\n return i"),
        [LoadInteger, JumpUnlessLess, MultiplyConstant, AddConstant, Loop, Return]
    );
    assert_eq!(ops("def f(d):\n for k, v in d: pass"), [ForPrepare, Unpack, ForNext, ReturnNone]);
}

#[test]
fn only_a_local_that_may_be_unbound_is_checked() {
    let checks = |body: &str| {
        ops(&format!("def f(a):\n{body}\n return x, x")).into_iter().filter(|&op| op == Op::CheckBound).count()
    };
    assert_eq!(checks(" if a: x = 1\n else: x = 2"), 0);
    assert_eq!(checks(" if a: x = 1\n else: raise a"), 0);
    assert_eq!(checks(" if a: x = 1"), 1);
    assert_eq!(checks(" for x in a: pass"), 1);
    assert_eq!(checks(" try: x = a()\n except: pass"), 1);
}

#[test]
fn a_code_record_describes_its_function() {
    let image = image("class A:\n  @d\n  async def f(a, /, b, *c, d, **e):\n    'Doc.'\n    yield\n\n    b = 1");
    let code = *all_code(&image).last().unwrap();
    assert_eq!((code.name(), code.qualname().collect(), code.doc()), (&b"f"[..], b"A.f".to_vec(), Some(&b"Doc."[..])));
    assert_eq!((code.positional_count(), code.positional_only_count(), code.keyword_only_count()), (2, 1, 1));
    assert_eq!(code.flags(), CodeFlags::VAR_POSITIONAL | CodeFlags::VAR_KEYWORDS | CodeFlags::ASYNC_GENERATOR);
    assert_eq!(code.variables().flat_map(|variable| variable.name).copied().collect::<Vec<_>>(), b"abdce");
    assert_eq!(decode(code).keys().map(|&at| code.line_at(at as u32)).collect::<Vec<_>>(), [2, 5, 5, 7, 7]);
}

#[test]
fn an_unguarded_import_marks_a_module_for_micropython() {
    let is_marked =
        |source: &str| all_code(&image(source)).iter().all(|code| code.flags().contains(CodeFlags::MICROPYTHON));
    assert!(is_marked("def f(): pass\nfrom machine import Pin"));
    assert!(is_marked("import os, ustruct as struct"));
    assert!(!is_marked("try: import machine\nexcept ImportError: pass"));
    assert!(!is_marked("if x: import utime"));
    assert!(!is_marked("import unittest\nfrom .machine import x"));
}

#[test]
fn const_makes_a_literal_only_in_a_module_for_micropython() {
    let source = "class A:\n  X = const(3)\nY = const(X << 1)\ndef f(): return Y + 1";
    assert_eq!(ops(&format!("from micropython import const\n{source}")), [Op::LoadInteger, Op::Return]);
    assert_eq!(ops(source), [Op::LoadGlobal, Op::AddConstant, Op::Return]);
}

#[test]
fn options_strip_what_they_name() {
    let source = "def f(a: Hint):\n  'Doc.'\n  assert a, 'Why'";
    let options = Options { strip_docstrings: true, strip_asserts: true, ..Options::default() };
    let stripped = image_with(source, options);
    assert!(!stripped.windows(4).any(|text| text == b"Doc."));
    assert!(all_code(&stripped)[1].constants().all(|constant| !matches!(constant, Constant::Name(b"Why"))));
}

#[test]
fn plain_annotations_take_no_code() {
    let count = |source| all_code(&image(source)).len();
    assert_eq!(count("def f(a: list[int] | None) -> 'Node': pass"), 2);
    assert_eq!(count("class C:\n  def f(self, a: int): pass"), 3);
    assert_eq!(count("class C:\n  Unit = int\n  def f(self, a: Unit): pass"), 4);
}

#[test]
fn docstrings_take_no_room_after_an_import_that_shows_micropython() {
    let image = image("'Kept.'\nimport machine\nclass C:\n  'Gone.'\n  def f(self): 'Gone.'");
    let has = |wanted: &[u8]| image.windows(5).any(|text| text == wanted);
    assert!(has(b"Kept.") && !has(b"Gone."));
}

#[test]
fn an_error_says_whether_more_input_could_mend_it() {
    let options = Options { mode: Mode::Interactive, ..Options::default() };
    let is_incomplete = |source: &str| compile_in(source.as_bytes(), &options, 1 << 16).unwrap_err().incomplete;
    for source in
        ["f(1,\n", "if x:\n", "'''a\n", "x = 1 + \\\n", "@d\n", "try:\n  pass\n", "if x:\n  if y:\n", "f'{x +\n"]
    {
        assert!(is_incomplete(source), "{source}");
    }
    for source in ["f(1 2,\n", "'a\n", "x = \n", "if x\n", ")\n", "if x:\npass\n", "(1,\n$ \n"] {
        assert!(!is_incomplete(source), "{source}");
    }
}

#[test]
fn an_error_has_its_kind_and_place() {
    let error = compile_in("x = 1\r\né = (1 2)\r\n".as_bytes(), &Options::default(), 1 << 16).unwrap_err();
    assert_eq!(error.message(), b"invalid syntax. Perhaps you forgot a comma?");
    assert_eq!((error.line, error.column, error.end_line, error.end_column, error.line_start), (2, 6, 2, 9, 7));
    let kind = |source: &[u8]| compile_in(source, &Options::default(), 1 << 16).unwrap_err().kind;
    assert_eq!(kind(b"if x:\n\ta\n        b\n"), ErrorKind::Tab);
    assert_eq!(kind(b"if x:\n    a\n  b\n"), ErrorKind::Indentation);
    assert_eq!(kind(b"x = '\xff'"), ErrorKind::Syntax);
    assert_eq!(kind(b"x = 1 # \0"), ErrorKind::Syntax);
}
