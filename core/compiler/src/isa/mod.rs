//! The instruction set. One table yields the opcodes, the decoder and what `dis` shows.
//!
//! An instruction is a little-endian word of four bytes, so the VM loads each operand with one
//! byte load. A jump is followed by a second word: the distance in bytes from its opcode to its target.
//!
//! ```text
//!   | op | a | b | c |      three operands
//!   | op | a |  bc   |      a 16-bit operand
//!   | op | a | b | c |  distance  |
//! ```
//!
//! A register operand is stored multiplied by four, which makes it a byte offset on a 32-bit chip.
//! When an operand does not fit, a `Wide` word comes first and holds the high half of each one.
//!
//! Registers hold the parameters first (positional, keyword-only, `*args`, `**kwargs`), then the other
//! locals, then temporaries. Module and class bodies take one parameter: their namespace.
//!
//! The VM relies on these rules:
//! - An instruction reads its operands before it writes `a`, and leaves `a` alone if it raises.
//! - Only `CheckBound`, `MakeCell` and `Clear` meet an unbound register.
//! - Temporaries form a stack. A call may overwrite its own registers, and all registers above its
//!   last one are dead: the collector clears them.

mod decode;
mod operators;

use anthill_macros::together;
pub use decode::{Decoded, Instruction};
pub use operators::{BinaryOp, CompareOp};

/// What an operand means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    Unused,
    Register,
    /// An index into the constants. A name is a string constant.
    Constant,
    /// A count, a flag or an index into the function's free variables.
    Number,
    /// The same as `Constant`, in `bc`.
    LongConstant,
    /// An index into the code's table of global names, in `bc`.
    Global,
    /// A signed 16-bit integer, in `bc`. It is never widened.
    Integer,
}

impl Operand {
    pub const fn is_long(self) -> bool {
        matches!(self, Operand::LongConstant | Operand::Global | Operand::Integer)
    }
}

pub const WORD: usize = 4;
/// The largest count that a shift can have as its operand.
pub const LONGEST_SHIFT: usize = 31;
pub const REGISTER_SCALE: usize = 4;
pub const MAX_REGISTERS: usize = (1 << 16) / REGISTER_SCALE;

/// An instruction's operands, and whether a jump distance follows them.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    pub operands: [Operand; 3],
    pub jumps: bool,
}

macro_rules! instructions {
    (@jumps) => { false };
    (@jumps target) => { true };
    ($($(#[$doc:meta])* $name:ident($($operand:ident),* $(=> $target:ident)?);)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[repr(u8)]
        pub enum Op { $($(#[$doc])* $name,)* }

        impl Op {
            pub const ALL: &[Op] = &[$(Op::$name,)*];
            /// Every opcode's name, in order, each followed by a space.
            pub const NAMES: &str = concat!($(stringify!($name), " ",)*);
        }

        /// Three bits for each operand, and then one for a jump.
        static FORMATS: [u16; Op::ALL.len()] = [$({
            let [a, b, c, ..] = [$(Operand::$operand,)* Operand::Unused, Operand::Unused, Operand::Unused];
            a as u16 | (b as u16) << 3 | (c as u16) << 6 | (instructions!(@jumps $($target)?) as u16) << 9
        },)*];
    };
}

instructions! {
    /// Holds the high halves of the next instruction's operands.
    Wide();

    /// `a = b`
    Move(Register, Register);
    LoadConstant(Register, LongConstant);
    LoadInteger(Register, Integer);
    LoadNone(Register);
    LoadBool(Register, Number);
    /// Unbinds `a`.
    Clear(Register);
    /// Raises `UnboundLocalError` if `a` is unbound.
    CheckBound(Register);

    LoadGlobal(Register, Global);
    /// A store never shares its entry in the table of globals with a load, which may find a builtin.
    StoreGlobal(Register, Global);
    DeleteGlobal(Unused, Global);
    /// Looks in the namespace in register 0, then as `LoadGlobal` does.
    LoadName(Register, Global);
    StoreName(Register, Global);
    DeleteName(Unused, Global);
    /// If the mapping `b` has the name `c`, puts its value in `a` and jumps.
    JumpIfInNamespace(Register, Register, Constant => target);

    /// Replaces `a`, which may be unbound, with a new cell that holds it.
    MakeCell(Register);
    /// `a` = the content of the cell in `b`.
    LoadCell(Register, Register);
    /// The content of the cell in `b` = `a`.
    StoreCell(Register, Register);
    DeleteCell(Unused, Register);
    /// The same three, for cell number `b` of the running function's closure.
    LoadFree(Register, Number);
    StoreFree(Register, Number);
    DeleteFree(Unused, Number);

    /// `a = b.c`
    LoadAttribute(Register, Register, Constant);
    /// `b.c = a`
    StoreAttribute(Register, Register, Constant);
    DeleteAttribute(Unused, Register, Constant);
    /// Prepares `b.c` for `CallMethod`: `a, a+1` = function and `self`, or else unbound and the callable.
    LoadMethod(Register, Register, Constant);
    /// `a = super().c`, where `a` holds whatever `super` names, `a+1` holds `__class__` and `b` is `self`.
    LoadSuperAttribute(Register, Register, Constant);
    /// The same, with the result of `LoadMethod`.
    LoadSuperMethod(Register, Register, Constant);

    /// `a = b[c]`
    GetItem(Register, Register, Register);
    GetItemConstant(Register, Register, Constant);
    /// `b[c] = a`
    SetItem(Register, Register, Register);
    SetItemConstant(Register, Register, Constant);
    DeleteItem(Unused, Register, Register);

    // `a = b op c`, in four families that each follow the order of `BinaryOp`. A constant shift has the count itself.
    Add(Register, Register, Register);
    Subtract(Register, Register, Register);
    Multiply(Register, Register, Register);
    FloorDivide(Register, Register, Register);
    Remainder(Register, Register, Register);
    ShiftLeft(Register, Register, Register);
    ShiftRight(Register, Register, Register);
    And(Register, Register, Register);
    Or(Register, Register, Register);
    Xor(Register, Register, Register);
    Divide(Register, Register, Register);
    Power(Register, Register, Register);
    MatrixMultiply(Register, Register, Register);
    AddInPlace(Register, Register, Register);
    SubtractInPlace(Register, Register, Register);
    MultiplyInPlace(Register, Register, Register);
    FloorDivideInPlace(Register, Register, Register);
    RemainderInPlace(Register, Register, Register);
    ShiftLeftInPlace(Register, Register, Register);
    ShiftRightInPlace(Register, Register, Register);
    AndInPlace(Register, Register, Register);
    OrInPlace(Register, Register, Register);
    XorInPlace(Register, Register, Register);
    DivideInPlace(Register, Register, Register);
    PowerInPlace(Register, Register, Register);
    MatrixMultiplyInPlace(Register, Register, Register);
    AddConstant(Register, Register, Constant);
    SubtractConstant(Register, Register, Constant);
    MultiplyConstant(Register, Register, Constant);
    FloorDivideConstant(Register, Register, Constant);
    RemainderConstant(Register, Register, Constant);
    ShiftLeftConstant(Register, Register, Number);
    ShiftRightConstant(Register, Register, Number);
    AndConstant(Register, Register, Constant);
    OrConstant(Register, Register, Constant);
    XorConstant(Register, Register, Constant);
    DivideConstant(Register, Register, Constant);
    PowerConstant(Register, Register, Constant);
    MatrixMultiplyConstant(Register, Register, Constant);
    AddInPlaceConstant(Register, Register, Constant);
    SubtractInPlaceConstant(Register, Register, Constant);
    MultiplyInPlaceConstant(Register, Register, Constant);
    FloorDivideInPlaceConstant(Register, Register, Constant);
    RemainderInPlaceConstant(Register, Register, Constant);
    ShiftLeftInPlaceConstant(Register, Register, Number);
    ShiftRightInPlaceConstant(Register, Register, Number);
    AndInPlaceConstant(Register, Register, Constant);
    OrInPlaceConstant(Register, Register, Constant);
    XorInPlaceConstant(Register, Register, Constant);
    DivideInPlaceConstant(Register, Register, Constant);
    PowerInPlaceConstant(Register, Register, Constant);
    MatrixMultiplyInPlaceConstant(Register, Register, Constant);

    /// `a = op b`
    Negate(Register, Register);
    Positive(Register, Register);
    Invert(Register, Register);
    Not(Register, Register);

    // `a = b op c`. The first six follow the order of `CompareOp`.
    Less(Register, Register, Register);
    LessEqual(Register, Register, Register);
    Equal(Register, Register, Register);
    NotEqual(Register, Register, Register);
    Greater(Register, Register, Register);
    GreaterEqual(Register, Register, Register);
    Is(Register, Register, Register);
    IsNot(Register, Register, Register);
    In(Register, Register, Register);
    NotIn(Register, Register, Register);

    /// Goes forward. Only `Loop`, `ForNext` and `EndFinally` go back.
    Jump(=> target);
    /// Goes back, and lets interrupts in.
    Loop(=> target);
    JumpIfTrue(Register => target);
    JumpIfFalse(Register => target);
    JumpIfNone(Register => target);
    JumpIfNotNone(Register => target);

    // Jump on the truth of `a op b`, in four families that each follow the order of `CompareOp`.
    JumpIfLess(Register, Register => target);
    JumpIfLessEqual(Register, Register => target);
    JumpIfEqual(Register, Register => target);
    JumpIfNotEqual(Register, Register => target);
    JumpIfGreater(Register, Register => target);
    JumpIfGreaterEqual(Register, Register => target);
    JumpUnlessLess(Register, Register => target);
    JumpUnlessLessEqual(Register, Register => target);
    JumpUnlessEqual(Register, Register => target);
    JumpUnlessNotEqual(Register, Register => target);
    JumpUnlessGreater(Register, Register => target);
    JumpUnlessGreaterEqual(Register, Register => target);
    JumpIfLessConstant(Register, Constant => target);
    JumpIfLessEqualConstant(Register, Constant => target);
    JumpIfEqualConstant(Register, Constant => target);
    JumpIfNotEqualConstant(Register, Constant => target);
    JumpIfGreaterConstant(Register, Constant => target);
    JumpIfGreaterEqualConstant(Register, Constant => target);
    JumpUnlessLessConstant(Register, Constant => target);
    JumpUnlessLessEqualConstant(Register, Constant => target);
    JumpUnlessEqualConstant(Register, Constant => target);
    JumpUnlessNotEqualConstant(Register, Constant => target);
    JumpUnlessGreaterConstant(Register, Constant => target);
    JumpUnlessGreaterEqualConstant(Register, Constant => target);

    /// `a = iter(b)`, or `b` itself if `ForPrepare` would need no iterator for it.
    GetIterator(Register, Register);
    /// Starts a loop over `b`, with its state in `a..a+3`, and jumps to the loop's `ForNext`.
    /// `c` is 1 if `b` came from `GetIterator`.
    ForPrepare(Register, Register, Number => target);
    /// If the loop whose state is at `b` has another item, puts it in `a` and jumps back to the body.
    ForNext(Register, Register => target);

    /// `a` = a new container of the `c` registers from `b` on.
    BuildTuple(Register, Register, Number);
    BuildList(Register, Register, Number);
    BuildSet(Register, Register, Number);
    /// The same, with `c` pairs of key and value.
    BuildDict(Register, Register, Number);
    /// The same, joining strings.
    BuildString(Register, Register, Number);
    /// `a = slice(b, c)`
    BuildSlice(Register, Register, Register);
    /// `a = slice(b, b+1, b+2)`
    BuildSliceWithStep(Register, Register);
    /// Adds the `c` registers (or pairs) from `b` on to the container `a`.
    ListAppend(Register, Register, Number);
    SetAdd(Register, Register, Number);
    DictInsert(Register, Register, Number);
    /// Adds `*b` or `**b` to the container `a`.
    ListExtend(Register, Register);
    SetUpdate(Register, Register);
    DictUpdate(Register, Register);
    /// Adds `**b` to the keyword arguments `a`, refusing repeats. `c` is the callee, for messages.
    KeywordsMerge(Register, Register, Register);
    /// `a = tuple(b)`, where `b` is a list.
    ListToTuple(Register, Register);
    /// Puts the `c` items of `b` in the registers from `a` on.
    Unpack(Register, Register, Number);
    /// Unpacks `a` into the registers from `a` on: `b` items, a list, then `c` items.
    UnpackStarred(Register, Number, Number);

    /// `a` = `str(b)`, `repr(b)` or `ascii(b)`, where `c` is the letter s, r or a.
    Convert(Register, Register, Number);
    /// `a = format(b)`
    Format(Register, Register);
    /// `a = format(b, c)`
    FormatWithSpec(Register, Register, Register);

    /// `a` = a function of the code `bc`, whose closure is made from the code's list of captures.
    MakeFunction(Register, LongConstant);
    /// Sets the `FunctionPart` `c` of the function `a` to `b`.
    SetFunctionPart(Register, Register, Number);
    /// `a` = the `__build_class__` of the running function's builtins.
    LoadBuildClass(Register);
    /// `a` = the runtime's function for the `Intrinsic` `b`, to be called like any other.
    LoadIntrinsic(Register, Number);

    /// `a = b(...)`, with `c` arguments from `b+1` on.
    Call(Register, Register, Number);
    /// Calls what `LoadMethod` left in `b, b+1`, with `c` arguments from `b+2` on.
    CallMethod(Register, Register, Number);
    /// The same two, where the register after the arguments holds a tuple that names the last of them.
    CallWithKeywords(Register, Register, Number);
    CallMethodWithKeywords(Register, Register, Number);
    /// `a = b(*(b+1))`, or `a = b(*(b+1), **(b+2))` if `c` is 1. `b+2` is a dict made for this call.
    CallUnpacked(Register, Register, Number);
    Return(Register);
    ReturnNone();

    /// Returns this frame as a generator, coroutine or async generator, which will go on from here.
    MakeGenerator();
    /// `a = yield b`
    Yield(Register, Register);
    /// `a` = the result of delegating to the iterator `b`. `b+1` holds the value to send, at first `None`.
    YieldFrom(Register, Register);
    /// `a` = what `yield from b` delegates to.
    GetDelegate(Register, Register);
    /// `a` = what `await b` delegates to. `c` is an `Awaited`.
    GetAwaitable(Register, Register, Number);

    Raise(Register);
    /// `raise a from b`
    RaiseFrom(Register, Register);
    /// A bare `raise`.
    RaiseHandled();
    /// Lets the exception `a` go on its way, with no new context or traceback entry.
    Reraise(Register);
    /// Jumps unless `except b` catches the exception `a`.
    JumpUnlessCaught(Register, Register => target);
    /// Notes the next instruction in `a`, and jumps to a `finally` body.
    CallFinally(Register => target);
    /// Goes back to the instruction noted in `a`, or reraises `a` if a handler put an exception there.
    EndFinally(Register);
    /// Looks up the methods of the context manager in `a`, as `LoadMethod` would leave them:
    /// `__exit__` in `a, a+1` and `__enter__` in `a+2, a+3`. `b` is 1 for `async with`.
    PrepareEnter(Register, Number);
    /// Fills `a..a+5` for a `CallMethod` of the `__exit__` in `b, b+1` with three `None`s.
    PrepareExit(Register, Register);
    /// The same, with the type, value and traceback of the exception `c`.
    PrepareExitWithError(Register, Register, Register);

    /// Half of an instruction on machine words, which `viper.rs` defines.
    Viper(Number, Number, Number);
}

/// What `GetAwaitable` is applied to.
#[derive(Clone, Copy)]
#[repr(u8)]
pub enum Awaited {
    Expression,
    /// The results of `__aenter__`, `__aexit__` and `__anext__`.
    Enter,
    Exit,
    Next,
}

/// What `SetFunctionPart` sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum FunctionPart {
    /// A tuple.
    Defaults,
    /// A dict.
    KeywordDefaults,
    /// A function of one argument that returns the annotations.
    Annotate,
    /// A tuple.
    TypeParameters,
}

impl Op {
    pub fn format(self) -> Format {
        use Operand::*;
        const OPERANDS: [Operand; 8] = [Unused, Register, Constant, Number, LongConstant, Global, Integer, Unused];
        let bits = usize::from(FORMATS[self as usize]);
        Format { operands: [OPERANDS[bits & 7], OPERANDS[bits >> 3 & 7], OPERANDS[bits >> 6 & 7]], jumps: self.jumps() }
    }

    /// Whether a distance follows. It has a table of its own, so that a build without `dis` needs no other.
    pub fn jumps(self) -> bool {
        static BITS: [u8; Op::ALL.len().div_ceil(8)] = {
            let (mut bits, mut op) = ([0; Op::ALL.len().div_ceil(8)], 0);
            while op < Op::ALL.len() {
                bits[op / 8] |= ((FORMATS[op] >> 9) as u8) << (op % 8);
                op += 1;
            }
            bits
        };
        BITS[self as usize / 8] >> (self as usize % 8) & 1 != 0
    }

    /// The opcode `distance` rows further down the table, within a family.
    #[together(second_pass)]
    pub fn plus(self, distance: usize) -> Op {
        Op::ALL[self as usize + distance]
    }
}
