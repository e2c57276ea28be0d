//! The syntax tree of a simple statement, or of the header of a compound one.

use anthill_macros::together;

pub use crate::memory::{Node, Tree};

use crate::lexer::{Span, Token};
use crate::word::Word;

/// Each kind is shown with its children. One in brackets may be `Absent`, or left off if it is the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
pub enum Kind {
    /// Only `Node::NONE`.
    Missing,
    Absent,
    /// The word is the value.
    Constant,
    /// The word is the name.
    Name,
    /// Object. The word is the name.
    Attribute,
    /// Object, index.
    Subscript,
    /// Callee, positional arguments, then `Keyword` and `DoubleStarred` ones.
    Call,
    /// Left, right. The detail is a `BinaryOp`.
    Binary,
    /// Operand. The detail counts from `Op::Negate`.
    Unary,
    Not,
    /// Operands.
    And,
    Or,
    /// Operands, each after the first with its `comparison`.
    Compare,
    /// Value if true, condition, value if false.
    Conditional,
    /// Items.
    Tuple,
    List,
    Set,
    /// `Pair` and `DoubleStarred` items.
    Dict,
    /// Key, value.
    Pair,
    Starred,
    DoubleStarred,
    /// Value. The word is the name.
    Keyword,
    /// The items of a long display that were not kept, and are parsed again when wanted.
    /// The word is the opening bracket, and the detail is 1 in a dict.
    Rest,
    /// \[Start\], \[stop\], \[step\].
    Slice,
    /// The `Constant` and `Field` parts of an f-string.
    Joined,
    /// Value, \[format specification\]. The detail is the letter of the conversion.
    Field,
    /// `Name`, value.
    Walrus,
    /// \[Value\].
    Yield,
    YieldFrom,
    Await,
    /// `Parameters`, body.
    Lambda,
    /// Element, then `For` clauses and conditions. The detail is a `Display`.
    Comprehension,
    /// The last base of a class that has type parameters.
    GenericBase,

    /// Nodes that only make sense to their parent: parameters, decorators, a `with` item and its target.
    Group,
    /// \[Annotation\], \[default\]. The word is the name, and the detail a `Passing`.
    Parameter,
    /// \[Bound\], \[default\]. The word is the name, and the detail a `TypeParameterKind`.
    TypeParameter,
    /// The `Name` that is bound. The word is what is imported, and the detail is 1 if there is an `as`.
    Alias,
    /// Pattern, `Name`. Other patterns are written as the expressions that they look like.
    As,

    Expression,
    /// The word is the text, and the detail is 1 if it is kept.
    Docstring,
    /// Targets, value.
    Assign,
    /// Target, value. The detail is a `BinaryOp`.
    Augmented,
    Return,
    /// \[Exception\], \[cause\].
    Raise,
    /// Condition, \[message\].
    Assert,
    Delete,
    Pass,
    Break,
    Continue,
    /// Target, annotation, \[value\].
    Annotated,
    Global,
    Nonlocal,
    /// `Alias` nodes.
    Import,
    /// The level, then `Alias` nodes, or none for a star. The word is the module.
    ImportFrom,
    /// `Name`, type parameters, value.
    TypeAlias,

    // A block follows each of these, up to an `End`.
    If,
    While,
    /// Target, iterable.
    For,
    Try,
    With,
    Match,
    /// Decorators, `Name`, type parameters, parameters, \[return annotation\].
    Def,
    /// Decorators, `Name`, type parameters, and a `Call` with no callee.
    Class,
    Elif,
    Else,
    /// \[Type\], \[`Name`\]. The detail is 1 for `except*`.
    Except,
    Finally,
    /// Pattern, \[guard\].
    Case,
    /// The detail is the `Token` that comes next.
    End,
}

impl Kind {
    #[inline(always)]
    pub fn is_between(self, first: Kind, last: Kind) -> bool {
        (self as u8).wrapping_sub(first as u8) <= last as u8 - first as u8
    }
}

pub mod flag {
    /// On a node with a name: it starts with two underscores.
    pub const PRIVATE: u8 = 1;
    pub const PARENTHESIZED: u8 = 2;
    pub const ASYNC: u8 = 4;
    /// On a call: it has `*` or `**`.
    pub const UNPACKS: u8 = 8;
    /// On a statement: a local may change while the statement is being evaluated.
    pub const HAS_WALRUS: u8 = 16;
    /// On a statement: it has an expression that makes a scope or depends on the kind of scope.
    pub const INVOLVES_SCOPES: u8 = 32;
    /// On an expression: it has been found not to be a constant.
    pub const VARIES: u8 = 64;
}

/// Comparisons that are not a `CompareOp`, numbered as their opcodes are from `Op::Less`.
pub mod comparison {
    pub const IS: u8 = 6;
    pub const IS_NOT: u8 = 7;
    pub const IN: u8 = 8;
    pub const NOT_IN: u8 = 9;
}

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub enum Display {
    Generator,
    List,
    Set,
    Dict,
}

impl Display {
    /// What messages call a comprehension of each kind.
    pub const DESCRIPTIONS: [&str; 4] =
        ["generator expression", "list comprehension", "set comprehension", "dict comprehension"];
}

/// How a parameter gets its argument, in the order of their registers.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub enum Passing {
    PositionalOnly,
    Positional,
    KeywordOnly,
    VarPositional,
    VarKeywords,
}

/// What a `Node` points to.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Fields {
    pub kind: Kind,
    pub detail: u8,
    pub flags: u8,
    pub comparison: u8,
    pub word: Word,
    pub first: Node,
    pub last: Node,
    pub next: Node,
    pub line: u32,
    pub span: Span,
}

impl Fields {
    pub const MISSING: Fields = Fields {
        kind: Kind::Missing,
        detail: 0,
        flags: 0,
        comparison: 0,
        word: Word::NONE,
        first: Node::NONE,
        last: Node::NONE,
        next: Node::NONE,
        line: 0,
        span: Span { start: 0, end: 0 },
    };
}

impl Node {
    #[inline(always)]
    pub fn has(self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    #[inline(always)]
    pub fn is_async(self) -> bool {
        self.has(flag::ASYNC)
    }

    #[inline(always)]
    pub fn add_flags(self, flags: u8) {
        self.set_flags(self.flags | flags);
    }

    pub fn become_constant(self, word: Word) {
        self.set_kind(Kind::Constant);
        self.set_word(word);
    }

    #[inline(always)]
    pub fn second(self) -> Node {
        self.first.next
    }

    #[inline(always)]
    pub fn is_present(self) -> bool {
        !matches!(self.kind, Kind::Missing | Kind::Absent)
    }

    /// Whether the node is of this kind, and not in parentheses.
    #[together(first_pass)]
    pub fn is_bare(self, kind: Kind) -> bool {
        self.kind == kind && !self.has(flag::PARENTHESIZED)
    }

    /// Whether a statement ends a block, as the missing one after an error does.
    #[inline(always)]
    pub fn is_end(self) -> bool {
        matches!(self.kind, Kind::End | Kind::Missing)
    }

    /// Of an `End`.
    #[inline(always)]
    pub fn sequel(self) -> Sequel {
        Sequel(self.detail)
    }

    /// Whether a group of type parameters has any.
    #[inline(always)]
    pub fn makes_generic(self) -> bool {
        crate::WHOLE_LANGUAGE && self.first.exists()
    }

    /// This node and its later siblings.
    #[inline(always)]
    pub fn onward(self) -> Siblings {
        Siblings(self)
    }

    #[inline(always)]
    pub fn children(self) -> Siblings {
        Siblings(self.first)
    }
}

/// It reads a node's sibling before it yields the node, which may then be linked elsewhere.
pub struct Siblings(Node);

impl Iterator for Siblings {
    type Item = Node;

    #[inline(always)]
    fn next(&mut self) -> Option<Node> {
        let node = self.0;
        self.0 = node.next;
        if node.exists() { Some(node) } else { None }
    }
}

/// The token after a block, which may start another clause of its statement.
#[derive(Clone, Copy)]
pub struct Sequel(u8);

impl Sequel {
    #[inline(always)]
    pub fn is(self, token: Token) -> bool {
        self.0 == token as u8
    }
}
