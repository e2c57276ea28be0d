//! Fits the model. A node or a symbol gets into it only if it saves more bits than it takes.

use std::cmp::Reverse;

use super::Sample;
use super::coder::split;
use crate::Result;

const LINK_BITS: f32 = 24.0;
const NODE_BITS: f32 = LINK_BITS + 16.0;
const SYMBOL_BITS: f32 = 16.0;

/// How often a symbol comes in a context.
#[derive(Clone, Copy)]
struct Tally {
    context: [u8; 4],
    symbol: u8,
    count: u32,
}

/// How many bits each symbol takes.
type Costs = [f32; 256];

pub struct Model {
    children: Vec<(u8, Model)>,
    symbols: Vec<(u8, u8)>,
}

/// A node, what it leaves to the node above, and the bits that it takes with all that it codes itself.
struct Fitted {
    node: Model,
    left: Vec<Tally>,
    bits: f32,
}

/// The symbols and their counts, commonest first.
fn histogram(tallies: &[Tally]) -> Vec<(u8, u32)> {
    let mut counts: Vec<(u8, u32)> = Vec::new();
    for tally in tallies {
        match counts.iter_mut().find(|(symbol, _)| *symbol == tally.symbol) {
            Some((_, count)) => *count += tally.count,
            None => counts.push((tally.symbol, tally.count)),
        }
    }
    counts.sort_by_key(|&(symbol, count)| (Reverse(count), symbol));
    counts
}

fn total(tallies: &[Tally]) -> u32 {
    tallies.iter().map(|tally| tally.count).sum()
}

fn cost(tallies: &[Tally], costs: &Costs) -> f32 {
    tallies.iter().map(|tally| tally.count as f32 * costs[usize::from(tally.symbol)]).sum()
}

fn chance_of(count: u32, all: u32) -> u32 {
    ((count * 256 + all / 2) / all).clamp(1, 255)
}

fn bits_for(chance: u32) -> f32 {
    8.0 - (chance as f32).log2()
}

/// Some symbols to list, the bits that they take with what they code, and how many fewer that is than without them.
#[derive(Default)]
struct Choice {
    symbols: Vec<(u8, u8)>,
    bits: f32,
    saving: f32,
}

/// The symbols worth listing. Without the costs `above`, all must be.
fn choose_symbols(tallies: &[Tally], above: Option<&Costs>) -> Choice {
    let (mut best, mut symbols) = (Choice::default(), Vec::new());
    let (mut rest, mut bits, mut saved) = (total(tallies), 0.0, 0.0);
    let mut candidates = histogram(tallies);
    if let Some(above) = above {
        // Those that the node above serves worst come first.
        let gain = |&(symbol, count): &(u8, u32)| {
            count as f32 * (above[usize::from(symbol)] - bits_for(chance_of(count, rest)))
        };
        candidates.sort_by(|a, b| gain(b).total_cmp(&gain(a)));
    }
    for (symbol, count) in candidates {
        let (chance, otherwise) = (chance_of(count, rest), above.map_or(1e3, |costs| costs[usize::from(symbol)]));
        if count as f32 * (otherwise - bits_for(chance)) < SYMBOL_BITS {
            continue;
        }
        rest -= count;
        bits += SYMBOL_BITS + count as f32 * bits_for(chance) + rest as f32 * bits_for(256 - chance);
        saved += count as f32 * otherwise;
        symbols.push((symbol, chance as u8));
        if saved - bits > best.saving {
            best = Choice { symbols: symbols.clone(), bits, saving: saved - bits };
        }
    }
    best
}

/// The choice that fits in a link, and so needs no node.
fn commonest_symbol(tallies: &[Tally], above: &Costs) -> Choice {
    let Some(&(symbol, count)) = histogram(tallies).first() else { return Choice::default() };
    let (chance, others) = (chance_of(count, total(tallies)) | 1, total(tallies) - count);
    let bits = count as f32 * bits_for(chance) + others as f32 * bits_for(256 - chance) + LINK_BITS - NODE_BITS;
    Choice { symbols: vec![(symbol, chance as u8)], bits, saving: count as f32 * above[usize::from(symbol)] - bits }
}

/// What each symbol takes in a node that lists these.
fn costs_with(symbols: &[(u8, u8)], above: Option<&Costs>) -> Costs {
    let escape: f32 = symbols.iter().map(|&(_, chance)| bits_for(256 - u32::from(chance))).sum();
    let mut costs = above.map_or([16.0; 256], |above| above.map(|cost| cost + escape));
    let mut passed = 0.0;
    for &(symbol, chance) in symbols {
        costs[usize::from(symbol)] = passed + bits_for(chance.into());
        passed += bits_for(256 - u32::from(chance));
    }
    costs
}

/// The tallies are in order of context, and agree in its first `depth` bytes.
fn fit(tallies: &[Tally], depth: usize, above: Option<&Costs>) -> Fitted {
    let first = fit_assuming(&choose_symbols(tallies, above).symbols, tallies, depth, above);
    if first.node.children.is_empty() {
        return first;
    }
    // The children took some symbols away, which changed the costs that they were fitted against.
    let second = fit_assuming(&first.node.symbols, tallies, depth, above);
    let bits = |fitted: &Fitted| fitted.bits + above.map_or(0.0, |above| cost(&fitted.left, above));
    if bits(&first) < bits(&second) { first } else { second }
}

/// The same, where the children count on the node's listing `symbols`.
fn fit_assuming(symbols: &[(u8, u8)], tallies: &[Tally], depth: usize, above: Option<&Costs>) -> Fitted {
    let (mut children, mut left, mut bits) = (Vec::new(), Vec::new(), NODE_BITS);
    if depth == 4 || total(tallies) < 6 {
        left.extend(tallies);
    } else {
        let costs = costs_with(symbols, above);
        for group in tallies.chunk_by(|a, b| a.context[depth] == b.context[depth]) {
            let child = fit(group, depth + 1, Some(&costs));
            if child.bits + cost(&child.left, &costs) < cost(group, &costs) {
                children.push((total(group), group[0].context[depth], child.node));
                left.extend(child.left);
                bits += child.bits;
            } else {
                left.extend(group);
            }
        }
    }
    let mut own = choose_symbols(&left, above);
    if let Some(above) = above.filter(|_| children.is_empty()) {
        let single = commonest_symbol(&left, above);
        own = if single.saving > own.saving { single } else { own };
    }
    let Choice { symbols, bits: own_bits, .. } = own;
    left.retain(|tally| symbols.iter().all(|(symbol, _)| *symbol != tally.symbol));
    Fitted { node: Model::new(children, symbols), left, bits: bits + own_bits }
}

impl Model {
    /// The children are put in order of use, since the decoder looks at each in turn.
    fn new(mut children: Vec<(u32, u8, Model)>, symbols: Vec<(u8, u8)>) -> Model {
        children.sort_by_key(|child| Reverse(child.0));
        Model { children: children.into_iter().map(|(_, key, node)| (key, node)).collect(), symbols }
    }

    pub fn fit<'a>(samples: impl Iterator<Item = &'a Sample>) -> Model {
        let key = |sample: &Sample| u64::from(sample.context.get().swap_bytes()) << 8 | u64::from(split(sample).0);
        let mut keys: Vec<u64> = samples.map(key).collect();
        keys.sort_unstable();
        let tally = |run: &[u64]| Tally {
            context: ((run[0] >> 8) as u32).to_be_bytes(),
            symbol: run[0] as u8,
            count: run.len() as u32,
        };
        let tallies: Vec<Tally> = keys.chunk_by(u64::eq).map(tally).collect();
        let fields = tallies.chunk_by(|a, b| a.context[0] == b.context[0]);
        Model::new(fields.map(|field| (total(field), field[0].context[0], fit(field, 1, None).node)).collect(), vec![])
    }

    /// Gives `put` each chance that the decoder will try, and whether it is the one. Returns whether any was.
    pub fn spell(&self, context: u32, symbol: u8, put: &mut dyn FnMut(u8, bool)) -> bool {
        let child = self.children.iter().find(|(key, _)| *key == context as u8);
        child.is_some_and(|(_, child)| child.spell(context >> 8, symbol, put))
            || self.symbols.iter().any(|&(listed, chance)| {
                put(chance, listed == symbol);
                listed == symbol
            })
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let fields = self.children.iter().map(|&(field, _)| usize::from(field) + 1).max().unwrap_or(0);
        let mut bytes = vec![0; 2 * fields];
        for (field, node) in &self.children {
            node.write(2 * usize::from(*field), &mut bytes)?;
        }
        Ok(bytes)
    }

    /// Fills in the link that is at `link`, and adds the node unless the link says it all.
    fn write(&self, link: usize, bytes: &mut Vec<u8>) -> Result<()> {
        if let ([], &[(symbol, chance)]) = (&self.children[..], &self.symbols[..])
            && chance & 1 != 0
        {
            bytes[link..][..2].copy_from_slice(&[chance, symbol]);
            return Ok(());
        }
        let offset = u16::try_from(bytes.len() << 1)?;
        bytes[link..][..2].copy_from_slice(&offset.to_le_bytes());
        bytes.extend([u8::try_from(self.children.len())?, self.symbols.len().try_into()?]);
        bytes.extend(self.children.iter().map(|(key, _)| key));
        let links = bytes.len();
        bytes.resize(links + 2 * self.children.len(), 0);
        bytes.extend(self.symbols.iter().flat_map(|&(symbol, chance)| [chance, symbol]));
        self.children.iter().enumerate().try_for_each(|(index, (_, child))| child.write(links + 2 * index, bytes))
    }
}
