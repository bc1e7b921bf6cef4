// Package text turns users' bytes into valid UTF-8, and words the counts that sentences need.
package text

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	xunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// decoder reads UTF-8, or UTF-16 with a byte order mark. It drops the mark and replaces invalid bytes, so it never fails.
func decoder() transform.Transformer {
	return transform.Chain(xunicode.BOMOverride(transform.Nop), xunicode.UTF8.NewDecoder())
}

// decoding is reused, since a history has gigabytes of text.
type decoding struct {
	transform.Transformer
	buffer []byte
}

var decodings = sync.Pool{New: func() any { return &decoding{Transformer: decoder()} }}

// Decode turns a file's bytes into text.
func Decode(data []byte) string {
	d := decodings.Get().(*decoding)
	defer decodings.Put(d)
	d.buffer, _, _ = transform.Append(d, slices.Grow(d.buffer[:0], len(data)), data)
	return string(d.buffer)
}

// NewReader is Decode for a stream.
func NewReader(file io.Reader) io.Reader { return transform.NewReader(file, decoder()) }

// Repair replaces the invalid bytes in a path or a name, which has no byte order mark.
func Repair(s string) string { return strings.ToValidUTF8(s, string(utf8.RuneError)) }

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
		seen++
		if seen == limit {
			cut = i
		} else if seen > limit {
			return s[:cut] + "…"
		}
	}
	return s
}

// OneLine closes up each run of white space to one space, and drops it at the ends.
func OneLine(s string) string { return strings.Join(strings.Fields(s), " ") }

// Words splits a text at all that is neither a letter nor a digit.
func Words(s string) []string {
	return strings.FieldsFunc(s, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// Sum is a short digest of a text.
func Sum(content string) string {
	sum := sha256.Sum256([]byte(content))
	return hex.EncodeToString(sum[:10])
}
