//! Calls.

use anthill_macros::together;

use super::{Generator, Register};
use crate::isa::Op;
use crate::tree::{Display, Id, Kind, flag, for_siblings};
use crate::word::tag;

impl Generator<'_> {
    #[together(second_pass)]
    pub(super) fn call(&mut self, to: Register, id: Id) {
        let (base, callee) = (self.top(), self.first(id));
        let is_method = self.kind(callee) == Kind::Attribute && !self.node(id).has(flag::UNPACKS);
        if is_method {
            self.line = self.node(callee).line;
            self.attribute(base, callee, true);
            self.hold(base, 2);
        } else {
            self.push(callee);
        }
        self.finish_call(to, base, id, is_method);
    }

    /// Evaluates a call's arguments and makes the call. The callee is at `base`, and any registers in use
    /// above it hold the first arguments.
    #[together(second_pass)]
    pub(super) fn finish_call(&mut self, to: Register, base: Register, id: Id, is_method: bool) {
        if self.node(id).has(flag::UNPACKS) {
            return self.unpacking_call(to, base, self.second(id));
        }
        let mut keywords = Id::NONE;
        for_siblings!(argument from self.second(id), in self, {
            if self.kind(argument) != Kind::Keyword {
                self.push(argument);
                continue;
            }
            if !keywords.exists() {
                keywords = argument;
            }
            self.push(self.first(argument));
        });
        let count = self.top().index() - base.index() - 1 - u32::from(is_method);
        if keywords.exists() {
            self.push_keyword_names(keywords);
        }
        self.emit(Op::Call.plus(usize::from(is_method) + 2 * usize::from(keywords.exists())), to, base, count);
    }

    /// Pushes a tuple of the words of a `Keyword` and its later siblings.
    #[inline(never)]
    pub(super) fn push_keyword_names(&mut self, first: Id) {
        let start = self.words.len();
        for_siblings!(keyword from first, in self, {
            self.words.push(self.node(keyword).word.0);
        });
        let names = self.finish_words(tag::TUPLE, start);
        self.push_constant(names);
    }

    #[inline(never)]
    fn unpacking_call(&mut self, to: Register, callee: Register, first: Id) {
        let is_keyword = |kind| matches!(kind, Kind::Keyword | Kind::DoubleStarred);
        let mut keywords = first;
        while keywords.exists() && !is_keyword(self.kind(keywords)) {
            keywords = self.next(keywords);
        }
        let positional = callee.plus(1);
        if self.kind(first) == Kind::Starred && self.next(first) == keywords && self.top() == positional {
            self.push(self.first(first));
        } else {
            self.collect(positional, positional, first..keywords, Display::List, true);
            self.hold(positional, 1);
        }
        if keywords.exists() {
            self.keyword_dict(callee, keywords);
        }
        self.emit(Op::CallUnpacked, to, callee, keywords.exists());
    }

    /// Pushes a new dict of the keyword arguments.
    fn keyword_dict(&mut self, callee: Register, mut argument: Id) {
        let dict = self.top();
        while argument.exists() {
            let part = self.top();
            if self.kind(argument) == Kind::DoubleStarred && part != dict {
                let mapping = self.operand(self.first(argument));
                self.emit(Op::KeywordsMerge, dict, mapping, callee);
                argument = self.next(argument);
            } else {
                let mut count = 0u32;
                while self.kind(argument) == Kind::Keyword {
                    self.push_constant(self.node(argument).word);
                    self.push(self.first(argument));
                    (argument, count) = (self.next(argument), count + 1);
                }
                self.emit(Op::BuildDict, part, part, count);
                if part != dict {
                    self.emit(Op::KeywordsMerge, dict, part, callee);
                }
            }
            self.hold(dict, 1);
        }
    }
}
