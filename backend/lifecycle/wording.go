package lifecycle

import (
	"fmt"
	"strings"
	"time"

	"quorum/backend/base/text"
	"quorum/backend/render"
	"quorum/backend/render/chart"
	"quorum/backend/render/doc"
)

// RunFacts sums a run up in a line.
func RunFacts(run Run) string {
	facts := []string{text.Count(run.ToolCalls, "call"), text.Count(run.Errors+run.OtherErrors, "error")}
	if run.Recoveries > 0 {
		facts[1] += " (" + text.Number(run.Recoveries) + " recovered from)"
	}
	if run.OutputTokens > 0 {
		facts = append(facts, text.Number(run.InputTokens)+" tokens in", text.Number(run.OutputTokens)+" out")
	}
	if took := run.EndedAt.Sub(run.StartedAt).Round(time.Second); took > 0 {
		facts = append(facts, took.String())
	}
	if run.Confidence != nil {
		facts = append(facts, fmt.Sprintf("confidence %.2f", *run.Confidence))
	}
	return strings.Join(facts, " · ")
}

// RunsTable lists runs.
func RunsTable(runs []Run) doc.Table {
	table := doc.Table{
		Columns: append(
			[]doc.Column{{Title: "run"}, {Title: "ended"}, {Title: "agent"}, {Title: "outcome"}},
			append(render.NumericColumns("calls", "errors"), doc.Column{Title: "asked"})...),
	}
	for _, run := range runs {
		row := doc.Cells(
			run.ID,
			render.Moment(run.EndedAt),
			run.AgentType,
			"succeeded",
			text.Number(run.ToolCalls),
			text.Number(run.Errors+run.OtherErrors),
			text.Clip(run.Title, 50),
		)
		if !run.Success {
			row[3] = doc.Cell{Text: "failed", Tone: doc.Poor}
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

// SnippetBlocks lists snippets, each under its run unless they are a run's own.
func SnippetBlocks(snippets []Snippet, withRun bool) (blocks []doc.Block) {
	for _, s := range snippets {
		item := doc.Item{
			Tag:    string(s.Type),
			Tone:   map[SnippetType]doc.Tone{Error: doc.Poor, Recovery: doc.Good}[s.Type],
			Blocks: []doc.Block{render.Prose(s.Text)},
		}
		item.Aside = fmt.Sprintf("· %s · line %d", render.Moment(s.At), s.Line)
		if withRun {
			item.Aside = fmt.Sprintf("· %s (%s) %s", s.RunID, s.AgentType, item.Aside)
		}
		blocks = append(blocks, item)
	}
	return blocks
}

// FailureBlocks lists patterns with what worked.
func FailureBlocks(patterns []FailurePattern) (blocks []doc.Block) {
	for _, p := range patterns {
		item := doc.Item{
			Tone:   doc.Fair,
			Tag:    string(p.Mode),
			Blocks: []doc.Block{render.Prose(p.RootCause), render.Muted("No recovery has been seen.")},
			Aside: fmt.Sprintf(
				"· %s · %s, %s resolved · last seen %s",
				p.AgentType,
				text.Count(p.Occurrences, "time"),
				render.Percent(p.ResolutionRate),
				render.Moment(p.LastSeen),
			),
		}
		if p.RecoveryStrategy != "" {
			item.Blocks = append(
				item.Blocks[:1],
				render.Prose(fmt.Sprintf("What worked (%s): %s.", text.Count(p.StrategyUses, "time"), p.RecoveryStrategy)),
				render.Muted("For example: %s", p.RecoveryExample),
			)
		}
		blocks = append(blocks, item)
	}
	return blocks
}

// ToolSheet lists the sequences of tools that someone could act on.
func ToolSheet(patterns []ToolPattern) render.Sheet {
	s := render.Sheet{
		Title: "Tool patterns",
		Head:  []string{"Sequence", "Agent", "What goes wrong", "Uses", "Succeeded", "Mean time"},
		Words: 3,
		Rows:  [][]string{},
		Note:  "Pairs in which the second call often fails though the first succeeded. A use succeeded if none of its calls failed.",
	}
	for _, p := range Advised(patterns) {
		took := "–"
		if p.Duration != nil {
			took = fmt.Sprintf("%.1f s", *p.Duration/1000)
		}
		s.Rows = append(
			s.Rows,
			[]string{strings.ReplaceAll(p.Sequence, ",", " → "), p.AgentType, p.Advice, text.Number(p.Uses), render.Percent(p.SuccessRate), took},
		)
	}
	return s
}

// CalibrationSheet sets reported confidence against actual.
func CalibrationSheet(rows []Calibration) render.Sheet {
	s := render.Sheet{
		Title: "Confidence calibration",
		Head:  []string{"Agent", "Verdict", "Reported", "Actual", "Runs"},
		Words: 2,
		Rows:  [][]string{},
		Note: "Runs are grouped by the tenth of their reported confidence. " +
			"Actual is the share that neither ended on an error nor were called failed; it does not say that their work was right. " +
			"For a reviewer “against outcomes”, it is the share of its calls that later fixes and reverts bore out.",
	}
	for _, c := range rows {
		s.Rows = append(s.Rows, []string{c.AgentType, c.Outcome, render.Percent(c.Reported), render.Percent(c.Actual), text.Number(c.Runs)})
	}
	return s
}

// StatsSheets sum up the runs and their errors.
func StatsSheets(stats Stats) []render.Sheet {
	types := render.Sheet{
		Title: "Runs by type of agent",
		Head:  []string{"Agent", "Runs", "Failed", "Calls", "Tool errors", "Recoveries", "Tokens in", "Tokens out"},
		Words: 1,
		Rows:  [][]string{},
		Note: fmt.Sprintf(
			"%s in all. Failed in the last 7 days: %s. Tokens in count each reading of a cache.",
			text.Count(stats.Runs, "run"),
			text.Number(stats.RecentFailures),
		),
	}
	for _, t := range stats.ByType {
		row := []string{t.AgentType}
		for _, count := range []int{t.Runs, t.Failed, t.ToolCalls, t.Errors, t.Recoveries, t.InputTokens, t.OutputTokens} {
			row = append(row, text.Number(count))
		}
		types.Rows = append(types.Rows, row)
	}
	modes := render.Sheet{
		Title: "Most common failure modes",
		Head:  []string{"Mode", "Meaning", "Errors", "Resolved"},
		Words: 2,
		Rows:  [][]string{},
	}
	modes.Note = "These include errors of the agent or its model, and leave out those that retention has deleted."
	for _, m := range stats.Modes {
		modes.Rows = append(
			modes.Rows,
			[]string{string(m.Mode), m.Mode.Meaning(), text.Number(m.Occurrences), render.Percent(float64(m.Recovered) / float64(m.Occurrences))},
		)
	}
	return []render.Sheet{types, modes}
}

// Reliability makes a diagram for each type of agent. The rows come in order of type.
func Reliability(rows []Calibration) ([]render.Plot, error) {
	const tenths = 10
	plots := []render.Plot{}
	for _, c := range rows {
		if len(plots) == 0 || plots[len(plots)-1].Title != c.AgentType {
			plot := render.Plot{Chart: chart.Chart{
				Title: c.AgentType, Note: "Actual success by reported confidence. Under the dashed line is overconfident.", Kind: chart.Lines,
				Series: []chart.Series{{Name: "Reported"}, {Name: "Actual"}}, Scale: chart.Scale{FromZero: true, LeastSpan: 100, Unit: "%"},
			}}
			for tenth := range tenths {
				plot.Labels = append(plot.Labels, fmt.Sprint(10*tenth+5, "%"))
				plot.Picks = append(plot.Picks, render.ChartLink{Title: fmt.Sprintf("Reported %d%% to %d%%", 10*tenth, 10*tenth+10)})
				plot.Series[0].Points = append(plot.Series[0].Points, chart.Point{Value: new(float64(10*tenth + 5)), Text: "–"})
				plot.Series[1].Points = append(plot.Series[1].Points, chart.Point{Text: "no runs"})
			}
			plots = append(plots, plot)
		}
		series := plots[len(plots)-1].Series
		series[0].Points[c.Tenth()] = chart.Point{Value: new(100 * c.Reported), Text: render.Percent(c.Reported)}
		series[1].Points[c.Tenth()] = chart.Point{Value: new(100 * c.Actual), Text: render.Percent(c.Actual) + " of " + text.Count(c.Runs, "run")}
	}
	return plots, render.Prepare(plots)
}
