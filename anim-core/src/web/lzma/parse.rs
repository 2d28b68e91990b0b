//! Chooses the symbols that cost least at the present odds, as a shortest path through the bytes.

use super::matches::{ENOUGH, Finder, Found, common_length};
use super::range_coder::Odds;
use super::symbols::{
    self, History, LONG, LONGEST, MATCH_LENGTHS, REPEAT_LENGTHS, SHORTEST, Symbol,
};

/// A path is settled where no match leads past it, or else after this many bytes.
const FARTHEST: usize = 2048;
const BYTES_BETWEEN_PRICINGS: usize = 256;

/// The cheapest way to a place.
#[derive(Clone, Copy)]
struct Arrival {
    price: u32,
    by: Symbol,
    /// It is worked out once the place is reached.
    history: History,
}

pub struct Parser<'a> {
    bytes: &'a [u8],
    finder: Finder<'a>,
    /// From the start of the path.
    arrivals: Vec<Arrival>,
    match_prices: [u32; ENOUGH + 1],
    repeat_prices: [u32; ENOUGH + 1],
    next_pricing: usize,
}

impl<'a> Parser<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        let (finder, arrivals, prices) = (Finder::new(bytes), Vec::new(), [0; ENOUGH + 1]);
        Self {
            bytes,
            finder,
            arrivals,
            match_prices: prices,
            repeat_prices: prices,
            next_pricing: 0,
        }
    }

    /// Some symbols from `start` on.
    pub fn cheapest(&mut self, start: usize, history: History, odds: &Odds) -> Vec<Symbol> {
        if start >= self.next_pricing {
            self.next_pricing = start + BYTES_BETWEEN_PRICINGS;
            self.match_prices = prices_of_lengths(odds, MATCH_LENGTHS);
            self.repeat_prices = prices_of_lengths(odds, REPEAT_LENGTHS);
        }
        self.arrivals.clear();
        self.arrivals.push(Arrival { price: 0, by: Symbol::Literal, history });
        let (mut reached, mut path) = (0, Vec::new());
        loop {
            if let Some(long) = self.go_on_from(start, reached, odds) {
                path.push(long);
                break;
            }
            reached += 1;
            if reached + 1 == self.arrivals.len() || reached == FARTHEST {
                break;
            }
            let by = self.arrivals[reached].by;
            self.arrivals[reached].history = self.arrivals[reached - by.length()].history.after(by);
        }
        while reached > 0 {
            path.push(self.arrivals[reached].by);
            reached -= self.arrivals[reached].by.length();
        }
        path.reverse();
        path
    }

    /// Offers each symbol that can stand there, or else gives one that is long enough to end the path.
    fn go_on_from(&mut self, start: usize, reached: usize, odds: &Odds) -> Option<Symbol> {
        let Self { bytes, finder, arrivals, match_prices, repeat_prices, .. } = self;
        let (at, Arrival { price, history, .. }) = (start + reached, arrivals[reached]);
        let length_at = |gap: u32| {
            let earlier = at.checked_sub(gap as usize + 1);
            earlier.map_or(0, |earlier| common_length(bytes, earlier, at, LONGEST))
        };
        let (repeats, matches) = (history.gaps.map(length_at), finder.matches(at));
        if let Some(age) = repeats.iter().position(|&length| length >= ENOUGH) {
            return Some(Symbol::Repeat { age, length: repeats[age] });
        }
        if let Some(&Found { gap, length: ENOUGH }) = matches.last() {
            return Some(Symbol::Match { gap, length: length_at(gap) });
        }
        let mut offer = |by: Symbol, own_price: u32| {
            let (end, price) = (reached + by.length(), price + own_price);
            if arrivals.len() <= end {
                arrivals.resize(end + 1, Arrival { price: u32::MAX, by, history });
            }
            if price < arrivals[end].price {
                (arrivals[end].price, arrivals[end].by) = (price, by);
            }
        };
        let one_again = (repeats[0] > 0).then_some(Symbol::Repeat { age: 0, length: 1 });
        for by in one_again.into_iter().chain([Symbol::Literal]) {
            offer(by, odds.price(|till| symbols::write(till, by, history, bytes, at)));
        }
        let price_of_sort = |symbol| odds.price(|till| symbols::sort(till, symbol, history));
        for (age, length) in repeats.into_iter().enumerate().filter(|&(_, it)| it >= SHORTEST) {
            let sort = price_of_sort(Symbol::Repeat { age, length });
            (SHORTEST..=length).for_each(|length| {
                offer(Symbol::Repeat { age, length }, sort + repeat_prices[length])
            });
        }
        let mut shortest = SHORTEST.max(repeats[0] + 1);
        for &Found { gap, length: longest } in matches {
            let (sort, mut distance) = (price_of_sort(Symbol::Match { gap, length: longest }), 0);
            for (length, own) in (shortest..=longest).zip(&match_prices[shortest..]) {
                if length <= LONG.max(shortest) {
                    distance = odds.price(|till| symbols::distance(till, gap, length));
                }
                offer(Symbol::Match { gap, length }, sort + own + distance);
            }
            shortest = shortest.max(longest + 1);
        }
        None
    }
}

fn prices_of_lengths(odds: &Odds, table: usize) -> [u32; ENOUGH + 1] {
    std::array::from_fn(|length| {
        odds.price(|till| symbols::length(till, table, length.max(SHORTEST)))
    })
}
