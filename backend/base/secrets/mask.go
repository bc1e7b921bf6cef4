package secrets

import "strings"

// Masked stands in the place of a secret.
const Masked = "••••••••"

// Mask hides whatever on one line may be a secret. It errs toward hiding, where Find errs toward silence.
func Mask(line string) string { return MaskAfter("", line) }

// MaskAfter is Mask for a line that follows another, which may begin an assignment or a private key.
func MaskAfter(previous, line string) string {
	return hide(line, suspects(previous, line))
}

// MaskLines is Mask for a text of many lines.
func MaskLines(text string) string {
	lines, previous := strings.Split(text, "\n"), ""
	for i, line := range lines {
		lines[i], previous = MaskAfter(previous, line), line
	}
	return strings.Join(lines, "\n")
}

// suspects lists what is to be hidden on a line.
func suspects(previous, line string) []Match {
	var matches []Match
	text, offset := withOpening(previous, line)
	for _, c := range candidates(text) {
		if c.End > offset {
			matches = append(matches, Match{Start: max(0, c.Start-offset), End: c.End - offset})
		}
	}
	// The last line of a private key is too short to be known by itself.
	if isKeyMaterial(line) || isKeyMaterial(previous) || isKeyHeader(previous) {
		matches = appendMatches(matches, restOfKey(), line)
	}
	return matches
}

func hide(line string, matches []Match) string {
	if len(matches) == 0 {
		return line
	}
	hidden := make([]bool, len(line))
	for _, match := range matches {
		for i := match.Start; i < match.End; i++ {
			hidden[i] = true
		}
	}
	var out strings.Builder
	for i := range len(line) {
		if !hidden[i] {
			out.WriteByte(line[i])
		} else if i == 0 || !hidden[i-1] {
			out.WriteString(Masked)
		}
	}
	return out.String()
}
