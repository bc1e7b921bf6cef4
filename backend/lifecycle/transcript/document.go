package transcript

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"

	"quorum/backend/base/fault"
	"quorum/backend/base/text"
)

// MaxDocumentBytes limits a session that is one JSON value, which has to be held whole.
const MaxDocumentBytes = 256 << 20

// documentStart allows for the line that `opencode export` may print first.
var documentStart = regexp.MustCompile(`^\s*(Exporting session: \S+)?\s*\{\s*("info"\s*:\s*\{|[^{]*"projectHash")`)

// IsDocument reports whether a file starts as a session that is one JSON value does: Gemini's older file, or OpenCode's export.
func IsDocument(file io.Reader) bool {
	const startBytes = 1024
	start, _ := io.ReadAll(io.LimitReader(text.NewReader(file), startBytes)) // reading it in earnest reports the error
	return documentStart.Match(start)
}

// DocumentLines turns such a session into lines. It returns nil if the first value holds no messages, as a header does not.
func DocumentLines(file io.Reader) ([]byte, error) {
	decoded := bufio.NewReader(text.NewReader(file))
	_, err := decoded.ReadBytes('{')
	if err != nil {
		return nil, err
	}
	limited := &io.LimitedReader{R: io.MultiReader(strings.NewReader("{"), decoded), N: MaxDocumentBytes}
	var value json.RawMessage
	err = json.NewDecoder(limited).Decode(&value)
	if limited.N == 0 {
		return nil, fault.New(fault.Invalid, "it is one JSON value of more than %d MB", MaxDocumentBytes>>20)
	}
	if err != nil {
		return nil, fault.New(fault.Invalid, "its JSON is broken or cut off: %w", err)
	}
	document := gjson.ParseBytes(value)
	messages := document.Get("messages")
	if !messages.IsArray() || !validJSON(document.Raw) {
		return nil, nil
	}
	var lines bytes.Buffer
	if info := document.Get("info"); info.Exists() {
		writeOpenCodeHead(&lines, info.Get("id").Str, info.Get("parentID").Str, info.Get("directory").Str, info.Get("title").Str)
	} else {
		writeLine(&lines, document.Get("{sessionId,projectHash,startTime,kind}").Raw)
	}
	for _, message := range messages.Array() {
		writeLine(&lines, message.Raw)
	}
	if summary := document.Get("summary"); summary.Exists() {
		writeLine(&lines, `{"$set":{"summary":`+summary.Raw+"}}")
	}
	return lines.Bytes(), nil
}

func writeLine(lines *bytes.Buffer, value string) {
	lines.WriteString(gjson.Get(value, "@ugly").Raw)
	lines.WriteByte('\n')
}

// writeOpenCodeHead keeps the title, which changes, out of the first line, by which a transcript is known again.
func writeOpenCodeHead(lines *bytes.Buffer, id, parent, directory, title string) {
	encoder := json.NewEncoder(lines)
	// Strings always encode.
	_ = encoder.Encode(map[string]map[string]string{openCodeSession: {"id": id, "parent": parent, "directory": directory}})
	_ = encoder.Encode(map[string]string{"title": title})
}
