package llm

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// DecodeJSON finds the last object that has the given key, in a reply that may hold thinking, prose and fences.
func DecodeJSON(reply, key string, into any) error {
	const maxTries = 200
	if before, after, thought := strings.Cut(reply, "</think>"); thought && !strings.Contains(before, `"`+key+`"`) || thought && strings.HasPrefix(strings.TrimSpace(reply), "<think>") {
		reply = after
	}
	if strings.TrimSpace(reply) == "" {
		return errors.New("the reply was empty")
	}
	var found json.RawMessage
	for tries := 0; strings.Contains(reply, "{") && tries < maxTries; tries++ {
		reply = reply[strings.IndexByte(reply, '{'):]
		var fields map[string]json.RawMessage
		decoder := json.NewDecoder(strings.NewReader(reply))
		length := int64(1)
		if decoder.Decode(&fields) == nil && fields[key] != nil {
			length = decoder.InputOffset()
			found = json.RawMessage(reply[:length])
		}
		reply = reply[length:]
	}
	if found == nil {
		return fmt.Errorf("the reply held no complete JSON object with %q", key)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](json.Unmarshal(found, into)); ok {
		return fmt.Errorf("the reply's %q cannot be a %s", wrong.Field, wrong.Value)
	}
	return nil
}
