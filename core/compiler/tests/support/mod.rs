//! Compiles source, and checks that the code keeps the promises that the VM relies on.

use std::collections::BTreeMap;

use anthill_compiler::image::{CaptureFrom, CodeFlags, CodeView, Constant, Image};
use anthill_compiler::isa::{Decoded, Instruction, Op, Operand, WORD};
use anthill_compiler::{Error, Options, compile};

pub fn compile_in(source: &[u8], options: &Options, memory: usize) -> Result<Vec<u8>, Box<Error>> {
    let mut scratch = Vec::with_capacity(memory);
    let length = compile(&mut { source }, options, &mut scratch.spare_capacity_mut()[..memory])?;
    // SAFETY: the compiler has written that many bytes.
    unsafe { scratch.set_len(length) };
    Ok(scratch)
}

/// Every code record of an image, outermost first.
pub fn all_code(image: &[u8]) -> Vec<CodeView<'_>> {
    let image = Image::new(image);
    let mut all = vec![image.code(image.main())];
    let mut index = 0;
    while let Some(&code) = all.get(index) {
        all.extend(code.constants().filter_map(|constant| match constant {
            Constant::Code(offset) => Some(image.code(offset)),
            _ => None,
        }));
        index += 1;
    }
    all
}

pub fn decode(code: CodeView) -> BTreeMap<usize, Decoded> {
    let bytes = code.instructions();
    let (mut decoded, mut at) = (BTreeMap::new(), 0);
    while at < bytes.len() {
        let next = Instruction::decode(|index| u32::from_le_bytes(*bytes[at + index * WORD..].first_chunk().unwrap()));
        decoded.insert(at, next);
        at += next.length;
    }
    decoded
}

/// The registers that an instruction reads and writes, and the first that it may spoil.
fn effects(Instruction { op, a, b, c }: Instruction) -> (Vec<u32>, Vec<u32>, u32) {
    use Op::*;
    let run = |first: u32, count: u32| (first..first + count).collect::<Vec<_>>();
    let kinds = op.format().operands;
    let registers = [a, b, c].into_iter().zip(kinds).filter(|pair| pair.1 == Operand::Register).map(|pair| pair.0);
    let (reads, writes) = match op {
        Call | CallMethod | CallWithKeywords | CallMethodWithKeywords => {
            let extra = op as u32 - Call as u32;
            return (run(b, 1 + c + (extra & 1) + (extra >> 1)), vec![a], b);
        }
        CallUnpacked => return (run(b, 2 + c), vec![a], b),
        Clear => (vec![], vec![]),
        CheckBound | MakeCell | CallFinally => (vec![], vec![a]),
        LoadMethod => (vec![b], run(a, 2)),
        LoadSuperAttribute => (vec![a, a + 1, b], vec![a]),
        LoadSuperMethod => (vec![a, a + 1, b], run(a, 2)),
        ForPrepare => (vec![b], run(a, 3)),
        ForNext => (run(b, 3), vec![a]),
        BuildTuple | BuildList | BuildSet | BuildString => (run(b, c), vec![a]),
        BuildDict => (run(b, 2 * c), vec![a]),
        BuildSliceWithStep => (run(b, 3), vec![a]),
        ListAppend | SetAdd => ([vec![a], run(b, c)].concat(), vec![]),
        DictInsert => ([vec![a], run(b, 2 * c)].concat(), vec![]),
        Unpack => (vec![b], run(a, c)),
        UnpackStarred => (vec![a], run(a, b + c + 1)),
        YieldFrom => (run(b, 2), vec![a]),
        PrepareEnter => (vec![a], run(a, 4)),
        PrepareExit => (run(b, 2), run(a, 5)),
        PrepareExitWithError => (vec![b, b + 1, c], run(a, 5)),
        JumpIfInNamespace => (vec![b], vec![a]),
        StoreGlobal | StoreName | StoreCell | StoreFree | DeleteCell | StoreAttribute | DeleteAttribute | SetItem
        | SetItemConstant | DeleteItem | ListExtend | SetUpdate | DictUpdate | KeywordsMerge | SetFunctionPart
        | Return | Raise | RaiseFrom | Reraise | EndFinally => (registers.collect(), vec![]),
        _ if op.format().jumps || kinds[0] != Operand::Register => (registers.collect(), vec![]),
        _ => (registers.skip(1).collect(), vec![a]),
    };
    (reads, writes, u32::MAX)
}

/// Follows every path, and panics if an operand is out of range or a register is read before it is written.
fn verify_code(image: Image, code: CodeView) {
    let name = String::from_utf8(code.qualname().collect()).unwrap();
    let instructions = decode(code);
    let constants: Vec<_> = code.constants().collect();
    assert_eq!(constants.len(), code.summary().constants as usize);
    let stars = [CodeFlags::VAR_POSITIONAL, CodeFlags::VAR_KEYWORDS].map(|flag| u32::from(code.flags().contains(flag)));
    let parameters = code.positional_count() + code.keyword_only_count() + stars[0] + stars[1];
    let mut written_at: BTreeMap<usize, Vec<bool>> = BTreeMap::new();
    let mut work = vec![(0, (0..code.register_count()).map(|register| register < parameters).collect::<Vec<_>>())];
    while let Some((at, mut written)) = work.pop() {
        if let Some(before) = written_at.get(&at) {
            written.iter_mut().zip(before).for_each(|(now, before)| *now &= before);
            if written == *before {
                continue;
            }
        }
        written_at.insert(at, written.clone());
        let decoded = instructions.get(&at).unwrap_or_else(|| panic!("{name}: no instruction at {at}"));
        let instruction @ Instruction { op, a, b, c } = decoded.instruction;
        let place = || format!("{name}, line {}, offset {at}: {instruction:?}", code.line_at(at as u32));
        for (operand, kind) in [a, b, c].into_iter().zip(op.format().operands) {
            let limit = match kind {
                Operand::Register => code.register_count(),
                Operand::Constant | Operand::LongConstant => constants.len() as u32,
                Operand::Global => code.globals().count() as u32,
                _ => u32::MAX,
            };
            assert!(operand < limit, "operand out of range in {}", place());
        }
        let (mut reads, writes, spoiled) = effects(instruction);
        if op == Op::MakeFunction {
            let Constant::Code(inner) = constants[b as usize] else { panic!("no code in {}", place()) };
            for capture in image.code(inner).captures() {
                match capture.from {
                    CaptureFrom::Register(register) => reads.push(register),
                    CaptureFrom::Free(index) => assert!((index as usize) < code.captures().count(), "{}", place()),
                }
            }
        }
        assert!(reads.iter().all(|&register| written[register as usize]), "unwritten register in {}", place());
        written.iter_mut().skip(spoiled as usize).for_each(|is_written| *is_written = false);
        if let Some(handler) = code.handler_at(at as u32) {
            let mut written = written.clone();
            written[handler.register as usize] = true;
            work.push((handler.target as usize, written));
        }
        let unchanged = written.clone();
        if op == Op::Clear {
            written[a as usize] = false;
        }
        writes.iter().for_each(|&register| written[register as usize] = true);
        if let Some(distance) = decoded.target {
            assert_eq!(distance <= 0, matches!(op, Op::Loop | Op::ForNext), "wrong direction in {}", place());
            work.push((at.wrapping_add_signed(distance), written.clone()));
        }
        use Op::*;
        if !matches!(
            op,
            Jump | Loop | ForPrepare | Return | ReturnNone | Raise | RaiseFrom | RaiseHandled | Reraise | EndFinally
        ) {
            work.push((
                at + decoded.length,
                if matches!(op, ForNext | JumpIfInNamespace) { unchanged } else { written },
            ));
        }
    }
}

pub fn verify(image: &[u8]) {
    for code in all_code(image) {
        verify_code(Image::new(image), code);
    }
}
