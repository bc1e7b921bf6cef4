package llm

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// DecodeJSON finds the last object that has the given key, in a reply that may hold thinking, prose and fences.
func DecodeJSON(reply, key string, into any) error {
	if _, after, thought := strings.Cut(reply, "</think>"); thought && strings.HasPrefix(strings.TrimSpace(reply), "<think>") {
		reply = after
	}
	if strings.TrimSpace(reply) == "" {
		return errors.New("the reply was empty")
	}
	var found json.RawMessage
	// Objects within objects are read once for each level, so the bytes read are bounded.
	for allowance := 64 << 20; strings.Contains(reply, "{") && allowance > 0; {
		reply = reply[strings.IndexByte(reply, '{'):]
		var fields map[string]json.RawMessage
		rest := strings.NewReader(reply)
		decoder := json.NewDecoder(rest)
		length := int64(1)
		if decoder.Decode(&fields) == nil && fields[key] != nil {
			length = decoder.InputOffset()
			found = json.RawMessage(reply[:length])
		}
		allowance -= len(reply) - rest.Len()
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
