//! The bits of a snapshot: each row as its difference from a baseline, which is one that the client has acknowledged.
//!
//! Motion is rounded to a coarseness that suits its distance, and the place is guessed from the two velocities, so that
//! little is left to send. Each group of it takes as many bits as its largest difference needs. Of the other columns,
//! only those that have changed are listed.

use anyhow::{Result, ensure};
use bitstream_io::{BigEndian, BitRead, BitReader, BitWrite, BitWriter};

use super::rows::Row;
use crate::sim::TICKS_PER_S;

/// No motion is larger, so that the width of a difference fits in five bits.
const LARGEST: i64 = 1 << 28;
/// Beyond this, a velocity says nothing of where a thing has got to.
const LONGEST_GUESS_TICKS: u64 = 20 * TICKS_PER_S as u64;

/// What a row is told against. With no baseline, the row is all zeros.
#[derive(Clone, Copy)]
pub struct Baseline<'a> {
    pub row: &'a [i32],
    pub age_ticks: u64,
}

/// The groups of motion, and the number of all columns.
pub type Shape = (&'static [usize], usize);

pub struct Writer {
    bits: BitWriter<Vec<u8>, BigEndian>,
    count: usize,
}

pub struct Reader<'a>(BitReader<&'a [u8], BigEndian>);

fn zigzag(number: i64) -> u64 {
    ((number << 1) ^ (number >> 63)) as u64
}

fn unzigzag(code: u64) -> i64 {
    (code >> 1) as i64 ^ -((code & 1) as i64)
}

fn coarsened(number: i64, coarseness: u32) -> i64 {
    (number.clamp(-LARGEST, LARGEST) + (1 << coarseness >> 1)) >> coarseness
}

fn refined(number: i64, coarseness: u32) -> i32 {
    (number << coarseness).clamp(-LARGEST, LARGEST) as i32
}

impl Baseline<'_> {
    fn at(&self, column: usize) -> i64 {
        self.row.get(column).map_or(0, |&it| it.into())
    }

    /// Guesses the column that follows those that are `known`.
    fn guess(&self, known: &[i32], column: usize, coarseness: u32) -> i64 {
        let ticks = self.age_ticks.min(LONGEST_GUESS_TICKS) as i64;
        let travel = match column {
            3..6 => (self.at(column - 3) + i64::from(known[column - 3])) * ticks / i64::from(TICKS_PER_S),
            _ => 0,
        };
        coarsened(self.at(column) + travel, coarseness)
    }
}

impl Default for Writer {
    fn default() -> Self {
        Self { bits: BitWriter::new(Vec::new()), count: 0 }
    }
}

impl Writer {
    pub fn bytes(&self) -> usize {
        self.count.div_ceil(8)
    }

    pub fn put(&mut self, width: u32, number: u64) {
        if width > 0 {
            self.bits.write_var(width, number).expect("the number fits its width");
            self.count += width as usize;
        }
    }

    /// It is an exponential Golomb code, in which small numbers are short.
    pub fn put_small(&mut self, number: u64) {
        let width = (number + 1).ilog2();
        self.put(width, 0);
        self.put(width + 1, number + 1);
    }

    /// Returns the row as the reader will have it.
    pub fn put_row(&mut self, (groups, _): Shape, baseline: Baseline, wanted: &[i32], coarseness: u32) -> Row {
        self.put(3, coarseness.into());
        let mut row = Row::with_capacity(wanted.len());
        for &size in groups {
            let mut codes = [0; 4];
            for code in &mut codes[..size] {
                let number = coarsened(wanted[row.len()].into(), coarseness);
                *code = zigzag(number - baseline.guess(&row, row.len(), coarseness));
                row.push(refined(number, coarseness));
            }
            let width = u64::BITS - codes.iter().fold(0, |all, it| all | it).leading_zeros();
            self.put(5, width.into());
            for &code in &codes[..size] {
                self.put(width, code);
            }
        }
        let mut passed = 0;
        for (column, &number) in wanted.iter().enumerate().skip(row.len()) {
            passed += 1;
            if i64::from(number) != baseline.at(column) {
                self.put_small(std::mem::take(&mut passed));
                self.put_small(zigzag(i64::from(number) - baseline.at(column)) - 1);
            }
            row.push(number);
        }
        self.put_small(0);
        row
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.put((8 - self.count as u32 % 8) % 8, 0);
        self.bits.into_writer()
    }
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self(BitReader::new(bytes))
    }

    pub fn take(&mut self, width: u32) -> Result<u64> {
        Ok(if width == 0 { 0 } else { self.0.read_var(width)? })
    }

    pub fn take_small(&mut self) -> Result<u64> {
        let width = self.0.read_unary::<1>()?;
        ensure!(width <= 34, "a number is too long");
        Ok((1 << width | self.take(width)?) - 1)
    }

    pub fn take_row(&mut self, (groups, columns): Shape, baseline: Baseline) -> Result<Row> {
        let (coarseness, mut row) = (self.take(3)? as u32, Row::with_capacity(columns));
        for &size in groups {
            let width = self.take(5)? as u32;
            for _ in 0..size {
                let number = baseline.guess(&row, row.len(), coarseness) + unzigzag(self.take(width)?);
                row.push(refined(number, coarseness));
            }
        }
        let mut column = row.len() - 1;
        row.extend((row.len()..columns).map(|it| baseline.at(it) as i32));
        while let passed @ 1.. = self.take_small()? {
            ensure!(passed < (columns - column) as u64, "a row has too many columns");
            column += passed as usize;
            row[column] = (baseline.at(column) + unzigzag(self.take_small()? + 1)) as i32;
        }
        Ok(row)
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::math::{Stream, random_stream};

    #[test]
    fn the_reader_gets_the_row_that_the_writer_expects_and_that_is_within_half_a_step() {
        let (mut random, shape): (_, Shape) = (random_stream(1, Stream::Scenery), (&[3, 3, 4], 20));
        for _ in 0..3000 {
            let (coarseness, size) = (random.random_range(0..8), 1 << random.random_range(0..28));
            let [old, mut wanted]: [Row; 2] =
                [(); 2].map(|()| (0..20).map(|_| random.random_range(-size..=size)).collect());
            (wanted[12], wanted[19]) = (old[12], i32::MAX);
            let baseline =
                Baseline { row: &old[..20 * random.random_range(0..2)], age_ticks: random.random_range(0..9000) };
            let mut writer = Writer::default();
            let expected = writer.put_row(shape, baseline, &wanted, coarseness);
            assert_eq!(Reader::new(&writer.finish()).take_row(shape, baseline).unwrap(), expected);
            assert!(expected.iter().zip(&wanted).all(|(a, b)| 2 * a.abs_diff(*b) <= 1 << coarseness));
            assert_eq!(expected[10..], wanted[10..]);
        }
    }
}
