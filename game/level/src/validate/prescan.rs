//! Scans a scene file before the engine reads it. The engine's readers recurse without limit, and
//! the binary reader allocates whatever length the file claims.

use super::{Limit, Reason, catch_panic};
use fyrox::core::visitor::{Format, Visitor};

/// Parses a file, if that can be done within the limits.
pub(crate) fn parse(bytes: &[u8]) -> Result<Visitor, Reason> {
    let mut scanner = Scanner { rest: bytes, entries: 0 };
    match Visitor::detect_format_from_slice(bytes) {
        Format::Ascii => scanner.read_until(b';').and_then(|_| scanner.text_section(1))?,
        Format::Binary => scanner.take(8).and_then(|_| scanner.binary_section(1))?,
        Format::Unknown => return Err(Reason::Foreign),
    }
    Ok(catch_panic(|| Visitor::load_from_memory(bytes))??)
}

/// A file in the engine's text format. The editor saves that, but its Export may turn it into the
/// binary format.
pub(crate) fn as_text(bytes: Vec<u8>) -> Result<String, Reason> {
    match Visitor::detect_format_from_slice(&bytes) {
        Format::Ascii => String::from_utf8(bytes).map_err(|_| Reason::damaged("it is not UTF-8")),
        Format::Binary => parse(&bytes).and_then(|it| catch_panic(|| it.save_ascii_to_string())),
        Format::Unknown => Err(Reason::Foreign),
    }
}

/// `type; size; base64`
fn check_text_array(value: &[u8]) -> Result<(), Reason> {
    let mut parts = value.splitn(3, |&byte| byte == b';').map(<[u8]>::trim_ascii);
    let mut number = || str::from_utf8(parts.next()?).ok()?.parse().ok();
    let (kind, size) = (number().unwrap_or(usize::MAX), number().unwrap_or(0));
    let digits = parts.flatten().filter(|&&digit| digit != b'=').count();
    check_array(kind, size, digits * 3 / 4)
}

/// The engine makes room for whole items of the size that the file claims, and copies in all of
/// the bytes. `kind` is the engine's number for their type.
fn check_array(kind: usize, size: usize, length: usize) -> Result<(), Reason> {
    const SIZES: [usize; 10] = [1, 1, 2, 2, 4, 4, 8, 8, 4, 8];
    let is_whole = SIZES.get(kind) == Some(&size) && length.is_multiple_of(size);
    is_whole.then_some(()).ok_or_else(|| Reason::damaged("an array's items have the wrong size"))
}

/// Takes the same steps through a file as the engine will, but keeps nothing.
struct Scanner<'a> {
    rest: &'a [u8],
    entries: usize,
}

impl<'a> Scanner<'a> {
    /// `Name[fields]{sections}`
    fn text_section(&mut self, depth: usize) -> Result<(), Reason> {
        Limit::NESTING.check(depth)?;
        self.read_until(b'[')?;
        self.text_list(b']', Self::text_field)?;
        self.read_until(b'{')?;
        self.text_list(b'}', |scanner| scanner.text_section(depth + 1))
    }

    fn text_list(
        &mut self,
        end: u8,
        scan: impl Fn(&mut Self) -> Result<(), Reason>,
    ) -> Result<(), Reason> {
        for length in 1.. {
            self.rest = self.rest.trim_ascii_start();
            if self.rest.first() == Some(&end) {
                break;
            }
            self.count(length)?;
            scan(self)?;
        }
        self.take(1).map(drop)
    }

    /// `Name<type:value>`
    fn text_field(&mut self) -> Result<(), Reason> {
        self.read_until(b'<')?;
        let kind = self.read_until(b':')?.trim_ascii();
        let is_text = kind == b"str";
        if is_text {
            self.read_until(b'"')?;
            while self.read_until(b'"')?.ends_with(b"\\") {}
        }
        // The engine skips whatever follows a space, which could hide brackets from us.
        let value = self.read_until(b'>')?;
        let parts = value.split(|&byte| byte == b';').chain([kind]);
        if parts.flat_map(<[u8]>::trim_ascii_start).any(u8::is_ascii_whitespace) {
            return Err(Reason::damaged("a value has a stray space"));
        }
        if kind == b"podarray" { check_text_array(value) } else { Ok(()) }
    }

    fn binary_section(&mut self, depth: usize) -> Result<(), Reason> {
        Limit::NESTING.check(depth)?;
        self.skip_sized(4)?;
        self.binary_list(Self::binary_field)?;
        self.binary_list(|scanner| scanner.binary_section(depth + 1))
    }

    fn binary_list(
        &mut self,
        scan: impl Fn(&mut Self) -> Result<(), Reason>,
    ) -> Result<(), Reason> {
        (1..=self.number(4)?).try_for_each(|length| self.count(length).and_then(|()| scan(self)))
    }

    fn binary_field(&mut self) -> Result<(), Reason> {
        self.skip_sized(4)?;
        // The numbers are those of the engine's `FieldKind`.
        let size = match self.number(1)? {
            14 | 50 => return self.skip_sized(4),
            21 => {
                let (kind, size, length) = (self.number(1)?, self.number(4)?, self.number(8)?);
                check_array(kind, size, length)?;
                length
            }
            1 | 2 | 15 => 1,
            3 | 4 => 2,
            5 | 6 | 9 => 4,
            7 | 8 | 10 | 17 | 20 => 8,
            11 => 12,
            12 | 18 | 19 | 22 => 16,
            16 => 36,
            13 => 64,
            // Vectors of two, three and four, of each type of number in turn.
            vector @ 23..=49 => {
                [8, 1, 1, 2, 2, 4, 4, 8, 8][(vector - 23) / 3] * (2 + (vector - 23) % 3)
            }
            _ => return Err(Reason::damaged("a field has an unknown type")),
        };
        self.take(size).map(drop)
    }

    fn count(&mut self, list_length: usize) -> Result<(), Reason> {
        self.entries += 1;
        Limit::LIST_LENGTH.check(list_length).and(Limit::ENTRIES.check(self.entries))
    }

    /// Skips a run of bytes that follows its own length, which takes `width` bytes.
    fn skip_sized(&mut self, width: usize) -> Result<(), Reason> {
        self.number(width).and_then(|length| self.take(length)).map(drop)
    }

    fn number(&mut self, width: usize) -> Result<usize, Reason> {
        let number = self.take(width)?.iter().rev().fold(0, |sum, &it| sum << 8 | u64::from(it));
        usize::try_from(number).map_err(|_| Reason::Truncated)
    }

    fn take(&mut self, length: usize) -> Result<&'a [u8], Reason> {
        self.rest.split_off(..length).ok_or(Reason::Truncated)
    }

    /// Skips past the next `end`, and returns what came before it.
    fn read_until(&mut self, end: u8) -> Result<&'a [u8], Reason> {
        let length = self.rest.iter().position(|&byte| byte == end).ok_or(Reason::Truncated)?;
        Ok(&self.take(length + 1)?[..length])
    }
}
