//! `import` statements.

use super::name::Access;
use super::{Generator, Register};
use crate::tree::{Id, for_siblings};
use crate::word::{Word, class, tag};
use crate::{Intrinsic, known};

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
        let callee = self.push_intrinsic(Intrinsic::ImportFrom);
        self.push_copy(module);
        self.push_constant(name);
        self.call_in_place(callee)
    }

    pub(super) fn import(&mut self, first: Id) {
        let top = self.top();
        for_siblings!(alias from first, in self, {
            let name = self.parser.name(alias);
            let mut module = self.push_module(name, Word::NONE, Word::small(0));
            // `import a.b.c as d` gives the package `a`, and has to walk down from there.
            let mut index = 1;
            while self.node(alias).detail != 0
                && let Some(part) = self.part_of_name(name, index)
            {
                (module, index) = (self.push_imported(module, part), index + 1);
            }
            self.change_name(Access::Store, module, self.first(alias));
            self.free_from(top);
        });
    }

    fn part_of_name(&mut self, dotted: Word, index: usize) -> Option<Word> {
        let pool = self.pool();
        let start = pool.draft.len();
        pool.draft_text(dotted);
        let part = pool.draft[start..].split(|&byte| byte == b'.').nth(index);
        let word = part.map(|part| pool.entries.intern(class::NAME, part));
        pool.draft.truncate(start);
        word
    }

    pub(super) fn import_from(&mut self, id: Id) {
        let (name, level, aliases) = (self.parser.name(id), self.node(self.first(id)).word, self.second(id));
        if name == known::FUTURE && level == Word::small(0) {
            self.check_future_import(id, aliases);
        } else {
            self.is_in_prologue = false;
        }
        let start = self.words.len();
        if !aliases.exists() {
            self.words.push(known::STAR.0);
        }
        for_siblings!(alias from aliases, in self, {
            self.words.push(self.node(alias).word.0);
        });
        let from_list = self.finish_words(tag::TUPLE, start);
        let module = self.push_module(name, from_list, level);
        if !aliases.exists() {
            self.push_intrinsic_of(Intrinsic::ImportStar, module);
        }
        for_siblings!(alias from aliases, in self, {
            let name = self.parser.name(alias);
            let value = self.push_imported(module, name);
            self.change_name(Access::Store, value, self.first(alias));
            self.free_from(value);
        });
    }

    #[cold]
    fn check_future_import(&mut self, id: Id, aliases: Id) {
        if !self.is_in_prologue {
            self.parser.fail(id, "from __future__ imports must occur at the beginning of the file");
        } else if !aliases.exists() {
            self.parser.fail(self.first(id), "future feature * is not defined");
        }
        for_siblings!(alias from aliases, in self, {
            let feature = self.node(alias).word;
            match self.pool().text(feature) {
                b"braces" => self.parser.fail(alias, "not a chance"),
                text if known::is_listed(text, FUTURE_FEATURES) => {}
                _ => self.parser.fail_naming(alias, "future feature % is not defined", feature),
            }
        });
    }
}
