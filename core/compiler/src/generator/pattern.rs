//! The `match` statement.
//!
//! Each name that a pattern captures gets a temporary, and the names are bound only once the whole
//! pattern has matched. `words` holds those names in the order of their temporaries, and after them the
//! names captured so far on the way through the pattern.

use anthill_packed::{Packed, packed};

use super::name::Access;
use super::{Generator, Label, Register};
use crate::image::Constant;
use crate::isa::Op;
use crate::lexer::Span;
use crate::tree::{Kind, Node};
use crate::word::Word;
use crate::{Intrinsic, known};

/// The pattern of one `case`.
struct Case {
    /// The first of the temporaries.
    slots: Register,
    /// Where the two lists start in `words`.
    names: usize,
    captured: usize,
}

impl Generator<'_> {
    #[inline(never)]
    pub(super) fn match_statement(&mut self, node: Node) {
        let subject = self.push(node.first);
        let (mark, mut done, mut catch_all) = (self.parser.mark(), Label::NEW, None);
        loop {
            let clause = self.clause(mark, true);
            if clause.is_end() {
                return self.bind(done);
            }
            self.refuse_unreachable(catch_all);
            let (pattern, guard, mut failed) = (clause.first, clause.second(), Label::NEW);
            self.case_pattern(pattern, subject, &mut failed);
            if guard.exists() {
                self.branch(guard, false, &mut failed);
            }
            catch_all = if guard.exists() { None } else { self.irrefutable(pattern) };
            self.block();
            self.jump(&mut done);
            self.bind(failed);
        }
    }

    /// The name in a pattern that matches anything, if it has one, and where it is.
    fn irrefutable(&self, mut pattern: Node) -> Option<(Word, Span)> {
        loop {
            pattern = match pattern.kind {
                Kind::Name => return Some((pattern.word, pattern.span)),
                Kind::As => pattern.first,
                Kind::Or => pattern.last,
                _ => return None,
            };
        }
    }

    fn refuse_unreachable(&mut self, catch_all: Option<(Word, Span)>) {
        match catch_all {
            Some((known::WILDCARD, span)) => {
                self.parser.lexer.fail(span, packed!("wildcard makes remaining patterns unreachable"))
            }
            Some((name, span)) => self.parser.lexer.fail_naming(
                span,
                packed!("name capture '%' makes remaining patterns unreachable"),
                name,
            ),
            None => {}
        }
    }

    #[inline(never)]
    fn case_pattern(&mut self, pattern: Node, subject: Register, failed: &mut Label) {
        let (slots, names) = (self.top(), self.words.len());
        self.list_captures(pattern);
        let case = Case { slots, names, captured: self.words.len() };
        self.pattern(&case, pattern, subject, failed);
        for index in names..case.captured {
            self.access_name(Access::Store, slots.plus((index - names) as u32), Word(self.words[index]));
        }
        self.words.truncate(names);
        self.free_from(slots);
    }

    fn list_captures(&mut self, node: Node) {
        let kind = node.kind;
        match kind {
            Kind::Name if node.word != known::WILDCARD => {
                let name = self.parser.name(node);
                self.parser.check_assignable(node, name);
                self.words.push(name.0);
                self.temporary();
            }
            Kind::Attribute | Kind::Joined => {}
            _ if self.parser.is_too_deep() => {}
            Kind::Or => self.list_captures(node.first),
            _ => {
                for child in if kind == Kind::Call { node.second() } else { node.first }.onward() {
                    self.list_captures(child);
                }
            }
        }
    }

    fn is_wildcard(&self, node: Node) -> bool {
        let node = if node.kind == Kind::Starred { node.first } else { node };
        node.kind == Kind::Name && node.word == known::WILDCARD
    }

    #[inline(never)]
    fn pattern(&mut self, case: &Case, node: Node, subject: Register, failed: &mut Label) {
        if self.is_wildcard(node) || self.parser.is_too_deep() {
            return;
        }
        let top = self.top();
        self.line = node.line;
        match node.kind {
            Kind::Name => self.capture_pattern(case, node, subject),
            Kind::As | Kind::Starred | Kind::Keyword => {
                for child in node.children() {
                    self.pattern(case, child, subject, failed);
                }
            }
            Kind::Or => self.alternatives(case, node, subject, failed),
            Kind::List => self.sequence_pattern(case, node, subject, failed),
            Kind::Dict => self.mapping_pattern(case, node, subject, failed),
            Kind::Call => self.class_pattern(case, node, subject, failed),
            Kind::Joined => self.parser.fail(node, packed!("patterns may only match literals and attribute lookups")),
            _ => self.value_pattern(node, subject, failed),
        }
        self.free_from(top);
    }

    fn value_pattern(&mut self, node: Node, subject: Register, failed: &mut Label) {
        match self.constant(node) {
            Some(Word::NONE) => self.emit1(Op::JumpIfNotNone, subject),
            Some(Word::TRUE | Word::FALSE) => {
                let value = self.push(node);
                self.emit(Op::Is, value, subject, value);
                self.emit1(Op::JumpIfFalse, value);
            }
            Some(word) => {
                let index = self.constant_index(word);
                self.emit2(Op::JumpUnlessEqualConstant, subject, index);
            }
            None => {
                let value = self.push(node);
                self.emit2(Op::JumpUnlessEqual, subject, value);
            }
        }
        self.aim(failed);
    }

    fn capture_pattern(&mut self, case: &Case, node: Node, subject: Register) {
        let name = self.parser.name(node);
        let position = |words: &[u32]| words.iter().position(|&word| word == name.0);
        if position(&self.words[case.captured..]).is_some() {
            self.parser.fail_naming(node, packed!("multiple assignments to name '%' in pattern"), name);
        }
        if let Some(index) = position(&self.words[case.names..case.captured]) {
            self.copy(case.slots.plus(index as u32), subject);
        }
        self.words.push(name.0);
    }

    #[inline(never)]
    fn alternatives(&mut self, case: &Case, node: Node, subject: Register, failed: &mut Label) {
        let start = self.words.len();
        let (mut matched, mut end) = (Label::NEW, start);
        for alternative in node.children() {
            // The first alternative's names are set aside, in a form that no capture is taken for.
            self.words[start..end].iter_mut().for_each(|name| *name |= 1);
            let mut next = Label::NEW;
            self.pattern(case, alternative, subject, if alternative == node.last { &mut *failed } else { &mut next });
            if alternative == node.first {
                end = self.words.len();
            } else {
                let (expected, found) = self.words[start..].split_at(end - start);
                if expected.len() != found.len() || !found.iter().all(|name| expected.contains(&(name | 1))) {
                    self.parser.fail(node, packed!("alternative patterns bind different names"));
                }
                self.words.truncate(end);
            }
            if alternative != node.last {
                self.refuse_unreachable(self.irrefutable(alternative));
                self.jump(&mut matched);
                self.bind(next);
            }
        }
        self.words[start..end].iter_mut().for_each(|name| *name &= !1);
        self.bind(matched);
    }

    /// Makes the call, and fails the pattern on the result as `op` says. The result's register is then free.
    fn finish_test(&mut self, callee: Register, op: Op, failed: &mut Label) {
        self.call_in_place(callee);
        self.jump_on(op, callee, failed);
        self.free_from(callee);
    }

    #[inline(never)]
    fn sequence_pattern(&mut self, case: &Case, node: Node, subject: Register, failed: &mut Label) {
        const TWO_STARS: Packed = packed!("multiple starred names in sequence pattern");
        let (mut count, mut star, mut looks_at_items) = (0, Node::NONE, false);
        for item in node.children() {
            if item.kind == Kind::Starred && core::mem::replace(&mut star, item).exists() {
                self.parser.fail(node, TWO_STARS);
            }
            looks_at_items |= !self.is_wildcard(item);
            count += 1;
        }
        let test = self.push_intrinsic_with(Intrinsic::MatchSequence, subject);
        self.push_constant(if star.exists() && count == 1 {
            Word::NONE
        } else {
            Word::small(count - i32::from(star.exists()))
        });
        self.push_constant(Word::from_bool(star.exists()));
        self.finish_test(test, Op::JumpIfFalse, failed);
        if !looks_at_items {
            return;
        }
        if !self.is_wildcard(star) {
            let first = self.push_unpacked(node, subject, TWO_STARS);
            return self.subpatterns(case, node.first, first, failed);
        }
        // With `*_` the middle is never touched, however long it is.
        let (mut index, mut is_past_star) = (0, false);
        for item in node.children() {
            is_past_star |= item == star;
            if !self.is_wildcard(item) {
                if is_past_star {
                    self.push_intrinsic_with(Intrinsic::ItemFromEnd, subject);
                    self.push_constant(Word::small(count - index));
                    self.call_in_place(test);
                } else {
                    self.push_constant(Word::small(index));
                    self.emit(Op::GetItem, test, subject, test);
                }
                self.pattern(case, item, test, failed);
                self.free_from(test);
            }
            index += 1;
        }
    }

    /// Matches a pattern and its siblings against the registers from `register` on.
    fn subpatterns(&mut self, case: &Case, first: Node, mut register: Register, failed: &mut Label) {
        for item in first.onward() {
            match item.kind {
                Kind::DoubleStarred => {}
                Kind::Pair => self.pattern(case, item.second(), register, failed),
                _ => self.pattern(case, item, register, failed),
            }
            register = register.plus(1);
        }
    }

    /// Makes a call that gives `None` or a tuple of `count` values, and matches the subpatterns against those.
    fn match_values(&mut self, case: &Case, callee: Register, count: u32, first: Node, failed: &mut Label) {
        self.finish_test(callee, Op::JumpIfNone, failed);
        if count != 0 {
            self.hold(callee, count);
            self.emit(Op::Unpack, callee, callee, count);
            self.subpatterns(case, first, callee, failed);
        }
        self.free_from(callee);
    }

    #[inline(never)]
    fn mapping_pattern(&mut self, case: &Case, node: Node, subject: Register, failed: &mut Label) {
        let last = node.last;
        let has_rest = last.kind == Kind::DoubleStarred;
        let count = node.children().count() as u32 - u32::from(has_rest);
        let keys = self.push_intrinsic_with(Intrinsic::MatchMapping, subject);
        self.push_constant(Word::small(count as i32));
        self.finish_test(keys, Op::JumpIfFalse, failed);
        if !last.exists() {
            return;
        }
        self.parser.seen.clear();
        for pair in node.children() {
            if pair.kind == Kind::Pair {
                self.check_key(node, pair.first);
                self.push(pair.first);
            }
        }
        self.hold(keys, count.max(1));
        self.build(Op::BuildTuple, keys, count);
        let values = self.push_intrinsic_with(Intrinsic::MatchKeys, subject);
        self.push_copy(keys);
        self.match_values(case, values, count, node.first, failed);
        if has_rest {
            let rest = self.push_intrinsic_with(Intrinsic::MatchRest, subject);
            self.push_copy(keys);
            self.call_in_place(rest);
            self.pattern(case, last.first, rest, failed);
        }
    }

    /// Refuses a literal key that equals an earlier one. Any that this misses is caught when the code runs.
    fn check_key(&mut self, mapping: Node, key: Node) {
        if key.kind == Kind::Joined {
            self.parser.fail(mapping, packed!("mapping pattern keys may only match literals and attribute lookups"));
        }
        let Some(word) = self.constant(key) else { return };
        let canonical = match self.pool().constant(word) {
            Constant::Bool(value) => Word::small(value.into()),
            Constant::Float(value) if f64::from(value as i16) == value => Word::small((value as i16).into()),
            Constant::Imaginary(0.0) => Word::small(0),
            _ => word,
        };
        if !self.parser.seen.insert(canonical.0) {
            let text = self.parser.annotation_text(key);
            self.parser.fail_naming(mapping, packed!("mapping pattern checks duplicate key (%)"), text);
        }
    }

    #[inline(never)]
    fn class_pattern(&mut self, case: &Case, node: Node, subject: Register, failed: &mut Label) {
        let (mut positional, mut keywords) = (0, Node::NONE);
        self.parser.seen.clear();
        for argument in node.second().onward() {
            let name = argument.word;
            if argument.kind != Kind::Keyword {
                positional += 1;
                continue;
            }
            self.parser.check_assignable(argument.first, name);
            if !self.parser.seen.insert(name.0) {
                self.parser.fail_naming(argument.first, packed!("attribute name repeated in class pattern: %"), name);
            }
            if !keywords.exists() {
                keywords = argument;
            }
        }
        let values = self.push_intrinsic_with(Intrinsic::MatchClass, subject);
        self.push(node.first);
        self.push_constant(Word::small(positional));
        self.push_keyword_names(keywords);
        self.match_values(case, values, node.children().count() as u32 - 1, node.second(), failed);
    }
}
