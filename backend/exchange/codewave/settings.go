package codewave

import (
	"encoding/json"
	"strings"

	"github.com/samber/lo"
	"github.com/tidwall/gjson"
)

// SettingsFile is CodeWave's, which it keeps beside its tree.
const SettingsFile = ".codewave.config.json"

// sharedKeys mean the same in both tools.
var sharedKeys = []string{
	"llm.provider", "llm.model", "llm.baseUrl", "llm.temperature", "llm.maxTokens", "agents.enabled", "agents.minRounds", "agents.maxRounds",
}

// ReadSettings gives the values that Quorum could take over, by its own keys. It leaves out API keys,
// since one that came with a repository would send diffs to somebody else's account.
func ReadSettings(path string) (map[string]string, error) {
	var raw json.RawMessage
	if err := readJSON(path, &raw); err != nil {
		return nil, err
	}
	values := map[string]string{}
	for _, key := range sharedKeys {
		if value := gjson.GetBytes(raw, key); value.Type != gjson.Null {
			values[key] = strings.Join(lo.Map(value.Array(), func(item gjson.Result, _ int) string { return item.String() }), ",")
		}
	}
	// An address that is left from another provider would be sent this one's key.
	if lo.HasKey(values, "llm.provider") && !lo.HasKey(values, "llm.baseUrl") {
		values["llm.baseUrl"] = ""
	}
	return values, nil
}
