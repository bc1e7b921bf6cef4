// Package text turns users' bytes into valid UTF-8, and words the counts that sentences need.
package text

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	xunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode reads UTF-8, or UTF-16 with a byte order mark, and drops the mark.
// Bytes that are neither are taken as Windows-1252, a superset of printable Latin-1.
func Decode(data []byte) string {
	if hasUTF16Mark(data) || bytes.HasPrefix(data, []byte("\xef\xbb\xbf")) {
		if decoded, _, err := transform.Bytes(xunicode.BOMOverride(encoding.Nop.NewDecoder()), data); err == nil {
			data = decoded
		}
	}
	return Repair(string(data))
}

// Repair keeps the valid UTF-8 in s and reads each other byte as Windows-1252.
// Working byte by byte means that one bad line does not change how the rest of a file reads.
func Repair(s string) string {
	if utf8.ValidString(s) {
		return s
	}
	var out strings.Builder
	out.Grow(len(s) + 16)
	for i := 0; i < len(s); {
		r, size := utf8.DecodeRuneInString(s[i:])
		if r == utf8.RuneError && size == 1 {
			r = charmap.Windows1252.DecodeByte(s[i])
		}
		out.WriteRune(r)
		i += size
	}
	return out.String()
}

// IsBinary applies git's test, a NUL in the first 8,000 bytes, but accepts marked UTF-16.
func IsBinary(data []byte) bool {
	return !hasUTF16Mark(data) && bytes.IndexByte(data[:min(len(data), 8000)], 0) >= 0
}

func hasUTF16Mark(data []byte) bool {
	return bytes.HasPrefix(data, []byte{0xff, 0xfe}) || bytes.HasPrefix(data, []byte{0xfe, 0xff})
}

// Steers reports whether a character could steer a terminal or reorder text. Tabs and newlines cannot.
func Steers(r rune) bool {
	return r != '\n' && r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r))
}

// Printable drops the carriage returns of CRLF, and replaces each other character that Steers.
func Printable(s string) string {
	return strings.Map(func(r rune) rune {
		if Steers(r) {
			return utf8.RuneError
		}
		return r
	}, strings.ReplaceAll(s, "\r\n", "\n"))
}

// Clip shortens s to at most limit characters, the last being an ellipsis.
func Clip(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	seen, cut := 0, 0
	for i := range s {
		if seen++; seen == limit {
			cut = i
		} else if seen > limit {
			return s[:cut] + "…"
		}
	}
	return s
}

// Words splits a text at all that is neither a letter nor a digit.
func Words(s string) []string {
	return strings.FieldsFunc(s, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// Sum is a short digest of a text.
func Sum(content string) string {
	sum := sha256.Sum256([]byte(content))
	return hex.EncodeToString(sum[:10])
}
