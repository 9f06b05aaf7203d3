//! A file's bytes as text, and the way back to the same bytes.

use serde::{Deserialize, Serialize};

/// How text is stored. UTF-16 is known by its byte-order mark.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Encoding {
    #[default]
    #[serde(rename = "utf-8")]
    Utf8,
    #[serde(rename = "utf-16le")]
    Utf16Le,
    #[serde(rename = "utf-16be")]
    Utf16Be,
}

/// Decoded text. A byte-order mark stays as its first character, so encoding is lossless.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Text {
    pub encoding: Encoding,
    pub content: String,
}

impl Text {
    /// Fails with a lossy reading, in which U+FFFD marks the bad bytes.
    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        let codec = encoding_rs::Encoding::for_bom(bytes).map_or(encoding_rs::UTF_8, |bom| bom.0);
        let (content, malformed) = codec.decode_without_bom_handling(bytes);
        let content = content.into_owned();
        if malformed {
            return Err(content);
        }
        let encoding = match codec.name() {
            "UTF-16LE" => Encoding::Utf16Le,
            "UTF-16BE" => Encoding::Utf16Be,
            _ => Encoding::Utf8,
        };
        Ok(Self { encoding, content })
    }

    pub fn to_bytes(&self) -> std::borrow::Cow<'_, [u8]> {
        let units = self.content.encode_utf16();
        match self.encoding {
            Encoding::Utf8 => self.content.as_bytes().into(),
            Encoding::Utf16Le => units.flat_map(u16::to_le_bytes).collect(),
            Encoding::Utf16Be => units.flat_map(u16::to_be_bytes).collect(),
        }
    }

    pub fn has_byte_order_mark(&self) -> bool {
        self.content.starts_with('\u{feff}')
    }
}

/// Turns byte offsets into line numbers.
pub(crate) struct Lines(Vec<u32>);

impl Lines {
    pub fn of(text: &str) -> Self {
        let bytes = text.as_bytes();
        let breaks = memchr::memchr2_iter(b'\n', b'\r', bytes)
            .filter(|&at| bytes[at] == b'\n' || bytes.get(at + 1) != Some(&b'\n'));
        Self(breaks.map(|at| at as u32).collect())
    }

    /// The line of `offset`, counted from 1.
    pub fn line(&self, offset: usize) -> usize {
        self.0.partition_point(|&end| (end as usize) < offset) + 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_comes_back_byte_for_byte() {
        for bytes in [&b"{}"[..], b"\xef\xbb\xbf{}", b"\xff\xfe{\0}\0", b"\xfe\xff\0{\0}"] {
            let text = Text::decode(bytes).unwrap();
            assert_eq!(text.content.trim_start_matches('\u{feff}'), "{}");
            assert_eq!(text.to_bytes(), bytes);
        }
    }

    #[test]
    fn lines_end_in_lf_crlf_or_cr() {
        let lines = Lines::of("a\nb\r\nc\rd");
        assert_eq!([0, 2, 5, 7].map(|at| lines.line(at)), [1, 2, 3, 4]);
    }
}
