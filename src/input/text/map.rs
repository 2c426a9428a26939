//! A compact, searchable map between the offsets of a text and of the text made from it.

use std::ops::Range;

use super::MemoryBudget;

/// A search decodes at most this many runs.
const RUNS_PER_MARK: usize = 32;

/// `count` units, each of which turns `input` bytes into `output` bytes.
#[derive(Clone, Copy, Debug, Default)]
struct Run {
    count: usize,
    input: usize,
    output: usize,
}

/// Where a run begins: in either text, and in the coded runs.
#[derive(Clone, Copy, Debug, Default)]
struct Mark {
    input: usize,
    output: usize,
    coded: usize,
}

impl Mark {
    fn pass(&mut self, run: Run) {
        self.input += run.count * run.input;
        self.output += run.count * run.output;
    }
}

/// A stretch of the input and the output that it gives.
#[derive(Clone, Debug)]
pub(crate) struct Stretch {
    pub input: Range<usize>,
    pub output: Range<usize>,
    /// The output of each of its units, which cannot be divided.
    pub unit: usize,
}

/// Runs of like units, a few bytes each.
#[derive(Debug, Default)]
pub(crate) struct Map {
    coded: Vec<u8>,
    /// The start of every `RUNS_PER_MARK`th run but the first.
    marks: Vec<Mark>,
    runs: usize,
    /// The last run, which may still grow, and where it begins.
    open: Run,
    open_at: Mark,
}

impl Map {
    /// Adds `count` units, each of which turns `input` bytes into `output` bytes.
    #[inline]
    pub fn push(&mut self, count: usize, input: usize, output: usize, budget: &MemoryBudget) {
        if (input, output) == (self.open.input, self.open.output) {
            self.open.count += count;
        } else if count > 0 && input + output > 0 {
            self.close_run(budget);
            self.open = Run { count, input, output };
        }
    }

    fn close_run(&mut self, budget: &MemoryBudget) {
        let run = self.open;
        if run.count == 0 || !budget.reserve(&mut self.coded, 30) {
            return;
        }
        let is_copy = (run.input, run.output) == (1, 1);
        write_number(&mut self.coded, run.count << 1 | usize::from(is_copy));
        if !is_copy {
            write_number(&mut self.coded, run.input);
            write_number(&mut self.coded, run.output);
        }
        self.open_at.pass(run);
        self.open_at.coded = self.coded.len();
        self.runs += 1;
        if self.runs.is_multiple_of(RUNS_PER_MARK) {
            budget.push(&mut self.marks, self.open_at);
        }
    }

    /// The runs from the last mark that `is_early` holds for.
    fn runs(&self, is_early: impl Fn(&Mark) -> bool) -> impl Iterator<Item = (Mark, Run)> {
        let index = self.marks.partition_point(is_early).checked_sub(1);
        let mut next = index.map_or_else(Mark::default, |index| self.marks[index]);
        let closed = std::iter::from_fn(move || {
            let start = next;
            let mut number = || read_number(&self.coded, &mut next.coded);
            let head = number()?;
            let (input, output) = if head & 1 == 1 { (1, 1) } else { (number()?, number()?) };
            let run = Run { count: head >> 1, input, output };
            next.pass(run);
            Some((start, run))
        });
        closed.chain([(self.open_at, self.open)])
    }

    /// The units that give any of a range of the output, in order.
    pub fn stretches(&self, range: Range<usize>) -> impl Iterator<Item = Stretch> {
        let Range { start, end } = range;
        self.runs(move |mark| mark.output <= start)
            .take_while(move |(at, _)| at.output < end)
            .filter(move |(at, run)| run.output > 0 && at.output + run.count * run.output > start)
            .map(move |(at, run)| {
                let first = start.saturating_sub(at.output) / run.output;
                let last = (end - at.output).div_ceil(run.output).min(run.count);
                Stretch {
                    input: at.input + first * run.input..at.input + last * run.input,
                    output: at.output + first * run.output..at.output + last * run.output,
                    unit: run.output,
                }
            })
    }

    /// The input of the unit that gives a byte of the output.
    pub fn unit(&self, output: usize) -> Option<Range<usize>> {
        self.stretches(output..output.saturating_add(1)).next().map(|stretch| stretch.input)
    }

    /// Where the input has a byte of the output; past the end, where the last one ends.
    pub fn input_of(&self, output: usize) -> usize {
        self.unit(output).map(|unit| unit.start).unwrap_or_else(|| {
            let last = self.end().output.checked_sub(1).and_then(|last| self.unit(last));
            last.map_or(0, |unit| unit.end)
        })
    }

    /// How much output the input before an offset gives.
    pub fn output_of(&self, input: usize) -> usize {
        self.runs(|mark| mark.input <= input)
            .find(|(at, run)| at.input + run.count * run.input > input)
            .map_or(self.end().output, |(at, run)| {
                at.output + (input - at.input) / run.input * run.output
            })
    }

    fn end(&self) -> Mark {
        let mut end = self.open_at;
        end.pass(self.open);
        end
    }
}

/// Seven bits a byte, lowest first.
fn write_number(coded: &mut Vec<u8>, mut number: usize) {
    while number >= 0x80 {
        coded.push(number as u8 | 0x80);
        number >>= 7;
    }
    coded.push(number as u8);
}

fn read_number(coded: &[u8], at: &mut usize) -> Option<usize> {
    let (mut number, mut shift) = (0, 0);
    loop {
        let byte = *coded.get(*at)?;
        *at += 1;
        number |= usize::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Some(number);
        }
        shift += 7;
    }
}

/// A value that changes at offsets of a text, such as the depth of quoting.
#[derive(Debug, Default)]
pub(crate) struct Regions<T>(Vec<(usize, T)>);

impl<T: Copy + Default + PartialEq> Regions<T> {
    /// Sets the value from an offset on. Offsets ascend.
    pub fn set(&mut self, offset: usize, value: T, budget: &MemoryBudget) {
        if self.0.last().map_or_else(T::default, |(_, last)| *last) != value {
            budget.push(&mut self.0, (offset, value));
        }
    }

    pub fn at(&self, offset: usize) -> T {
        let index = self.0.partition_point(|(start, _)| *start <= offset).checked_sub(1);
        index.map_or_else(T::default, |index| self.0[index].1)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
