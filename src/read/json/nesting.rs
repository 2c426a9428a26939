//! Follows the brackets and strings of JSON, without parsing it.

use crate::processor::{Processor, WINDOW, for_each_processor, indices};

/// How far into an object the scan is.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Nesting {
    pub depth: usize,
    pub deepest: usize,
    pub in_string: bool,
    is_escaped: bool,
}

impl Nesting {
    pub fn step(&mut self, byte: u8) {
        match (self.in_string, byte) {
            (true, _) if std::mem::take(&mut self.is_escaped) => {}
            (true, b'\\') => self.is_escaped = true,
            (_, b'"') => self.in_string = !self.in_string,
            (false, b'{' | b'[') => {
                self.depth += 1;
                self.deepest = self.deepest.max(self.depth);
            }
            (false, b'}' | b']') => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
    }

    /// Steps through bytes until the object closes, and says how many that took.
    fn steps(&mut self, bytes: &[u8]) -> usize {
        let closes = |byte: &u8| {
            self.step(*byte);
            self.depth == 0
        };
        bytes.iter().position(closes).map_or(bytes.len(), |last| last + 1)
    }

    /// The same, but of a window with no escape it steps through the brackets alone.
    #[inline(always)]
    fn leaps(&mut self, window: &[u8; WINDOW], cpu: impl Processor) -> usize {
        if self.is_escaped || cpu.places(window, b'\\') != 0 {
            return self.steps(window);
        }
        // A byte is in a string if an odd number of quotes lead up to it.
        let mut quoted = cpu.places(window, b'"') ^ u32::from(self.in_string);
        for shift in [1, 2, 4, 8, 16] {
            quoted ^= quoted << shift;
        }
        let opening = cpu.places(window, b'{') | cpu.places(window, b'[');
        let closing = cpu.places(window, b'}') | cpu.places(window, b']');
        for at in indices(((opening | closing) & !quoted).into()) {
            self.depth = self.depth + 2 * (opening >> at & 1) as usize - 1;
            self.deepest = self.deepest.max(self.depth);
            if self.depth == 0 {
                self.in_string = false;
                return at + 1;
            }
        }
        self.in_string = quoted >> (WINDOW - 1) == 1;
        WINDOW
    }
}

for_each_processor! {
    /// Passes bytes until the object closes, and says how many that took.
    pub(super) fn pass(nesting: &mut Nesting, bytes: &[u8]) -> usize = |cpu| {
        let mut at = 0;
        while nesting.depth > 0 && at < bytes.len() {
            at += match bytes[at..].first_chunk() {
                Some(window) => nesting.leaps(window, cpu),
                None => nesting.steps(&bytes[at..]),
            };
        }
        at
    };
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn passing_ends_where_stepping_does() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..5_000 {
            let signs = &b"{{{[[}]]\"\"aaaa\\"[..rng.usize(14..16)];
            let bytes: Vec<u8> = (0..100).map(|_| signs[rng.usize(..signs.len())]).collect();
            let [mut fast, mut slow] =
                [(); 2].map(|()| Nesting { depth: 2, deepest: 2, ..Nesting::default() });
            assert_eq!(pass(&mut fast, &bytes), slow.steps(&bytes));
            assert_eq!(fast, slow);
        }
    }
}
