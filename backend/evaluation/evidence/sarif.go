package evidence

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/samber/lo"
	"github.com/tidwall/gjson"

	"quorum/backend/card"
)

// result is what a tool said of some lines. first is 0 for a whole file.
type result struct {
	tool, rule, message string
	severity            card.Severity
	first, last         int
}

// An error is major and not critical, since linters call many small things errors.
var severities = map[string]card.Severity{"error": card.Major, "warning": card.Minor, "note": card.Info, "none": card.Info}

// parseSARIF picks out the few fields that it needs, since many tools break the schema elsewhere.
func parseSARIF(content string) (files []*reportedFile, err error) {
	if err := json.Unmarshal([]byte(content), &struct{}{}); err != nil {
		return nil, err
	}
	log := gjson.GetMany(content, "version", "runs")
	if version := log[0].String(); !strings.HasPrefix(version, "2.") || !log[1].IsArray() {
		return nil, errors.New("it is JSON, but not SARIF 2.1.0; for coverage, have the tool write LCOV or Cobertura")
	}
	for _, run := range log[1].Array() {
		r := newSarifRun(run)
		for _, reported := range run.Get("results").Array() {
			if isOpen(reported) {
				files = append(files, r.read(reported))
			}
		}
	}
	return files, nil
}

type sarifRun struct {
	tool             string
	rules, artifacts []gjson.Result
	rulesByID        map[string]gjson.Result
	bases            map[string]gjson.Result
}

func newSarifRun(run gjson.Result) sarifRun {
	r := sarifRun{
		tool:  cmp.Or(run.Get("tool.driver.name").String(), "a tool"),
		rules: run.Get("tool.driver.rules").Array(), artifacts: run.Get("artifacts").Array(), bases: run.Get("originalUriBaseIds").Map(),
	}
	all := slices.Concat(r.rules, run.Get("tool.extensions.#.rules|@flatten").Array())
	r.rulesByID = lo.KeyBy(all, func(rule gjson.Result) string { return rule.Get("id").String() })
	return r
}

// isOpen is false for a check that passed, a fault that is gone, and one that was suppressed.
func isOpen(reported gjson.Result) bool {
	isAccepted := func(suppression gjson.Result) bool {
		return cmp.Or(suppression.Get("status").String(), "accepted") == "accepted"
	}
	return !slices.Contains([]string{"pass", "notApplicable"}, reported.Get("kind").String()) &&
		reported.Get("baselineState").String() != "absent" && !slices.ContainsFunc(reported.Get("suppressions").Array(), isAccepted)
}

// at is the element that an index names, or nothing.
func at(all []gjson.Result, index gjson.Result) gjson.Result {
	if !index.Exists() || index.Int() < 0 || index.Int() >= int64(len(all)) {
		return gjson.Result{}
	}
	return all[index.Int()]
}

func (r sarifRun) read(reported gjson.Result) *reportedFile {
	id := cmp.Or(reported.Get("ruleId").String(), reported.Get("rule.id").String(), at(r.rules, reported.Get("ruleIndex")).Get("id").String())
	rule, place := r.rulesByID[id], reported.Get("locations.0.physicalLocation")
	level := cmp.Or(reported.Get("level").String(), rule.Get("defaultConfiguration.level").String())
	message := cmp.Or(
		reported.Get("message.text").String(),
		rule.Get("messageStrings").Map()[reported.Get("message.id").String()].Get("text").String(),
	)
	for i, argument := range lo.Slice(reported.Get("message.arguments").Array(), 0, 10) {
		message = strings.Replace(message, fmt.Sprintf("{%d}", i), argument.String(), 3)
	}
	first := int(place.Get("region.startLine").Int())
	found := result{
		tool: r.tool, rule: id, message: cmp.Or(message, rule.Get("shortDescription.text").String(), id),
		severity: cmp.Or(severities[strings.ToLower(level)], card.Minor), first: first, last: max(first, int(place.Get("region.endLine").Int())),
	}
	return &reportedFile{paths: r.pathsOf(place.Get("artifactLocation")), results: []result{found}}
}

func (r sarifRun) pathsOf(location gjson.Result) []string {
	if !location.Get("uri").Exists() {
		location = at(r.artifacts, location.Get("index")).Get("location")
	}
	uri := location.Get("uri").String()
	paths := []string{uri, r.bases[location.Get("uriBaseId").String()].Get("uri").String() + "/" + uri}
	for _, written := range paths {
		if decoded, err := url.PathUnescape(written); err == nil {
			paths = append(paths, decoded)
		}
	}
	return lo.Uniq(paths)
}
