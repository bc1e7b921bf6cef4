package gate

import (
	"bytes"
	"fmt"
	"net/url"
	"regexp"
	"strings"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"github.com/samber/lo"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/config"
	"quorum/backend/evaluation/rules"
	"quorum/backend/review/cardview"
)

// Formats names the ways in which a result can be written.
var Formats = []string{"text", "json", "markdown", "sarif", "gitlab", "github"}

// Write gives the result in one of the Formats. version is Quorum's.
func (r Result) Write(format, version string) ([]byte, error) {
	switch format {
	case "json":
		return toJSON(r)
	case "sarif":
		return toJSON(r.sarif(version))
	case "gitlab":
		return toJSON(r.codeQuality())
	case "markdown":
		return []byte(r.markdown()), nil
	case "github":
		return []byte(r.annotations()), nil
	}
	return []byte(r.text()), nil
}

// A CI runner obeys a line of its log that starts with "::", or holds "##[" or "##vso[".
var commandMark = regexp.MustCompile(`(?i)^\s*::|##(?:vso)?\[`)

// Harmless makes one line of a text, in which no runner can find a command.
func Harmless(line string) string {
	line = text.OneLine(text.Printable(line))
	return commandMark.ReplaceAllStringFunc(line, func(mark string) string { return mark[:1] + " " + mark[1:] })
}

func toJSON(value any) ([]byte, error) {
	encoded, err := text.MarshalJSON(value, true)
	return bytes.ReplaceAll(encoded, []byte("##"), []byte(`#\u0023`)), err
}

func joinLines(lines []string) string {
	return strings.Join(lo.Map(lines, func(line string, _ int) string { return Harmless(line) }), "\n") + "\n"
}

func (r Result) text() string {
	lines := []string{r.Verdict() + " " + r.Summary()}
	for _, n := range r.Notes() {
		label := lo.Ternary(n.Severity == config.CloseReads, "read closely", n.Severity+", "+n.Rule)
		lines = append(lines, fmt.Sprintf("%s: %s [%s]", n.place(), n.Message, label))
	}
	return joinLines(append(lines, r.remarks()...))
}

// remarks says what was not counted, so that a pass hides nothing.
func (r Result) remarks() (remarks []string) {
	if muted := len(r.Muted) + len(r.AllFindings()) - len(r.Findings); muted > 0 {
		remarks = append(remarks, "Not counted: "+text.Count(muted, "finding")+", muted or marked wrong.")
	}
	return remarks
}

// mention would notify someone, once the text is posted as a comment.
var mention = regexp.MustCompile(`(^|\s)@`)

func (r Result) markdown() string {
	const mostListed = 50
	sentence := func(s string) string { return mention.ReplaceAllString(text.MarkdownSentence(s), "$1@\u200b") }
	lines := []string{"### Quorum", "", "**" + sentence(r.Verdict()) + "** " + sentence(r.Summary())}
	notes := r.Notes()
	if len(notes) > 0 {
		lines = append(lines, "")
	}
	for _, n := range lo.Slice(notes, 0, mostListed) {
		label := lo.Ternary(n.Severity == config.CloseReads, "Read closely", text.Capitalize(n.Severity))
		rule := lo.Ternary(n.Severity == config.CloseReads, "", " ("+text.Code(n.Rule)+")")
		lines = append(lines, "- **"+label+"** "+sentence(text.Code(n.place()))+": "+sentence(n.Message+" "+n.Advice)+sentence(rule))
	}
	if len(notes) > mostListed {
		lines = append(lines, "- And "+text.Number(len(notes)-mostListed)+" more.")
	}
	for _, f := range r.Muted {
		lines = append(lines, "", sentence(text.Code(cardview.Place(f))+": "+cardview.MuteRemark(f)))
	}
	for _, remark := range append(r.remarks(), r.Limits...) {
		lines = append(lines, "", sentence(remark))
	}
	return joinLines(lines)
}

var (
	escapeData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	escapeProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// level is an error for what fails the gate, and mild for a minor finding.
func (n Note) level(mild string) string {
	switch {
	case n.Fails:
		return "error"
	case n.Severity == string(card.Minor):
		return mild
	}
	return "warning"
}

// annotations are GitHub's workflow commands.
func (r Result) annotations() string {
	var out strings.Builder
	for _, n := range r.Notes() {
		var properties []string
		if n.File != "" {
			properties = append(properties, "file="+escapeProperty.Replace(text.Printable(n.File)))
		}
		if n.Line > 0 {
			properties = append(properties, fmt.Sprint("line=", n.Line))
		}
		properties = append(properties, "title="+escapeProperty.Replace(Harmless(n.Rule)))
		fmt.Fprintf(&out, "::%s %s::%s\n", n.level("notice"), strings.Join(properties, ","), escapeData.Replace(Harmless(n.Message+" "+n.Advice)))
	}
	return out.String() + joinLines(append([]string{r.Verdict() + " " + r.Summary()}, r.remarks()...))
}

// codeQuality is GitLab's report, whose severities include ours.
func (r Result) codeQuality() []map[string]any {
	return lo.Map(r.anchored(), func(n Note, _ int) map[string]any {
		return map[string]any{
			"description": n.Message, "check_name": n.Rule, "fingerprint": n.fingerprint,
			"severity": lo.Ternary(n.Severity == config.CloseReads, string(card.Info), n.Severity),
			"location": map[string]any{"path": n.File, "lines": map[string]int{"begin": n.Line}},
		}
	})
}

func (r Result) sarif(version string) *sarif.Report {
	run := sarif.NewRun().WithTool(sarif.NewTool().WithDriver(sarif.NewToolComponent().WithName("Quorum").WithVersion(version)))
	run.AddInvocation(sarif.NewInvocation().WithExecutionSuccessful(len(r.Unread) == 0))
	for _, n := range r.anchored() {
		rule := run.AddRule(n.Rule).WithDescription(lo.CoalesceOrEmpty(rules.Named(n.Rule).Reason, n.Rule))
		if n.Advice != "" {
			rule.WithMarkdownHelp(n.Advice)
		}
		uri := (&url.URL{Path: n.File}).String()
		place := sarif.NewPhysicalLocation().WithArtifactLocation(sarif.NewSimpleArtifactLocation(uri)).
			WithRegion(sarif.NewRegion().WithStartLine(n.Line))
		run.CreateResultForRule(n.Rule).WithLevel(n.level("note")).WithMessage(sarif.NewTextMessage(n.Message)).
			WithPartialFingerprints(map[string]string{"quorum/v1": n.fingerprint}).
			AddLocation(sarif.NewLocationWithPhysicalLocation(place))
	}
	return sarif.NewReport().AddRun(run)
}
