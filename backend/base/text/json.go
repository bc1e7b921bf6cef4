package text

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

// MarshalJSON ends with a newline. It also escapes the control characters that encoding/json lets through,
// since JSON is often read on a terminal.
func MarshalJSON(value any, indent bool) ([]byte, error) {
	var encoded strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	if indent {
		encoder.SetIndent("", "  ")
	}
	if err := encoder.Encode(value); err != nil {
		return nil, err
	}
	out := make([]byte, 0, encoded.Len())
	for _, r := range encoded.String() {
		if r > '~' && Steers(r) {
			out = fmt.Appendf(out, `\u%04x`, r)
		} else {
			out = utf8.AppendRune(out, r)
		}
	}
	return out, nil
}

// UnmarshalJSON reads a file that a person may have saved, as Decode does. Its error names the line.
func UnmarshalJSON(data []byte, into any) error {
	content := Decode(data)
	err := json.Unmarshal([]byte(content), into)
	offset := int64(0)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset = syntax.Offset
	} else if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		offset = mismatch.Offset
		err = fmt.Errorf("%s cannot be a JSON %s", cmp.Or(mismatch.Field, "the whole file"), mismatch.Value)
	} else if err == nil {
		return nil
	}
	return fmt.Errorf("line %d: %w", 1+strings.Count(content[:max(0, min(int(offset)-1, len(content)))], "\n"), err)
}
