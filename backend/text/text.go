// Package text turns users' bytes into valid UTF-8, and words the counts that sentences need.
package text

import (
	"bytes"
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	xunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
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

// Code marks a name from the user's repository as code within a sentence.
func Code(name string) string {
	return "`" + codeEscaper.Replace(Clip(name, 160)) + "`"
}

var codeEscaper = strings.NewReplacer("`", "'", "\n", " ", "\r", " ")

// Count gives "1 file" or "1,204 files".
func Count(n int, noun string) string {
	switch {
	case n == 1:
		return "1 " + noun
	case strings.HasSuffix(noun, "cy") || strings.HasSuffix(noun, "ry"):
		noun = noun[:len(noun)-1] + "ie"
	case strings.HasSuffix(noun, "ch"):
		noun += "e"
	}
	return Number(n) + " " + noun + "s"
}

// Number writes n with thousands separators.
func Number(n int) string {
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// List joins up to limit items as prose and counts the rest: "a, b and 3 more".
func List(items []string, limit int) string {
	if len(items) > limit {
		return strings.Join(items[:limit], ", ") + " and " + Number(len(items)-limit) + " more"
	}
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " and " + items[len(items)-1]
}

// Capitalize upper-cases the first letter of s.
func Capitalize(s string) string {
	first, size := utf8.DecodeRuneInString(s)
	if size == 0 {
		return s
	}
	return string(unicode.ToUpper(first)) + s[size:]
}

// Alphabetical lists a set of names, whatever their letter case and accents. An empty one is left out.
func Alphabetical(names map[string]bool) []string {
	sorted := slices.DeleteFunc(slices.AppendSeq([]string{}, maps.Keys(names)), func(name string) bool { return name == "" })
	slices.SortFunc(sorted, CompareNames)
	return sorted
}

// CompareNames orders two names as Alphabetical does.
func CompareNames(a, b string) int { return cmp.Or(cmp.Compare(Fold(a), Fold(b)), cmp.Compare(a, b)) }

// Fold drops a name's letter case and accents.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(name))
}
