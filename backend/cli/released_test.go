package cli

import (
	"database/sql"
	"encoding"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"quorum/backend/card"
	"quorum/backend/config"
	"quorum/backend/documents"
	"quorum/backend/documents/quality"
	"quorum/backend/evaluation/learning"
	"quorum/backend/evaluation/retrieval"
	"quorum/backend/evaluation/rules"
	"quorum/backend/exchange"
	"quorum/backend/growth"
	"quorum/backend/growth/measures"
	"quorum/backend/growth/people"
	"quorum/backend/lifecycle"
	"quorum/backend/lifecycle/ingest"
	"quorum/backend/lifecycle/search"
	"quorum/backend/metrics/hindsight"
	"quorum/backend/metrics/trends"
	"quorum/backend/models"
	"quorum/backend/review"
	"quorum/backend/review/marks"
	"quorum/backend/store"
)

var update = flag.Bool("update", false, "add what is new to testdata/released.txt")

// offer lists names by where they stand, such as a command's flags or an object's keys.
type offer map[string][]string

func (o offer) add(place, name string) {
	if !slices.Contains(o[place], name) {
		o[place] = append(o[place], name)
	}
}

func TestWhatScriptsWerePromisedIsStillThere(t *testing.T) {
	const path = "testdata/released.txt"
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	now, promised := offered(t), offer{}
	for line := range strings.Lines(string(content)) {
		place, names, _ := strings.Cut(line, ": ")
		promised[place] = strings.Fields(names)
		for _, name := range promised[place] {
			if !slices.Contains(now[place], name) {
				t.Errorf("%s has lost %s", place, name)
			}
		}
	}
	var lines []string
	for _, place := range slices.Sorted(maps.Keys(now)) {
		lines = append(lines, place+": "+strings.Join(now[place], " ")+"\n")
		if len(now[place]) > len(promised[place]) && !*update {
			t.Errorf("%s has something new, which -update adds to the promise", place)
		}
	}
	if *update && !t.Failed() {
		if err := os.WriteFile(path, []byte(strings.Join(lines, "")), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func offered(t *testing.T) offer {
	o := offer{}
	o.addCommands((&Program{}).rootCommand())
	for name, printed := range map[string]any{
		"card": card.Card{}, "batch": review.BatchResult{}, "team": trends.TeamReport{}, "profile": growth.PersonReport{}, "teams": people.Team{},
		"import": exchange.ImportResult{}, "tree": exchange.TreeResult{}, "hindsight": hindsight.TrackRecord{}, "rules": rules.Rule{},
		"precision": marks.Learning{}, "proposals": learning.Constraint{}, "retrieval": retrieval.Summary{},
		"ingest": ingest.Result{}, "query": search.Results{}, "runs": lifecycle.Run{}, "prune": lifecycle.Pruned{},
		"assessment": quality.Assessment{}, "tokens": documents.TokenReport{}, "costs": models.Costs{}, "feedback": documents.FeedbackReport{}, "ab": quality.Trial{},
	} {
		o.addKeys("json "+name, reflect.TypeOf(printed))
	}
	for _, entry := range append(config.Keys.Entries(config.Defaults()), config.RepositoryKeys.Entries(config.RepositorySettings{})...) {
		o.add("settings", entry.Key)
	}
	for _, rule := range rules.All {
		o.add("rules", rule.ID)
	}
	for _, measure := range measures.Measures {
		if measure.Rule() == "" {
			o.add("measures", measure.ID)
		}
	}
	for i, column := range exchange.CSVHeader {
		o.add("csv", fmt.Sprint(i+1, "=", column))
	}
	o.addTables(t, "agents", "agent_transcripts", "agent_failure_patterns", "tool_patterns", "confidence_calibration")
	return o
}

func (o offer) addCommands(command *cobra.Command) {
	command.LocalFlags().VisitAll(func(f *pflag.Flag) { o.add(command.CommandPath(), "--"+f.Name) })
	for _, sub := range command.Commands() {
		o.add(command.CommandPath(), sub.Name())
		o.addCommands(sub)
	}
}

func (o offer) addKeys(place string, of reflect.Type) {
	for slices.Contains([]reflect.Kind{reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map}, of.Kind()) {
		of = of.Elem()
	}
	if of.Kind() != reflect.Struct || of.Implements(reflect.TypeFor[encoding.TextMarshaler]()) {
		return
	}
	for field := range of.Fields() {
		if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); key == "" && field.Anonymous {
			o.addKeys(place, field.Type)
		} else if key != "" && key != "-" {
			o.add(place, key)
			o.addKeys(place+"."+key, field.Type)
		}
	}
}

// addTables leaves out the columns that the docs do not name.
func (o offer) addTables(t *testing.T, tables ...string) {
	path := filepath.Join(t.TempDir(), "quorum.db")
	s, err := store.Open(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	db, _ := sql.Open("sqlite", path)
	defer db.Close()
	for _, table := range tables {
		var columns string
		if err := db.QueryRowContext(t.Context(), `SELECT group_concat(name, ' ') FROM pragma_table_info(?)
			WHERE name NOT IN ('held', 'source', 'key', 'run', 'state', 'seq')`, table).Scan(&columns); err != nil {
			t.Fatal(err)
		}
		o["table "+table] = strings.Fields(columns)
	}
}
