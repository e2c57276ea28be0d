//! Where the nodes of the tree live.
//!
//! A node never moves, so a `Node` is a pointer and reading a field is one load. The price is two rules that
//! the parser and the passes keep: no `Node` is used after `release`, which comes only between batches, and no
//! reference to a field is held across a write. A node that `truncate` drops may still be read, though it may
//! have become another.

use core::ops::Deref;
use core::ptr::NonNull;

use super::{Scratch, Stack};
use crate::lexer::Span;
use crate::tree::{Fields, Kind};
use crate::word::Word;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Node(*const Fields);

// SAFETY: the only node that threads share is `NOTHING`, which is never written.
unsafe impl Sync for Node {}

static NOTHING: Fields = Fields::MISSING;

impl Node {
    /// No node. It has no children and no sibling, and ignores writes.
    pub const NONE: Node = Node(&raw const NOTHING);

    #[inline(always)]
    pub fn exists(self) -> bool {
        self.kind != Kind::Missing
    }
}

macro_rules! setters {
    ($($name:ident($($field:ident).+: $type:ty),)*) => {
        impl Node {$(
            #[inline(always)]
            pub fn $name(self, value: $type) {
                if self.exists() {
                    // SAFETY: every node but `NOTHING`, which does not exist, is in a block.
                    unsafe { (*self.0.cast_mut()).$($field).+ = value };
                }
            }
        )*}
    };
}

setters! {
    set_kind(kind: Kind),
    set_detail(detail: u8),
    set_flags(flags: u8),
    set_comparison(comparison: u8),
    set_word(word: Word),
    set_first(first: Node),
    set_last(last: Node),
    set_next(next: Node),
    set_line(line: u32),
    set_span(span: Span),
    set_start(span.start: u32),
    set_end(span.end: u32),
}

impl Deref for Node {
    type Target = Fields;

    #[inline(always)]
    fn deref(&self) -> &Fields {
        // SAFETY: it is `NOTHING` or was written by `push`, and the rules above keep it so.
        unsafe { &*self.0 }
    }
}

/// Room for the nodes that are numbered from `first` on.
#[derive(Clone, Copy)]
struct Block {
    nodes: NonNull<Fields>,
    first: usize,
    capacity: usize,
}

impl Block {
    const EMPTY: Block = Block { nodes: NonNull::dangling(), first: 0, capacity: 0 };

    #[inline(always)]
    fn holds(&self, number: usize) -> bool {
        number.wrapping_sub(self.first) < self.capacity
    }
}

/// A stack of nodes that grows by adding blocks.
#[repr(C)]
pub struct Tree<'a> {
    length: usize,
    /// The block that was last written to.
    current: Block,
    blocks: Stack<'a, Block>,
}

impl<'a> Tree<'a> {
    #[inline(always)]
    pub fn new(scratch: &'a Scratch<'a>) -> Option<Self> {
        let mut blocks = Stack::new(scratch);
        // Made later, the list would lie beyond the first block and keep that from rejoining the gap.
        blocks.reserve(1).then_some(Tree { length: 0, current: Block::EMPTY, blocks })
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.length
    }

    #[inline(always)]
    pub fn truncate(&mut self, length: usize) {
        self.length = self.length.min(length);
    }

    /// Returns `Node::NONE` if there is no room.
    #[inline(always)]
    pub fn push(&mut self, make: impl FnOnce() -> Fields) -> Node {
        if !self.current.holds(self.length) && !self.find_room(self.length / 4) {
            return Node::NONE;
        }
        // SAFETY: the block holds this number.
        let node = unsafe { self.current.nodes.add(self.length - self.current.first) };
        // SAFETY: as above.
        unsafe { node.write(make()) };
        self.length += 1;
        Node(node.as_ptr())
    }

    /// Turns to the block for the next node. If there is none yet, makes one for at least `capacity` nodes.
    #[cold]
    #[inline(never)]
    pub fn find_room(&mut self, capacity: usize) -> bool {
        if let Some(block) = self.blocks.iter().find(|block| block.holds(self.length)) {
            self.current = *block;
            return true;
        }
        let capacity = capacity.max(32);
        let Some(nodes) = self.blocks.scratch().take(capacity * size_of::<Fields>()) else { return false };
        self.current = Block { nodes: nodes.cast(), first: self.length, capacity };
        self.blocks.push_inline(self.current)
    }

    /// Drops every node, and gives the memory back.
    #[inline(never)]
    pub fn release(&mut self) {
        while let Some(block) = self.blocks.pop() {
            self.blocks.scratch().release(block.nodes.cast(), block.capacity * size_of::<Fields>());
        }
        (self.length, self.current) = (0, Block::EMPTY);
    }
}
