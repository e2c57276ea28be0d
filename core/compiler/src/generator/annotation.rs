//! Annotations and type parameters, which are evaluated only when something asks for them.
//!
//! The annotations of a function, a class or a module become one `__annotate__` function that returns
//! a dict. An annotated variable under an `if` or the like counts only if its statement ran, which it
//! records by adding its offset to the set `__conditional_annotations__`.
//!
//! Such a function takes more room than a short `def` itself, and hardly ever runs. So where the annotations of a `def`
//! mean the same when evaluated in its globals, their text goes into its record instead, for the runtime to compile.

use anthill_macros::together;

use super::function::Function;
use super::name::Access;
use super::{Generator, Label, Register};
use crate::isa::{FunctionPart, Op};
use crate::scope::{Key, ScopeKind, contains};
use crate::tree::{Kind, Node};
use crate::word::{Word, class, tag};
use crate::{Intrinsic, known};

impl Generator<'_> {
    /// Gives a new `__annotate__` function its parameter, and returns the register for its dict.
    fn start_annotate(&mut self) -> Register {
        self.temporary();
        let function = self.function();
        function.list_parameter(known::FORMAT, false);
        (function.parameter_counts, function.locals_end) = ([1, 1, 0], function.top);
        function.top
    }

    fn push_annotation(&mut self, name: Word, annotation: Node) {
        self.push_constant(name);
        if self.scopes.annotations_are_text {
            let text = self.parser.annotation_text(annotation);
            self.push_constant(text);
        } else {
            self.push_unstarred(annotation);
        }
    }

    /// `*Ts` stands for the one item that `Ts` yields.
    fn push_unstarred(&mut self, node: Node) -> Register {
        if node.kind != Kind::Starred {
            return self.push(node);
        }
        let register = self.push(node.first);
        self.emit(Op::Unpack, register, register, 1u32);
        register
    }

    /// Calls `visit` with the name and the node of each annotation of a `def`, and returns how many there are.
    #[together(second_pass)]
    fn each_annotation(&mut self, parameters: Node, visit: fn(&mut Self, Word, Node)) -> u32 {
        let (returned, mut count) = (parameters.next, 0);
        for parameter in parameters.children() {
            if parameter.first.is_present() {
                let name = self.parser.name(parameter);
                visit(self, name, parameter.first);
                count += 1;
            }
        }
        if returned.exists() {
            visit(self, known::RETURN, returned);
        }
        count + u32::from(returned.exists())
    }

    /// Puts the annotations of the current `def` in its record. Returns whether it could, or there are none.
    #[together(second_pass)]
    pub(super) fn keep_annotations_as_text(&mut self, parameters: Node) -> bool {
        let start = self.words.len();
        let count = self.each_annotation(parameters, Self::list_annotation);
        let is_whole = self.words.len() == start + 2 * count as usize;
        if is_whole && count != 0 {
            self.function().annotations = self.finish_words(tag::TUPLE, start);
        }
        self.words.truncate(start);
        is_whole
    }

    /// Adds the name and the text to `words`, if the text alone says what the annotation means.
    #[inline(never)]
    fn list_annotation(&mut self, name: Word, annotation: Node) {
        let depth = self.functions.depth();
        let outer = self.functions.at(depth - 1);
        let sees_only_globals = depth == 1
            || depth == 2 && outer.kind == ScopeKind::Class && outer.contains & contains::NAMESPACE_CELL == 0;
        let text = if self.scopes.annotations_are_text {
            self.parser.annotation_text(annotation)
        } else if sees_only_globals && let Some(source) = self.parser.plain_source(annotation) {
            source
        } else {
            return;
        };
        self.words.push(name.0);
        self.words.push(text.0);
    }

    #[inline(never)]
    pub(super) fn annotate_function(&mut self, function: Register, parameters: Node) {
        if !self.enter_function(ScopeKind::Annotation, known::ANNOTATE, Key::NONE) {
            return;
        }
        let dict = self.start_annotate();
        let count = self.each_annotation(parameters, Self::push_annotation);
        self.build(Op::BuildDict, dict, count);
        let annotate = self.push_function_returning(dict);
        self.emit(Op::SetFunctionPart, function, annotate, FunctionPart::Annotate as u8);
        self.free_from(annotate);
    }

    #[inline(never)]
    pub(super) fn annotated_assignment(&mut self, target: Node, annotation: Node) {
        let value = annotation.next;
        if value.exists() {
            self.assign(target, value);
        } else if target.kind != Kind::Name {
            for part in target.children() {
                self.operand(part);
            }
        }
        let name = self.parser.name(target);
        self.parser.check_assignable(target, name);
        if !target.is_bare(Kind::Name) || !self.function().has_namespace() {
            return;
        }
        let condition = (self.function().branches != 0).then(|| Word::small(target.span.start as i32));
        if let Some(condition) = condition {
            let (set, offset) = self.push_condition(condition);
            self.emit(Op::SetAdd, set, offset, 1u32);
        }
        if !self.enter_annotator() {
            return;
        }
        let (dict, mut skipped) = (self.function().locals_end, Label::NEW);
        if let Some(condition) = condition {
            let (set, offset) = self.push_condition(condition);
            self.emit(Op::In, set, offset, set);
            self.jump_on(Op::JumpIfFalse, set, &mut skipped);
            self.free_from(set);
        }
        self.push_annotation(name, annotation);
        self.emit(Op::DictInsert, dict, dict.plus(1), 1u32);
        self.bind(skipped);
        self.hold(dict, 1);
        self.leave_annotator();
    }

    fn push_condition(&mut self, condition: Word) -> (Register, Register) {
        let set = self.push_name(known::CONDITIONAL_ANNOTATIONS);
        (set, self.push_constant(condition))
    }

    pub(super) fn start_conditional_annotations(&mut self) {
        let set = self.push_empty(Op::BuildSet);
        self.pop_into_namespace(set, known::CONDITIONAL_ANNOTATIONS);
    }

    /// Goes on with the `__annotate__` function of the current class or module. Returns whether it could.
    #[must_use]
    fn enter_annotator(&mut self) -> bool {
        let function = self.function();
        if function.annotator.is_none() {
            function.annotator = Function::create(function.code.scratch());
        }
        if function.annotator.is_none() || !self.functions.enter() {
            return false;
        }
        if !self.swap_annotator() {
            self.start_function(ScopeKind::Annotation, known::ANNOTATE, Key::NONE);
            self.start_annotate();
            self.push_empty(Op::BuildDict);
        }
        true
    }

    fn leave_annotator(&mut self) {
        self.swap_annotator();
        self.functions.leave();
    }

    /// Exchanges the current function with the annotator of the one around it. Returns whether that had begun.
    fn swap_annotator(&mut self) -> bool {
        let (outer, current) = self.functions.outer_and_current();
        if let Some(annotator) = &mut outer.annotator {
            core::mem::swap(annotator, current);
        }
        core::mem::replace(&mut outer.has_annotations, true)
    }

    /// Ends the `__annotate__` function of the current class or module, if it has one, and stores it.
    pub(super) fn finish_annotations(&mut self) {
        if self.function().has_annotations && self.enter_annotator() {
            let dict = self.function().locals_end;
            self.leave(Op::Return, dict);
            let code = self.write_function();
            self.leave_annotator();
            let function = self.push_function(code);
            self.pop_into_namespace(function, known::ANNOTATE);
        }
    }

    /// Pushes a function of no arguments that evaluates an expression, or `None` if there is none.
    fn push_deferred(&mut self, name: Word, node: Node) {
        if node.is_present() && self.enter_function(ScopeKind::Annotation, name, Key::NONE) {
            let value = self.push_unstarred(node);
            self.push_function_returning(value);
        } else {
            self.push_constant(Word::NONE);
        }
    }

    /// Starts the function in which a generic definition is evaluated, and makes its type parameters.
    #[must_use]
    #[inline(never)]
    pub(super) fn enter_type_parameters(&mut self, definition: Node, name: Word, group: Node) -> bool {
        let pool = self.pool();
        let start = pool.draft.len();
        pool.draft.extend(b"<generic parameters of ");
        pool.draft_text(name);
        pool.draft.push(b'>');
        let title = pool.finish(class::STR, start);
        if !self.enter_function(ScopeKind::TypeParameters, title, Key::of(definition).of_type_parameters()) {
            return false;
        }
        let tuple = self.top();
        for parameter in group.children() {
            let (kind, name) = (parameter.detail, parameter.word);
            let callee = self.push_intrinsic(Intrinsic::TypeParameter);
            self.push_constant(Word::small(kind.into()));
            self.push_constant(name);
            self.push_deferred(name, parameter.first);
            self.push_deferred(name, parameter.second());
            self.call_in_place(callee);
            self.change_name(Access::Store, callee, parameter);
        }
        self.emit(Op::BuildTuple, tuple, tuple, group.children().count() as u32);
        self.access_name(Access::Store, tuple, known::TYPE_PARAMETERS_CELL);
        self.free_from(tuple);
        true
    }

    pub(super) fn push_type_parameters(&mut self) -> Register {
        self.push_name(known::TYPE_PARAMETERS_CELL)
    }

    /// Returns `made` from the function of the type parameters, and pushes the result of calling that.
    pub(super) fn finish_type_parameters(&mut self, made: Register) -> Register {
        let function = self.push_function_returning(made);
        self.call_in_place(function)
    }

    #[inline(never)]
    pub(super) fn type_alias(&mut self, node: Node) {
        let (target, group) = (node.first, node.second());
        let (name, is_generic) = (target.word, group.first.exists());
        if is_generic && !self.enter_type_parameters(node, name, group) {
            return;
        }
        let mut alias = self.push_intrinsic(Intrinsic::TypeAlias);
        self.push_constant(name);
        if is_generic {
            self.push_type_parameters();
        } else {
            self.push_empty(Op::BuildTuple);
        }
        self.push_deferred(name, group.next);
        self.call_in_place(alias);
        if is_generic {
            alias = self.finish_type_parameters(alias);
        }
        self.change_name(Access::Store, alias, target);
    }
}
