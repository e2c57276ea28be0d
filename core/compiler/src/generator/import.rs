//! `import` statements.

use anthill_packed::{Packed, packed};

use super::name::Access;
use super::{Generator, Register};
use crate::WHOLE_LANGUAGE;
use crate::tree::Node;
use crate::word::{Word, class, tag};
use crate::{Intrinsic, known};

const NO_SUCH_FEATURE: Packed = packed!("future feature % is not defined");
const FUTURE_FEATURES: &str = "annotations division print_function absolute_import unicode_literals with_statement \
    generators nested_scopes generator_stop";

impl Generator<'_> {
    fn push_module(&mut self, name: Word, from_list: Word, level: Word) -> Register {
        let callee = self.push_intrinsic(Intrinsic::ImportName);
        for argument in [name, from_list, level] {
            self.push_constant(argument);
        }
        self.call_in_place(callee)
    }

    fn push_imported(&mut self, module: Register, name: Word) -> Register {
        let callee = self.push_intrinsic_with(Intrinsic::ImportFrom, module);
        self.push_constant(name);
        self.call_in_place(callee)
    }

    #[inline(never)]
    pub(super) fn import(&mut self, first: Node) {
        let top = self.top();
        for alias in first.onward() {
            let name = self.parser.name(alias);
            let mut module = self.push_module(name, Word::NONE, Word::small(0));
            // `import a.b.c as d` gives the package `a`, and has to walk down from there.
            let mut index = 1;
            while alias.detail != 0
                && let Some(part) = self.part_of_name(name, index)
            {
                (module, index) = (self.push_imported(module, part), index + 1);
            }
            self.change_name(Access::Store, module, alias.first);
            self.free_from(top);
        }
    }

    #[inline(never)]
    fn part_of_name(&mut self, dotted: Word, index: usize) -> Option<Word> {
        let pool = self.pool();
        let start = pool.draft.len();
        pool.draft_text(dotted);
        let part = known::part(pool.draft.since(start), b'.', index);
        let word = part.map(|part| pool.entries.intern(class::NAME, part));
        pool.draft.truncate(start);
        word
    }

    #[inline(never)]
    pub(super) fn import_from(&mut self, node: Node) {
        let (name, level, aliases) = (self.parser.name(node), node.first.word, node.second());
        if name == known::FUTURE && level == Word::small(0) {
            self.check_future_import(node, aliases);
        } else {
            self.is_in_prologue = false;
        }
        let start = self.words.len();
        if !aliases.exists() {
            self.words.push(known::STAR.0);
        }
        for alias in aliases.onward() {
            self.words.push(alias.word.0);
        }
        let from_list = self.finish_words(tag::TUPLE, start);
        let module = self.push_module(name, from_list, level);
        if !aliases.exists() {
            self.push_intrinsic_of(Intrinsic::ImportStar, module);
        }
        for alias in aliases.onward() {
            let name = self.parser.name(alias);
            let value = self.push_imported(module, name);
            self.change_name(Access::Store, value, alias.first);
            self.free_from(value);
        }
    }

    #[cold]
    fn check_future_import(&mut self, node: Node, aliases: Node) {
        if !self.is_in_prologue {
            self.parser.fail(node, packed!("from __future__ imports must occur at the beginning of the file"));
        } else if !aliases.exists() {
            self.parser.fail_naming(node.first, NO_SUCH_FEATURE, known::STAR);
        }
        for alias in aliases.onward() {
            let feature = alias.word;
            match self.pool().text(feature) {
                text if known::is_listed(text, FUTURE_FEATURES) => {}
                text if WHOLE_LANGUAGE && known::is_listed(text, "braces") => {
                    self.parser.fail(alias, packed!("not a chance"))
                }
                _ => self.parser.fail_naming(alias, NO_SUCH_FEATURE, feature),
            }
        }
    }
}
