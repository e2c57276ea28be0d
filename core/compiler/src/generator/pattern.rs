//! The `match` statement.
//!
//! Each name that a pattern captures gets a temporary, and the names are bound only once the whole
//! pattern has matched. `words` holds those names in the order of their temporaries, and after them the
//! names captured so far on the way through the pattern.

use super::name::Access;
use super::{Generator, Label, Register};
use crate::image::Constant;
use crate::isa::Op;
use crate::lexer::Span;
use crate::tree::{Id, Kind, for_siblings};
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
    pub(super) fn match_statement(&mut self, id: Id) {
        let subject = self.push(self.first(id));
        let (mark, mut done, mut catch_all) = (self.parser.mark(), Label::NEW, None);
        loop {
            let clause = self.clause(mark, true);
            if self.parser.is_end(clause) {
                return self.bind(done);
            }
            self.refuse_unreachable(catch_all);
            let (pattern, guard, mut failed) = (self.first(clause), self.second(clause), Label::NEW);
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
    fn irrefutable(&self, mut pattern: Id) -> Option<(Word, Span)> {
        loop {
            let node = self.node(pattern);
            pattern = match node.kind {
                Kind::Name => return Some((node.word, node.span)),
                Kind::As => node.first,
                Kind::Or => node.last,
                _ => return None,
            };
        }
    }

    fn refuse_unreachable(&mut self, catch_all: Option<(Word, Span)>) {
        match catch_all {
            Some((known::WILDCARD, span)) => {
                self.parser.lexer.fail(span, "wildcard makes remaining patterns unreachable")
            }
            Some((name, span)) => {
                self.parser.lexer.fail_naming(span, "name capture '%' makes remaining patterns unreachable", name)
            }
            None => {}
        }
    }

    #[inline(never)]
    fn case_pattern(&mut self, pattern: Id, subject: Register, failed: &mut Label) {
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

    fn list_captures(&mut self, id: Id) {
        let node = self.node(id);
        let (kind, first, word) = (node.kind, node.first, node.word);
        match kind {
            Kind::Name if word != known::WILDCARD => {
                let name = self.parser.name(id);
                self.parser.check_assignable(id, name);
                self.words.push(name.0);
                self.temporary();
            }
            Kind::Attribute | Kind::Joined => {}
            _ if self.parser.is_too_deep() => {}
            Kind::Or => self.list_captures(first),
            _ => for_siblings!(child from if kind == Kind::Call { self.next(first) } else { first }, in self, {
                self.list_captures(child);
            }),
        }
    }

    fn is_wildcard(&self, id: Id) -> bool {
        let node = self.node(if self.kind(id) == Kind::Starred { self.first(id) } else { id });
        node.kind == Kind::Name && node.word == known::WILDCARD
    }

    #[inline(never)]
    fn pattern(&mut self, case: &Case, id: Id, subject: Register, failed: &mut Label) {
        if self.is_wildcard(id) || self.parser.is_too_deep() {
            return;
        }
        let top = self.top();
        self.line = self.node(id).line;
        match self.kind(id) {
            Kind::Name => self.capture_pattern(case, id, subject),
            Kind::As | Kind::Starred | Kind::Keyword => for_siblings!(child from self.first(id), in self, {
                self.pattern(case, child, subject, failed);
            }),
            Kind::Or => self.alternatives(case, id, subject, failed),
            Kind::List => self.sequence_pattern(case, id, subject, failed),
            Kind::Dict => self.mapping_pattern(case, id, subject, failed),
            Kind::Call => self.class_pattern(case, id, subject, failed),
            Kind::Joined => self.parser.fail(id, "patterns may only match literals and attribute lookups"),
            _ => self.value_pattern(id, subject, failed),
        }
        self.free_from(top);
    }

    fn value_pattern(&mut self, id: Id, subject: Register, failed: &mut Label) {
        match self.constant(id) {
            Some(Word::NONE) => self.emit1(Op::JumpIfNotNone, subject),
            Some(Word::TRUE | Word::FALSE) => {
                let value = self.push(id);
                self.emit(Op::Is, value, subject, value);
                self.emit1(Op::JumpIfFalse, value);
            }
            Some(word) => {
                let index = self.constant_index(word);
                self.emit2(Op::JumpUnlessEqualConstant, subject, index);
            }
            None => {
                let value = self.push(id);
                self.emit2(Op::JumpUnlessEqual, subject, value);
            }
        }
        self.aim(failed);
    }

    fn capture_pattern(&mut self, case: &Case, id: Id, subject: Register) {
        let name = self.parser.name(id);
        let position = |words: &[u32]| words.iter().position(|&word| word == name.0);
        if position(&self.words[case.captured..]).is_some() {
            self.parser.fail_naming(id, "multiple assignments to name '%' in pattern", name);
        }
        if let Some(index) = position(&self.words[case.names..case.captured]) {
            self.copy(case.slots.plus(index as u32), subject);
        }
        self.words.push(name.0);
    }

    #[inline(never)]
    fn alternatives(&mut self, case: &Case, id: Id, subject: Register, failed: &mut Label) {
        let (first, last, start) = (self.first(id), self.node(id).last, self.words.len());
        let (mut matched, mut end) = (Label::NEW, start);
        for_siblings!(alternative from first, in self, {
            // The first alternative's names are set aside, in a form that no capture is taken for.
            self.words[start..end].iter_mut().for_each(|name| *name |= 1);
            let mut next = Label::NEW;
            self.pattern(case, alternative, subject, if alternative == last { &mut *failed } else { &mut next });
            if alternative == first {
                end = self.words.len();
            } else {
                let (expected, found) = self.words[start..].split_at(end - start);
                if expected.len() != found.len() || !found.iter().all(|name| expected.contains(&(name | 1))) {
                    self.parser.fail(id, "alternative patterns bind different names");
                }
                self.words.truncate(end);
            }
            if alternative != last {
                self.refuse_unreachable(self.irrefutable(alternative));
                self.jump(&mut matched);
                self.bind(next);
            }
        });
        self.words[start..end].iter_mut().for_each(|name| *name &= !1);
        self.bind(matched);
    }

    /// Starts a call of an intrinsic, with the subject as its first argument.
    fn push_test(&mut self, intrinsic: Intrinsic, subject: Register) -> Register {
        let callee = self.push_intrinsic(intrinsic);
        self.push_copy(subject);
        callee
    }

    /// Makes the call, and fails the pattern on the result as `op` says. The result's register is then free.
    fn finish_test(&mut self, callee: Register, op: Op, failed: &mut Label) {
        self.call_in_place(callee);
        self.jump_on(op, callee, failed);
        self.free_from(callee);
    }

    #[inline(never)]
    fn sequence_pattern(&mut self, case: &Case, id: Id, subject: Register, failed: &mut Label) {
        const TWO_STARS: &str = "multiple starred names in sequence pattern";
        let (mut count, mut star, mut looks_at_items) = (0, Id::NONE, false);
        for_siblings!(item from self.first(id), in self, {
            if self.kind(item) == Kind::Starred && core::mem::replace(&mut star, item).exists() {
                self.parser.fail(id, TWO_STARS);
            }
            looks_at_items |= !self.is_wildcard(item);
            count += 1;
        });
        let test = self.push_test(Intrinsic::MatchSequence, subject);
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
            let first = self.push_unpacked(id, subject, TWO_STARS);
            return self.subpatterns(case, self.first(id), first, failed);
        }
        // With `*_` the middle is never touched, however long it is.
        let (mut index, mut is_past_star) = (0, false);
        for_siblings!(item from self.first(id), in self, {
            is_past_star |= item == star;
            if !self.is_wildcard(item) {
                if is_past_star {
                    self.push_test(Intrinsic::ItemFromEnd, subject);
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
        });
    }

    /// Matches a pattern and its siblings against the registers from `register` on.
    fn subpatterns(&mut self, case: &Case, first: Id, mut register: Register, failed: &mut Label) {
        for_siblings!(item from first, in self, {
            match self.kind(item) {
                Kind::DoubleStarred => {}
                Kind::Pair => self.pattern(case, self.second(item), register, failed),
                _ => self.pattern(case, item, register, failed),
            }
            register = register.plus(1);
        });
    }

    /// Makes a call that gives `None` or a tuple of `count` values, and matches the subpatterns against those.
    fn match_values(&mut self, case: &Case, callee: Register, count: u32, first: Id, failed: &mut Label) {
        self.finish_test(callee, Op::JumpIfNone, failed);
        if count != 0 {
            self.hold(callee, count);
            self.emit(Op::Unpack, callee, callee, count);
            self.subpatterns(case, first, callee, failed);
        }
        self.free_from(callee);
    }

    #[inline(never)]
    fn mapping_pattern(&mut self, case: &Case, id: Id, subject: Register, failed: &mut Label) {
        let last = self.node(id).last;
        let has_rest = self.kind(last) == Kind::DoubleStarred;
        let count = self.parser.tree.count_children(id) - u32::from(has_rest);
        let keys = self.push_test(Intrinsic::MatchMapping, subject);
        self.push_constant(Word::small(count as i32));
        self.finish_test(keys, Op::JumpIfFalse, failed);
        if !last.exists() {
            return;
        }
        self.parser.seen.clear();
        for_siblings!(pair from self.first(id), in self, {
            if self.kind(pair) == Kind::Pair {
                self.check_key(id, self.first(pair));
                self.push(self.first(pair));
            }
        });
        self.hold(keys, count.max(1));
        self.emit(Op::BuildTuple, keys, keys, count);
        self.hold(keys, 1);
        let values = self.push_test(Intrinsic::MatchKeys, subject);
        self.push_copy(keys);
        self.match_values(case, values, count, self.first(id), failed);
        if has_rest {
            let rest = self.push_test(Intrinsic::MatchRest, subject);
            self.push_copy(keys);
            self.call_in_place(rest);
            self.pattern(case, self.first(last), rest, failed);
        }
    }

    /// Refuses a literal key that equals an earlier one. Any that this misses is caught when the code runs.
    fn check_key(&mut self, mapping: Id, key: Id) {
        if self.kind(key) == Kind::Joined {
            self.parser.fail(mapping, "mapping pattern keys may only match literals and attribute lookups");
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
            self.parser.fail_naming(mapping, "mapping pattern checks duplicate key (%)", text);
        }
    }

    #[inline(never)]
    fn class_pattern(&mut self, case: &Case, id: Id, subject: Register, failed: &mut Label) {
        let (mut positional, mut keywords) = (0, Id::NONE);
        self.parser.seen.clear();
        for_siblings!(argument from self.second(id), in self, {
            let name = self.node(argument).word;
            if self.kind(argument) != Kind::Keyword {
                positional += 1;
                continue;
            }
            self.parser.check_assignable(self.first(argument), name);
            if !self.parser.seen.insert(name.0) {
                self.parser.fail_naming(self.first(argument), "attribute name repeated in class pattern: %", name);
            }
            if !keywords.exists() {
                keywords = argument;
            }
        });
        let values = self.push_test(Intrinsic::MatchClass, subject);
        self.push(self.first(id));
        self.push_constant(Word::small(positional));
        self.push_keyword_names(keywords);
        self.match_values(case, values, self.parser.tree.count_children(id) - 1, self.second(id), failed);
    }
}
