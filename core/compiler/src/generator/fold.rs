//! Works out simple expressions of constants while compiling.

use anthill_macros::together;

use super::Generator;
use crate::WHOLE_LANGUAGE;
use crate::image::Constant;
use crate::isa::{BinaryOp, Op};
use crate::known;
use crate::tree::{Kind, Node, flag};
use crate::word::{Word, class, tag};

/// Bounds the cost of a failed attempt. A tuple counts for more, since whoever loads it recurses too.
const MAX_DEPTH: u32 = 24;
const TUPLE_DEPTH: u32 = 4;

/// Longer strings are joined when the code runs, since the parts are in the image already.
const LONGEST_JOINED: usize = 256;

impl Generator<'_> {
    /// The value of an expression, if it is known now. One that is left out stands for `None`.
    #[together(second_pass)]
    pub(super) fn constant(&mut self, node: Node) -> Option<Word> {
        match node.kind {
            Kind::Constant => Some(node.word),
            Kind::Missing | Kind::Absent => Some(Word::NONE),
            Kind::Name if self.declared_constants.len() == 0 && node.word != known::DEBUG => None,
            Kind::Name | Kind::Binary | Kind::Unary | Kind::Tuple if !node.has(flag::VARIES) => self.fold(node, 0),
            _ => None,
        }
    }

    /// Leaves the answer in the node, so that it is worked out only once.
    #[together(second_pass)]
    fn fold(&mut self, node: Node, depth: u32) -> Option<Word> {
        let value = match node.kind {
            Kind::Constant => return Some(node.word),
            Kind::Name if self.declared_constants.len() == 0 && node.word != known::DEBUG => return None,
            Kind::Name => {
                let name = self.parser.name(node);
                let place = self.resolve(name);
                return self.constant_named(name, place);
            }
            _ if depth >= MAX_DEPTH || node.has(flag::VARIES) || self.parser.is_too_deep() => return None,
            Kind::Unary => self.fold(node.first, depth + 1).and_then(|operand| self.fold_unary(node.detail, operand)),
            Kind::Binary => self.fold(node.last, depth + 1).and_then(|right| {
                let left = self.fold(node.first, depth + 1)?;
                self.fold_binary(BinaryOp::ALL[usize::from(node.detail)], left, right)
            }),
            Kind::Tuple => self.fold_items(node, tag::TUPLE, depth + TUPLE_DEPTH),
            _ => return None,
        };
        match value {
            Some(word) => node.become_constant(word),
            None => node.add_flags(flag::VARIES),
        }
        value
    }

    #[inline(never)]
    fn fold_items(&mut self, node: Node, tag: u8, depth: u32) -> Option<Word> {
        let start = self.words.len();
        for item in node.children() {
            let Some(word) = self.fold(item, depth) else {
                self.words.truncate(start);
                return None;
            };
            self.words.push(word.0);
        }
        Some(self.finish_words(tag, start))
    }

    /// Makes a list or set of constants a constant itself, where it is only searched or looped over.
    #[together(second_pass)]
    pub(super) fn freeze(&mut self, node: Node) {
        let tag = match node.kind {
            Kind::List => tag::TUPLE,
            Kind::Set => tag::FROZEN_SET,
            _ => return,
        };
        if let Some(word) = self.fold_items(node, tag, TUPLE_DEPTH) {
            node.become_constant(word);
        }
    }

    #[inline(never)]
    fn fold_unary(&mut self, operator: u8, operand: Word) -> Option<Word> {
        let pool = self.pool();
        match (Op::Negate.plus(operator.into()), pool.constant(operand)) {
            (Op::Negate, Constant::Int(value)) => Some(pool.int(value.checked_neg()?)),
            (Op::Negate, Constant::Float(value)) => Some(pool.number(tag::FLOAT, (-value).to_bits())),
            (Op::Positive, Constant::Int(_) | Constant::Float(_)) => Some(operand),
            (Op::Invert, Constant::Int(value)) => Some(pool.int(!value)),
            _ => None,
        }
    }

    #[inline(never)]
    fn fold_binary(&mut self, operator: BinaryOp, left: Word, right: Word) -> Option<Word> {
        let pool = self.pool();
        let real = |word: Word| match pool.constant(word) {
            Constant::Float(value) => Some(value),
            _ => word.as_small().map(f64::from),
        };
        let is_bytes = match (pool.constant(left), pool.constant(right)) {
            (Constant::Int(left), Constant::Int(right)) if operator != BinaryOp::Divide => {
                return Some(pool.int(fold_ints(operator, left, right)?));
            }
            (Constant::Name(_) | Constant::Str(_), Constant::Name(_) | Constant::Str(_)) => false,
            (Constant::Bytes(_), Constant::Bytes(_)) => true,
            _ => {
                let value = fold_floats(operator, real(left)?, real(right)?)?;
                return Some(pool.number(tag::FLOAT, value.to_bits()));
            }
        };
        if !WHOLE_LANGUAGE
            || operator != BinaryOp::Add
            || pool.text(left).len() + pool.text(right).len() > LONGEST_JOINED
        {
            return None;
        }
        let start = pool.draft.len();
        pool.draft_text(left);
        pool.draft_text(right);
        Some(if is_bytes { pool.finish(class::BYTES, start) } else { pool.finish_string(start) })
    }

    /// Whether a constant is true, for those that are usual as conditions.
    pub(super) fn truth(&mut self, node: Node) -> Option<bool> {
        match self.constant(node)? {
            Word::TRUE => Some(true),
            Word::FALSE | Word::NONE => Some(false),
            word => word.as_small().map(|value| value != 0),
        }
    }

    /// Notes `name = const(value)` in a module written for MicroPython, where that makes `name` a literal.
    #[inline(never)]
    pub(super) fn declared_constant(&mut self, target: Node, call: Node) -> Option<Word> {
        let (callee, argument) = (call.first, call.second());
        let is_declaration = call.kind == Kind::Call
            && callee.word == known::CONST
            && callee.kind == Kind::Name
            && target.kind == Kind::Name
            && argument.exists()
            && !argument.next.exists()
            && self.function().has_namespace();
        let value = if is_declaration { self.constant(argument)? } else { return None };
        let (name, is_certain) = (self.parser.name(target), self.function().branches == 0);
        // A name declared twice, or only on some paths, has no one value.
        if !self.declared_constants.replace(name.0, Word::ELLIPSIS.0) && is_certain {
            self.declared_constants.push(name.0, value.0);
        }
        Some(value)
    }
}

/// `None` if the product might not fit.
#[inline(never)]
fn multiply(left: i64, right: i64) -> Option<i64> {
    let bits = |value: i64| i64::BITS - value.unsigned_abs().leading_zeros();
    (bits(left) + bits(right) < i64::BITS).then(|| left.wrapping_mul(right))
}

#[inline(never)]
fn fold_ints(operator: BinaryOp, left: i64, right: i64) -> Option<i64> {
    // Within these bounds a sum cannot overflow.
    if !matches!((left >> 62, right >> 62), (-1..=0, -1..=0)) {
        return None;
    }
    let (count, divisor) = (u32::try_from(right).ok().filter(|&count| count < 63), u32::try_from(right).unwrap_or(0));
    Some(match operator {
        BinaryOp::Add => left + right,
        BinaryOp::Subtract => left - right,
        BinaryOp::Multiply => return multiply(left, right),
        BinaryOp::FloorDivide => u32::try_from(left).ok()?.checked_div(divisor)?.into(),
        BinaryOp::Remainder => u32::try_from(left).ok()?.checked_rem(divisor)?.into(),
        BinaryOp::ShiftLeft => return multiply(left, 1 << count?),
        BinaryOp::ShiftRight => left >> count?,
        BinaryOp::And => left & right,
        BinaryOp::Or => left | right,
        BinaryOp::Xor => left ^ right,
        BinaryOp::Power => return (0..count?).try_fold(1, |power, _| multiply(power, left)),
        BinaryOp::Divide | BinaryOp::MatrixMultiply => return None,
    })
}

fn fold_floats(operator: BinaryOp, left: f64, right: f64) -> Option<f64> {
    let value = match operator {
        BinaryOp::Add => left + right,
        BinaryOp::Subtract => left - right,
        BinaryOp::Multiply => left * right,
        BinaryOp::Divide => left / right,
        _ => return None,
    };
    // That leaves a division by zero to raise when the code runs.
    value.is_finite().then_some(value)
}
