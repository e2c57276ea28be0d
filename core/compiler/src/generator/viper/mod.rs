//! Functions that are decorated with `@micropython.viper`.
//!
//! As in MicroPython, a local has the type of its annotation or of the first value assigned to it, and arithmetic on
//! `int` and `uint` wraps at 32 bits. Such a local lives in a slot, as `crate::viper` describes. The rest of the
//! generator knows nothing of that: it asks for the local's register, which gets a boxed copy just then, and what it
//! stores there is unboxed at once. So all of the language works, and this module only gives the usual statements a
//! shorter way. A pointer is the buffer or the address itself, in its own register, with a type that only the compiler
//! sees. Where MicroPython refuses to mix types, the words are boxed and Python's rules apply.

mod expression;
mod statement;

use anthill_packed::packed;

use super::{Generator, Register};
use crate::isa::Op;
use crate::known;
use crate::tree::{Kind, Node};
use crate::viper::{MOST_SLOTS, WordOp};
use crate::word::{Word, class};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Type {
    Int,
    Uint,
    Ptr8,
    Ptr16,
    Ptr32,
    /// It has no size of item, so all that can be done with it is a cast.
    Ptr,
    Bool,
    Object,
}

impl Type {
    const NAMES: &str = "int uint ptr8 ptr16 ptr32 ptr bool";
    const NAMED: [Type; 7] = [Type::Int, Type::Uint, Type::Ptr8, Type::Ptr16, Type::Ptr32, Type::Ptr, Type::Bool];

    fn is_word(self) -> bool {
        self <= Type::Uint
    }

    fn is_pointer(self) -> bool {
        (Type::Ptr8..=Type::Ptr).contains(&self)
    }

    /// The operation that loads an item, if this is a pointer that has items.
    fn load(self) -> Option<u8> {
        (Type::Ptr8..Type::Ptr).contains(&self).then(|| WordOp::Load8 as u8 + (self as u8 - Type::Ptr8 as u8))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Constant,
    Temporary,
    Local,
}

/// What a slot is for. The key is a constant's value, a temporary's depth or a local's register.
#[derive(Clone, Copy)]
pub struct Slot {
    key: u32,
    role: Role,
    of_type: Type,
}

/// The state of the viper function being compiled.
#[derive(Clone, Copy)]
pub struct Viper {
    /// Where its slots start in the generator's list.
    first_slot: usize,
    /// How many temporary slots are in use.
    depth: u32,
    /// The register that holds the slots. The locals are below it.
    home: Register,
    result: Type,
}

impl Viper {
    pub const NONE: Viper = Viper { first_slot: 0, depth: 0, home: Register::FIRST, result: Type::Object };
}

impl Generator<'_> {
    #[inline(always)]
    pub(super) fn is_viper(&mut self) -> bool {
        crate::VIPER && self.function().is_viper
    }

    /// The position of a node's name among some that are parted by spaces.
    #[inline(never)]
    fn name_among(&mut self, node: Node, kind: Kind, names: &str) -> Option<usize> {
        let text = if node.kind == kind { self.pool().text(node.word) } else { return None };
        (0..).map_while(|index| known::part(names.as_bytes(), b' ', index)).position(|name| name == text)
    }

    /// Takes `@micropython.native` and its kin, which need no import, off the list. Returns whether one was `viper`.
    #[inline(never)]
    pub(super) fn take_emitters(&mut self, decorators: Node) -> bool {
        const EMITTERS: &str = "viper asm_thumb native bytecode";
        const VIPER: usize = 0;
        const ASSEMBLY: usize = 1;
        let (mut is_viper, mut kept) = (false, Node::NONE);
        for decorator in decorators.children() {
            let emitter = self.name_among(decorator, Kind::Attribute, EMITTERS);
            match emitter.filter(|_| self.name_among(decorator.first, Kind::Name, "micropython").is_some()) {
                None => kept = decorator,
                Some(VIPER) if !crate::VIPER => {
                    self.parser.fail(decorator, packed!("viper needs a build with the feature viper"))
                }
                Some(ASSEMBLY) => self.parser.fail(decorator, packed!("inline assembly is not supported")),
                Some(emitter) => {
                    is_viper |= emitter == VIPER;
                    if kept.exists() { kept.set_next(decorator.next) } else { decorators.set_first(decorator.next) }
                }
            }
        }
        is_viper
    }

    /// Emits the body of the function that has just been entered.
    #[inline(never)]
    pub(super) fn viper_body(&mut self, parameters: Node) {
        let (outer, first_slot, home) = (self.viper, self.slots.len(), self.temporary());
        self.viper = Viper { first_slot, depth: 0, home, result: self.type_named(parameters.next) };
        self.temporary();
        (self.function().is_viper, self.function().locals_end) = (true, self.top());
        self.emit_word(WordOp::Start as u8, 0, 0, 0);
        let start = self.here() as usize;
        for parameter in parameters.children() {
            let (of_type, name) = (self.type_named(parameter.first), self.parser.name(parameter));
            if let Some(register) = self.typed_local(name) {
                self.find_slot(Role::Local, register.0, Some(of_type));
                self.after_store(register);
            }
        }
        self.block();
        self.viper_return(Node::NONE);

        let pool = &mut self.parser.lexer.pool;
        let begun = pool.draft.len();
        for slot in self.slots.get(first_slot..).unwrap_or_default() {
            pool.draft.extend(&if slot.role == Role::Constant { slot.key } else { 0 }.to_le_bytes());
        }
        let slots = pool.finish(class::BYTES, begun);
        let index = self.function().constants.push(slots.0);
        self.function().constants.push(Word::NONE.0);
        if index >> 16 != 0 || home.index() >> 8 != 0 || self.slots.len() - first_slot > MOST_SLOTS {
            self.fail_too_large();
        }
        if let Some(word) = self.function().code.get_mut(start.wrapping_sub(1)) {
            *word |= (index as u32) << 16;
        }
        self.slots.truncate(first_slot);
        (self.viper, self.function().is_viper) = (outer, false);
    }

    fn type_named(&mut self, node: Node) -> Type {
        self.name_among(node, Kind::Name, Type::NAMES).map_or(Type::Object, |index| Type::NAMED[index])
    }

    #[inline(never)]
    fn emit_word(&mut self, operation: u8, a: u32, b: u32, c: u32) {
        self.emit(Op::Viper, Register(operation.into()), a & 0xff, b & 0xff);
        self.emit(Op::Viper, Register(self.viper.home.index() & 0xff), c & 0xff, c >> 8 & 0xff);
    }

    /// A slot's number and type. If there is none, one is made if a type is given.
    #[inline(never)]
    fn find_slot(&mut self, role: Role, key: u32, new: Option<Type>) -> (u32, Type) {
        let mut number = 0;
        while let Some(slot) = self.slots.get(self.viper.first_slot + number as usize) {
            if slot.key == key && slot.role == role {
                return (number, slot.of_type);
            }
            number += 1;
        }
        // One too many is enough to show that there are too many.
        if let Some(of_type) = new.filter(|_| number as usize <= MOST_SLOTS) {
            self.slots.push(Slot { key, role, of_type });
        }
        (number, new.unwrap_or(Type::Object))
    }

    #[inline(never)]
    fn constant_slot(&mut self, value: u32) -> u32 {
        self.find_slot(Role::Constant, value, Some(Type::Int)).0
    }

    #[inline(never)]
    fn temporary_slot(&mut self) -> u32 {
        self.viper.depth += 1;
        self.find_slot(Role::Temporary, self.viper.depth, Some(Type::Int)).0
    }

    /// The register of a local that can have a type: not one that is captured, nor a comprehension's.
    #[inline(never)]
    fn typed_local(&mut self, name: Word) -> Option<Register> {
        match self.resolve(name) {
            super::name::Place::Local(symbol) if symbol.register() < self.viper.home => Some(symbol.register()),
            _ => None,
        }
    }

    /// The slot and the type of the local that a node names. It gets the type `new` if it has none yet.
    #[inline(never)]
    fn local_slot(&mut self, node: Node, new: Option<Type>) -> (u32, Type) {
        let name = if node.kind == Kind::Name { self.parser.name(node) } else { return (0, Type::Object) };
        match self.typed_local(name) {
            Some(register) => self.find_slot(Role::Local, register.0, new),
            None => (0, Type::Object),
        }
    }

    /// Puts the value of a local in its register, if it lives in a slot. Returns whether it does.
    #[inline(never)]
    pub(super) fn before_load(&mut self, local: Register) -> bool {
        let (slot, of_type) = self.find_slot(Role::Local, local.0, None);
        if of_type.is_word() {
            self.emit_box(local, slot, of_type);
        }
        of_type.is_word()
    }

    /// Converts what has been stored in a local's register to the local's type.
    #[inline(never)]
    pub(super) fn after_store(&mut self, local: Register) {
        if local >= self.viper.home {
            return;
        }
        match self.find_slot(Role::Local, local.0, Some(Type::Object)) {
            (slot, Type::Int | Type::Uint) => self.emit_word(WordOp::Unbox as u8, slot, 0, local.index()),
            (_, Type::Bool) => self.emit_truth(local),
            _ => {}
        }
    }

    #[inline(never)]
    fn emit_box(&mut self, to: Register, slot: u32, of_type: Type) {
        self.emit_word(WordOp::Box as u8 + u8::from(of_type != Type::Int), slot, 0, to.index());
    }

    fn emit_truth(&mut self, register: Register) {
        self.emit2(Op::Not, register, register);
        self.emit2(Op::Not, register, register);
    }
}
