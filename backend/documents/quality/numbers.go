package quality

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"quorum/backend/base/fault"
	"quorum/backend/base/text"
)

var tightComma = regexp.MustCompile(`\d,\d`)

// ParseNumbers takes a JSON array, a column, or one row with white space, commas or semicolons between its numbers.
func ParseNumbers(data []byte) (numbers []float64, err error) {
	content := strings.ReplaceAll(newlines.Replace(text.Decode(data)), "−", "-")
	whole := strings.TrimSpace(content)
	isArray, isRow := strings.HasPrefix(whole, "["), !strings.Contains(whole, "\n")
	if isArray && (!strings.HasSuffix(whole, "]") || strings.Count(whole, "[") > 1) {
		return nil, fault.New(fault.Invalid, "it is cut off, or is not one flat array")
	}
	for i, line := range strings.Split(content, "\n") {
		fields := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" \t\u00a0,;[]\"", r) })
		refuse := func(what, why string) error {
			return fault.New(fault.Invalid, "line %d: %q %s", i+1, text.Clip(what, 40), why)
		}
		for _, field := range fields {
			number, err := strconv.ParseFloat(field, 64)
			if err != nil || !(math.Abs(number) < 1e100) {
				return nil, refuse(field, "is not a number")
			}
			numbers = append(numbers, number)
		}
		switch {
		case isArray:
		case tightComma.MatchString(line) && (len(fields) == 2 || strings.ContainsAny(strings.TrimSpace(line), " \t;\"")):
			return nil, refuse(line, "could be one number or two at each comma; write decimals with a point, and one number on each line")
		case len(fields) > 1 && !isRow:
			return nil, refuse(line, "has more than one column; keep only that of the changes in score")
		}
	}
	if numbers == nil {
		return nil, fault.New(fault.Invalid, "it has no numbers")
	}
	return numbers, nil
}
