package text

import (
	"path"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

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
	case strings.HasSuffix(noun, "ch") || strings.HasSuffix(noun, "x"):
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

// FileName is a file's name as a sentence shows it. A card has the full path beside the sentence.
func FileName(file string) string { return Code(path.Base(file)) }

// Place is "`name.go:12`" for a line counted from 0, or the name alone for a negative one.
func Place(file string, line int) string {
	if line < 0 {
		return FileName(file)
	}
	return Code(path.Base(file) + ":" + strconv.Itoa(line+1))
}
