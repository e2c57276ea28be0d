//! Calls.

use anthill_macros::together;

use super::{Generator, Register};
use crate::isa::Op;
use crate::tree::{Display, Kind, Node, flag};
use crate::word::tag;

impl Generator<'_> {
    #[together(second_pass)]
    pub(super) fn call(&mut self, to: Register, node: Node) {
        let (base, callee) = (self.top(), node.first);
        let is_method = callee.kind == Kind::Attribute && !node.has(flag::UNPACKS);
        if is_method {
            self.line = callee.line;
            self.attribute(base, callee, true);
            self.hold(base, 2);
        } else {
            self.push(callee);
        }
        self.finish_call(to, base, node, is_method);
    }

    /// Evaluates a call's arguments and makes the call. The callee is at `base`, and any registers in use
    /// above it hold the first arguments.
    #[together(second_pass)]
    pub(super) fn finish_call(&mut self, to: Register, base: Register, node: Node, is_method: bool) {
        if node.has(flag::UNPACKS) {
            return self.unpacking_call(to, base, node.second());
        }
        let mut keywords = Node::NONE;
        for argument in node.second().onward() {
            if argument.kind != Kind::Keyword {
                self.push(argument);
                continue;
            }
            if !keywords.exists() {
                keywords = argument;
            }
            self.push(argument.first);
        }
        let count = self.top().index() - base.index() - 1 - u32::from(is_method);
        if keywords.exists() {
            self.push_keyword_names(keywords);
        }
        self.emit(Op::Call.plus(usize::from(is_method) + 2 * usize::from(keywords.exists())), to, base, count);
    }

    /// Pushes a tuple of the words of a `Keyword` and its later siblings.
    #[inline(never)]
    pub(super) fn push_keyword_names(&mut self, first: Node) {
        let start = self.words.len();
        for keyword in first.onward() {
            self.words.push(keyword.word.0);
        }
        let names = self.finish_words(tag::TUPLE, start);
        self.push_constant(names);
    }

    #[inline(never)]
    fn unpacking_call(&mut self, to: Register, callee: Register, first: Node) {
        let is_keyword = |kind| matches!(kind, Kind::Keyword | Kind::DoubleStarred);
        let mut keywords = first;
        while keywords.exists() && !is_keyword(keywords.kind) {
            keywords = keywords.next;
        }
        let positional = callee.plus(1);
        if first.kind == Kind::Starred && first.next == keywords && self.top() == positional {
            self.push(first.first);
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
    fn keyword_dict(&mut self, callee: Register, mut argument: Node) {
        let dict = self.top();
        while argument.exists() {
            let part = self.top();
            if argument.kind == Kind::DoubleStarred && part != dict {
                let mapping = self.operand(argument.first);
                self.emit(Op::KeywordsMerge, dict, mapping, callee);
                argument = argument.next;
            } else {
                let mut count = 0u32;
                while argument.kind == Kind::Keyword {
                    self.push_constant(argument.word);
                    self.push(argument.first);
                    (argument, count) = (argument.next, count + 1);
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
