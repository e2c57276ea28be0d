//! Compresses string literals. The crate `anthill-packed` describes the format, and reads it.

use std::collections::HashMap;
use std::sync::LazyLock;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::parse::{Parse, ParseStream};
use syn::{Block, Error, Expr, ExprLit, Lit, LitByteStr, LitStr, Stmt, Token};

// These match the reader.
const CAPACITY: usize = 160;
const SYMBOL_BITS: usize = 10;
const FIRST_PHRASE: u32 = 128;

struct Dictionary {
    symbols: HashMap<&'static str, u32>,
    longest: usize,
    /// What each phrase is made of.
    definitions: Vec<u32>,
}

static DICTIONARY: LazyLock<Dictionary> = LazyLock::new(|| {
    let mut dictionary = Dictionary { symbols: HashMap::new(), longest: 1, definitions: Vec::new() };
    for (line, symbol) in include_str!("phrases.txt").lines().zip(FIRST_PHRASE..) {
        let phrase = line.strip_prefix('|').and_then(|rest| rest.strip_suffix('|')).expect("bars around a phrase");
        let parts = dictionary.spell(phrase);
        assert!(parts.len() <= 3, "{line} is more than three of the phrases before it");
        dictionary.definitions.push(parts.iter().rfold(0, |word, part| word << SYMBOL_BITS | part));
        dictionary.symbols.insert(phrase, symbol);
        dictionary.longest = dictionary.longest.max(phrase.len());
    }
    dictionary
});

impl Dictionary {
    /// The fewest symbols that make up `text`, which is ASCII.
    fn spell(&self, text: &str) -> Vec<u32> {
        // For each position: how many symbols the rest takes, the first of them, and where that ends.
        let mut best = vec![(0, 0, 0); text.len() + 1];
        for start in (0..text.len()).rev() {
            best[start] = (best[start + 1].0 + 1, text.as_bytes()[start].into(), start + 1);
            for end in start + 2..=text.len().min(start + self.longest) {
                if best[end].0 + 1 < best[start].0
                    && let Some(&symbol) = self.symbols.get(&text[start..end])
                {
                    best[start] = (best[end].0 + 1, symbol, end);
                }
            }
        }
        std::iter::successors(Some(best[0]), |step| Some(best[step.2])).take(best[0].0).map(|step| step.1).collect()
    }
}

pub fn phrases() -> TokenStream {
    let definitions = &DICTIONARY.definitions;
    quote!([#(#definitions),*])
}

fn compress(literal: &LitStr) -> syn::Result<LitByteStr> {
    let text = literal.value();
    if text.len() > CAPACITY || !text.is_ascii() || text.contains('\0') {
        return Err(Error::new(literal.span(), format!("packed text is at most {CAPACITY} ASCII characters, no NUL")));
    }
    let symbols = DICTIONARY.spell(&text);
    let mut bytes = vec![0; 1 + (symbols.len() * SYMBOL_BITS).div_ceil(8)];
    bytes[0] = symbols.len() as u8;
    for (symbol, bit) in symbols.iter().zip((8..).step_by(SYMBOL_BITS)) {
        let [low, high, ..] = (symbol << (bit % 8)).to_le_bytes();
        bytes[bit / 8] |= low;
        bytes[bit / 8 + 1] |= high;
    }
    Ok(LitByteStr::new(&bytes, literal.span()))
}

/// The function that makes a `Packed`, and an expression.
pub struct Request(Expr, Expr);

impl Parse for Request {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let (constructor, _, text) = (input.parse()?, input.parse::<Token![,]>()?, input.parse()?);
        Ok(Request(constructor, text))
    }
}

pub fn expand(Request(constructor, mut text): Request) -> syn::Result<TokenStream> {
    pack_results(&mut text, &constructor)?;
    Ok(text.into_token_stream())
}

/// Packs the literals that `expression` may have as its value, and not those in its conditions.
fn pack_results(expression: &mut Expr, constructor: &Expr) -> syn::Result<()> {
    fn value_of(block: &mut Block) -> Option<&mut Expr> {
        if let Some(Stmt::Expr(last, None)) = block.stmts.last_mut() { Some(last) } else { None }
    }
    let results: Vec<&mut Expr> = match expression {
        Expr::Lit(ExprLit { lit: Lit::Str(literal), .. }) => {
            let bytes = compress(literal)?;
            *expression = Expr::Verbatim(quote!(const { #constructor(#bytes) }));
            return Ok(());
        }
        Expr::Array(array) => array.elems.iter_mut().collect(),
        Expr::Tuple(tuple) => tuple.elems.iter_mut().collect(),
        Expr::Block(block) => value_of(&mut block.block).into_iter().collect(),
        Expr::Group(group) => vec![&mut group.expr],
        Expr::Index(index) => vec![&mut index.expr],
        Expr::If(choice) => {
            let otherwise = choice.else_branch.as_mut().map(|(_, otherwise)| &mut **otherwise);
            value_of(&mut choice.then_branch).into_iter().chain(otherwise).collect()
        }
        Expr::Match(choice) => choice.arms.iter_mut().map(|arm| &mut *arm.body).collect(),
        _ => Vec::new(),
    };
    results.into_iter().try_for_each(|result| pack_results(result, constructor))
}
