package prices

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"quorum/backend/base/fault"
	"quorum/backend/base/files"
	"quorum/backend/base/stats"
	"quorum/backend/base/text"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/samber/lo"
	"github.com/tidwall/gjson"
)

// Source is LiteLLM's public list, from which the table is made.
const Source = "https://raw.githubusercontent.com/BerriAI/litellm/main/model_prices_and_context_window.json"

// Model is a row of the table.
type Model struct {
	Price
	// Reasons is set if it takes an effort, and thinks within the limit on its reply.
	Reasons   bool `json:"reasons,omitempty"`
	MaxOutput int  `json:"maxOutput,omitempty"`
}

// Table has the models by "provider/name". Date is the day on which it was made.
type Table struct {
	Date   string           `json:"date"`
	Models map[string]Model `json:"models"`
}

//go:embed table.json
var shipped []byte

// Load lays the table that Renew saved at path, if there is one, over the one that Quorum ships. The newer wins.
func Load(path string) (Table, error) {
	var older, newer Table
	if err := json.Unmarshal(shipped, &older); err != nil || files.IsMissing(path) {
		return older, err
	}
	data, err := files.Read(path)
	if err == nil {
		err = text.UnmarshalJSON(data, &newer)
	}
	if err != nil {
		return older, fault.New(fault.Invalid, "the prices in %s cannot be read: %w. Delete the file, or renew it", path, err)
	}
	if newer.Date < older.Date {
		older, newer = newer, older
	}
	return Table{Date: newer.Date, Models: lo.Assign(older.Models, newer.Models)}, nil
}

var dateSuffix = regexp.MustCompile(`-\d{4}-?\d{2}-?\d{2}$`)

// Find takes a snapshot that is not listed for the model that it is of.
func (t Table) Find(provider, name string) (model Model, isListed bool) {
	if model, isListed = t.Models[provider+"/"+name]; isListed {
		return model, true
	}
	model, isListed = t.Models[provider+"/"+dateSuffix.ReplaceAllString(name, "")]
	return model, isListed
}

// Renew makes a table from a list in the form of Source, at an address or in a file, and saves it at path.
func Renew(ctx context.Context, from, path string, now time.Time) (Table, error) {
	list, err := readList(ctx, from)
	if err != nil {
		return Table{}, fault.New(fault.Unavailable, "cannot read the prices at %s: %w. Those in use stay", from, err)
	}
	table := Table{Date: now.Format(time.DateOnly), Models: modelsIn(gjson.ParseBytes(list))}
	if len(table.Models) == 0 || !json.Valid(list) {
		return Table{}, fault.New(fault.Invalid, "%s is not a whole list of prices in LiteLLM's form. Those in use stay", from)
	}
	var rows []string
	for _, name := range slices.Sorted(maps.Keys(table.Models)) {
		key, _ := json.Marshal(name) // a string always encodes
		row, err := json.Marshal(table.Models[name])
		if err != nil {
			return Table{}, err
		}
		rows = append(rows, fmt.Sprintf("%s: %s", key, row))
	}
	// One model to a line keeps the shipped table's changes readable.
	return table, files.Write(path, fmt.Appendf(nil, "{\"date\": %q, \"models\": {\n%s\n}}\n", table.Date, strings.Join(rows, ",\n")))
}

func readList(ctx context.Context, from string) ([]byte, error) {
	const mostBytes, longestWait = 64 << 20, time.Minute
	if !strings.Contains(from, "://") {
		return files.Read(from)
	}
	ctx, cancel := context.WithTimeout(ctx, longestWait)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, from, nil)
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("it answered %s", response.Status)
	}
	return io.ReadAll(io.LimitReader(response.Body, mostBytes))
}

// providerIDs gives ours for the list's.
var providerIDs = map[string]string{"anthropic": "anthropic", "openai": "openai", "gemini": "google", "xai": "xai", "groq": "groq"}

var longRate = regexp.MustCompile(`"input_cost_per_token(_above_(\d+)k_tokens)"`)

func modelsIn(list gjson.Result) map[string]Model {
	models := map[string]Model{}
	list.ForEach(func(key, entry gjson.Result) bool {
		listedAs := entry.Get("litellm_provider").Str
		model := Model{Price: Price{Rates: ratesIn(entry, "")}, MaxOutput: int(entry.Get("max_output_tokens").Int())}
		// A price of 0 is mostly one that nobody has filled in.
		if providerIDs[listedAs] == "" || entry.Get("mode").Str != "chat" || model.Input <= 0 || model.Output <= 0 {
			return true
		}
		if match := longRate.FindStringSubmatch(entry.Raw); match != nil {
			thousands, _ := strconv.Atoi(match[2]) // the pattern admits only numbers
			model.Long, model.LongAbove = new(ratesIn(entry, match[1])), 1000*thousands
		}
		// Anthropic's older models think only if they are given a budget, which Quorum never does.
		model.Reasons = entry.Get(lo.Ternary(listedAs == "anthropic", "supports_adaptive_thinking", "supports_reasoning")).Bool()
		models[providerIDs[listedAs]+"/"+strings.TrimPrefix(key.Str, listedAs+"/")] = model
		return true
	})
	return models
}

func ratesIn(entry gjson.Result, suffix string) Rates {
	rate := func(name string) float64 {
		return stats.Round(1e6*max(0, cmp.Or(entry.Get(name+suffix).Float(), entry.Get(name).Float())), 6)
	}
	return Rates{
		Input: rate("input_cost_per_token"), Output: rate("output_cost_per_token"),
		CacheRead: rate("cache_read_input_token_cost"), CacheWrite: rate("cache_creation_input_token_cost"),
	}
}
