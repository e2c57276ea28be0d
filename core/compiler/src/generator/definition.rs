//! Functions, lambdas and classes.

use anthill_macros::together;

use super::name::{Access, Place};
use super::{Generator, Register};
use crate::WHOLE_LANGUAGE;
use crate::image::CodeFlags;
use crate::isa::{FunctionPart, Op};
use crate::known;

use crate::scope::{Key, ScopeKind, contains};
use crate::tree::{Kind, Node, Passing};
use crate::word::{Word, tag};

/// Where a function's defaults wait while its body is compiled.
#[derive(Clone, Copy)]
struct Defaults {
    first: Register,
    has_positional: bool,
    has_keyword: bool,
}

impl Generator<'_> {
    /// A `def` or a `class`.
    #[together(second_pass)]
    pub(super) fn definition(&mut self, node: Node) {
        let (decorators, name) = (node.first, node.second());
        let (type_parameters, own_name) = (name.next, name.word);
        let (is_class, is_generic) = (node.kind == Kind::Class, type_parameters.makes_generic());
        let (base, outer_private) = (self.top(), self.parser.private);
        let is_viper = decorators.first.exists() && !is_class && self.take_emitters(decorators);
        for decorator in decorators.children() {
            self.push(decorator);
        }
        let mut result = self.top();
        let defaults = self.push_defaults(if is_class { Node::NONE } else { type_parameters.next });
        if is_class && is_generic {
            self.parser.private = own_name;
        }
        if is_generic && !self.enter_type_parameters(node, own_name, type_parameters) {
            return;
        }
        let mut made = if is_class { self.push_class(node, is_generic) } else { self.push_def(node, is_viper) };
        self.parser.private = outer_private;
        if is_generic {
            if !is_class {
                let parameters = self.push_type_parameters();
                self.emit(Op::SetFunctionPart, made, parameters, FunctionPart::TypeParameters as u8);
            }
            made = self.finish_type_parameters(made);
        }
        self.set_defaults(made, defaults);
        if result == base {
            result = made;
        } else {
            self.copy(result, made);
            result = self.decorate(base, result, decorators);
        }
        self.line = node.line;
        self.change_name(Access::Store, result, name);
    }

    /// Applies the decorators from `base` on to the value above them, and returns where the result is.
    fn decorate(&mut self, base: Register, mut result: Register, decorators: Node) -> Register {
        while result > base {
            let (count, mut decorator) = (result.index() - base.index(), decorators.first);
            for _ in 1..count {
                decorator = decorator.next;
            }
            self.line = decorator.line;
            self.hold(result, 1);
            result = self.call_in_place(base.plus(count - 1));
        }
        result
    }

    /// Starts the code of a `def` or a `class`, whose first line is that of its first decorator.
    #[must_use]
    #[together(second_pass)]
    fn enter_definition(&mut self, node: Node, kind: ScopeKind) -> bool {
        self.line = node.first.line;
        self.enter_function(kind, node.second().word, Key::of(node))
    }

    #[together(second_pass)]
    fn push_def(&mut self, node: Node, is_viper: bool) -> Register {
        let parameters = node.second().next.next;
        if !self.enter_definition(node, ScopeKind::Function) {
            return self.temporary();
        }
        self.count_parameters(parameters);
        if crate::VIPER && is_viper {
            self.viper_body(parameters);
            return self.push_finished_body(node);
        }
        let needs_annotate = !self.keep_annotations_as_text(parameters);
        self.block();
        let function = self.push_finished_body(node);
        if needs_annotate {
            self.annotate_function(function, parameters);
        }
        function
    }

    #[together(second_pass)]
    fn push_finished_body(&mut self, node: Node) -> Register {
        self.leave(Op::ReturnNone, Register::FIRST);
        self.start_statement(node);
        self.push_finished_function()
    }

    #[inline(never)]
    pub(super) fn lambda(&mut self, to: Register, node: Node) {
        let parameters = node.first;
        let defaults = self.push_defaults(parameters);
        if self.enter_function(ScopeKind::Function, known::LAMBDA_CODE, Key::of(node)) {
            self.count_parameters(parameters);
            let value = self.operand(parameters.next);
            let function = self.push_function_returning(value);
            self.set_defaults(function, defaults);
            self.copy(to, function);
        }
    }

    #[together(second_pass)]
    fn count_parameters(&mut self, parameters: Node) {
        let mut counts = [0u16; Passing::VarKeywords as usize + 1];
        for parameter in parameters.children() {
            let count = &mut counts[usize::from(parameter.detail)];
            *count = count.wrapping_add(1);
        }
        let [positional_only, positional, keyword_only, var_positional, var_keywords] = counts;
        let function = self.function();
        function.parameter_counts = [positional_only.wrapping_add(positional), positional_only, keyword_only];
        function.flags.0 |= var_positional * CodeFlags::VAR_POSITIONAL.0 + var_keywords * CodeFlags::VAR_KEYWORDS.0;
    }

    /// Pushes a tuple of the positional defaults and a dict of the keyword ones, each only if there are any.
    #[together(second_pass)]
    fn push_defaults(&mut self, parameters: Node) -> Defaults {
        let first = self.top();
        Defaults {
            first,
            has_positional: self.push_some_defaults(parameters, false),
            has_keyword: self.push_some_defaults(parameters, true),
        }
    }

    #[together(second_pass)]
    fn push_some_defaults(&mut self, parameters: Node, is_keyword: bool) -> bool {
        let (base, mut count) = (self.top(), 0);
        for parameter in parameters.children() {
            let default = parameter.second();
            if default.exists() && (parameter.detail == Passing::KeywordOnly as u8) == is_keyword {
                if is_keyword {
                    let name = self.parser.name(parameter);
                    self.push_constant(name);
                }
                self.push(default);
                count += 1;
            }
        }
        if count != 0 {
            self.build(if is_keyword { Op::BuildDict } else { Op::BuildTuple }, base, count);
        }
        count != 0
    }

    #[together(second_pass)]
    fn set_defaults(&mut self, function: Register, defaults: Defaults) {
        if defaults.has_positional {
            self.emit(Op::SetFunctionPart, function, defaults.first, FunctionPart::Defaults as u8);
        }
        if defaults.has_keyword {
            let dict = defaults.first.plus(defaults.has_positional.into());
            self.emit(Op::SetFunctionPart, function, dict, FunctionPart::KeywordDefaults as u8);
        }
    }

    #[inline(never)]
    fn push_class(&mut self, node: Node, is_generic: bool) -> Register {
        let (name, outer_private) = (node.second().word, self.parser.private);
        let callee = self.temporary();
        self.emit1(Op::LoadBuildClass, callee);
        if !self.enter_definition(node, ScopeKind::Class) {
            return callee;
        }
        self.parser.private = name;
        let cell = self.start_class_body(is_generic);
        self.block();
        self.finish_class_body(cell);
        self.parser.private = outer_private;
        self.push_finished_body(node);
        self.push_constant(name);
        self.finish_call(callee, callee, node.last, false);
        self.hold(callee, 1)
    }

    /// Returns the register of the `__class__` cell, if there is one.
    #[inline(never)]
    fn start_class_body(&mut self, is_generic: bool) -> Option<Register> {
        let found = self.function().contains;
        let cell = (found & contains::CLASS_CELL != 0).then(|| self.add_class_cell(known::CLASS));
        if found & contains::NAMESPACE_CELL != 0 {
            let namespace = self.add_class_cell(known::CLASS_DICT);
            if WHOLE_LANGUAGE && found & contains::LAZY_TYPE != 0 {
                // `type` points the cell at the class's own namespace, where later changes show.
                self.access(Access::Store, namespace, known::CLASS_DICT_CELL, Place::Namespace);
            }
        }
        let module = self.temporary();
        self.access(Access::Load, module, known::NAME, Place::Namespace);
        self.pop_into_namespace(module, known::MODULE);
        let (qualified_name, first_line) = (self.function().qualified_name, self.function().first_line);
        self.store_in_namespace(known::QUALIFIED_NAME, qualified_name);
        self.store_in_namespace(known::FIRST_LINE, Word::small(first_line as i32));
        if is_generic {
            let parameters = self.push_type_parameters();
            self.pop_into_namespace(parameters, known::TYPE_PARAMETERS);
        }
        if found & contains::CONDITIONAL_ANNOTATION != 0 {
            self.start_conditional_annotations();
        }
        cell
    }

    #[together(second_pass)]
    fn finish_class_body(&mut self, cell: Option<Register>) {
        self.finish_annotations();
        let start = self.words.len();
        for &name in self.functions.current.attributes.keys() {
            self.words.push(name);
        }
        self.sort_names(start);
        let attributes = self.finish_words(tag::TUPLE, start);
        self.store_in_namespace(known::STATIC_ATTRIBUTES, attributes);
        if let Some(cell) = cell {
            self.access(Access::Store, cell, known::CLASS_CELL, Place::Namespace);
            self.leave(Op::Return, cell);
        }
    }
}
