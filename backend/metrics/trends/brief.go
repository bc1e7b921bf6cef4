package trends

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/base/stats"
	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/evaluation/rules"
	"quorum/backend/metrics/codemap"
	"quorum/backend/metrics/digest"
	"quorum/backend/metrics/history"
	"quorum/backend/render"
	"quorum/backend/render/chart"
	"quorum/backend/render/doc"
)

// Brief is the first page of a team's report, in sentences. Its JSON keys may be added to, and never renamed.
type Brief struct {
	// Delivered opens with the whole, and goes on area by area.
	Delivered []string  `json:"delivered"`
	Better    []string  `json:"better"`
	Worse     []string  `json:"worse"`
	Risks     []Risk    `json:"risks"`
	OKRs      Standings `json:"okrs"`

	// isCompared is false if the period before has too few scores.
	isCompared bool
	codeMap    codemap.Map
}

// Risk is something that could hurt the team, with what to do about it.
type Risk struct {
	Title    string `json:"title"`
	Sentence string `json:"sentence"`
	Action   string `json:"action"`

	weight float64
}

func (t Service) brief(ctx context.Context, filter history.Filter, s history.Selection, before []*digest.Commit) (b Brief, err error) {
	const areasListed, examples = 5, 2
	b.Delivered = []string{text.Capitalize(digest.CountKinds(s.Changes)) + " landed."}
	for _, d := range lo.Slice(digest.Delivered(s.Changes), 0, areasListed) {
		b.Delivered = append(b.Delivered, d.Sentence(examples))
	}
	b.codeMap, err = t.CodeMap.Map(ctx, history.Filter{Until: filter.Until, Team: filter.Team, Path: filter.Path})
	if err != nil {
		return b, err
	}
	b.compare(s.Changes, before, t.CodeMap.Moves(ctx, b.codeMap, s.Period))
	handled, err := t.History.Handled(ctx)
	if err != nil {
		return b, err
	}
	b.Risks = largestRisks(b.codeMap, s.Changes, handled)
	b.OKRs, err = t.Plans(ctx, history.Filter{Team: filter.Team})
	return b, err
}

// compared are what a period is set against the one before in. Each is better where it is higher, times its sign.
var compared = []struct {
	name        string
	of          func(*digest.Commit) *float64
	sign, least float64
	isShare     bool
}{
	{"The mean score", digest.Score, 1, 0.2, false},
	{"The quality of the code that was written", digest.Pillar(card.Quality), 1, 0.2, false},
	{"The complexity of a change", digest.Pillar(card.Complexity), -1, 0.3, false},
	{"The share of changes to logic that came with tests", testedShare, 1, 0.08, true},
	{"The share of changes that were fixes or reverts", repairShare, -1, 0.08, true},
}

func testedShare(c *digest.Commit) *float64 {
	if !c.AddsLogic() {
		return nil
	}
	return new(stats.Indicator(c.IsTested()))
}

func repairShare(c *digest.Commit) *float64 {
	if c.SourceLines == 0 {
		return nil
	}
	return new(stats.Indicator(c.Intent == change.Fix || c.Intent == change.Revert))
}

// compare names only what is beyond chance.
func (b *Brief) compare(now, before []*digest.Commit, moves []codemap.Move) {
	const alpha, movesListed = 0.05, 2
	b.Better, b.Worse = []string{}, []string{}
	for _, figure := range compared {
		after, earlier := digest.Values(now, figure.of), digest.Values(before, figure.of)
		if min(len(after), len(earlier)) < FewestScores {
			continue
		}
		b.isCompared = true
		from, to := *stats.Mean(earlier), *stats.Mean(after)
		if test, possible := stats.Compare(after, earlier); possible && test.P >= alpha || max(to-from, from-to) < figure.least {
			continue
		}
		format := lo.Ternary(figure.isShare, render.Percent, func(value float64) string { return render.Decimal(&value, 1) })
		b.note(figure.sign*(to-from) > 0, fmt.Sprintf("%s went from %s to %s.", figure.name, format(from), format(to)))
	}
	better, worse := lo.FilterReject(moves, func(move codemap.Move, _ int) bool { return move.IsBetter() })
	for _, move := range slices.Concat(lo.Slice(better, 0, movesListed), lo.Slice(worse, 0, movesListed)) {
		b.note(move.IsBetter(), move.Sentence)
	}
}

func (b *Brief) note(isBetter bool, sentence string) {
	if isBetter {
		b.Better = append(b.Better, sentence)
	} else {
		b.Worse = append(b.Worse, sentence)
	}
}

// largestRisks weighs a second risk of one kind less, so that three hotspots do not hide a leaked key or a leaver.
func largestRisks(m codemap.Map, changes []*digest.Commit, handled map[string]bool) []Risk {
	const listed = 3
	risks := slices.Concat([]Risk{}, openFaults(changes, handled), untested(changes))
	for i, f := range lo.Slice(m.Hotspots(), 0, listed) {
		risk := Risk{
			Title: "A hotspot", weight: (3 + float64(min(f.Fixes, 6))/2) / float64(1+i),
			Sentence: fmt.Sprintf("%s is hard to change and keeps changing. In a year: %s.", text.Code(f.Path), f.Facts()),
			Action:   "Split it before its next feature.",
		}
		if len(f.Worst) > 0 {
			risk.Action = fmt.Sprintf(
				"Before its next feature, put tests round %s (%s) and break it up.",
				text.Code(f.Worst[0].Name),
				f.Worst[0].Why,
			)
		}
		risks = append(risks, risk)
	}
	lines := lo.SumBy(m.Files, func(f *codemap.File) int { return f.Lines })
	for i, area := range lo.Slice(m.Risks, 0, listed) {
		weight := (2 + 6*float64(area.Lines)/float64(lines)) / float64(1+i)
		risks = append(risks, Risk{"Known to too few", area.Sentence, area.Advice, weight})
	}
	slices.SortStableFunc(risks, func(a, b Risk) int { return cmp.Compare(b.weight, a.weight) })
	return lo.Slice(risks, 0, listed)
}

func openFaults(changes []*digest.Commit, handled map[string]bool) (risks []Risk) {
	open := digest.Where(changes, func(c *digest.Commit) bool { return !c.IsHandled(handled) })
	isCritical := func(f digest.Finding) bool { return f.Severity == card.Critical }
	if critical := digest.Where(open, func(c *digest.Commit) bool { return slices.ContainsFunc(c.Findings, isCritical) }); len(critical) > 0 {
		finding, _ := lo.Find(critical[0].Findings, isCritical)
		risks = append(risks, Risk{
			Title: "Critical findings", weight: 10, Action: cmp.Or(rules.Named(finding.Rule).Advice, "Have someone read and mend them."),
			Sentence: fmt.Sprintf("No one has marked %s with a critical finding as handled, such as %s (%s).",
				text.Count(len(critical), "change"), critical[0].Quoted(), strings.ToLower(rules.Named(finding.Rule).Title())),
		})
	}
	if unread := digest.Where(open, func(c *digest.Commit) bool { return len(c.StoredCloseReads) > 0 }); len(unread) > 0 {
		risks = append(risks, Risk{
			Title: "Sensitive changes", weight: 2 + float64(min(len(unread), 5))/4, Action: "Have a second person read them, and mark them handled.",
			Sentence: fmt.Sprintf("No one has marked %s that asked for a close read as handled, such as %s, where %s.",
				text.Count(len(unread), "change"), unread[0].Quoted(), unread[0].StoredCloseReads[0]),
		})
	}
	return risks
}

func untested(changes []*digest.Commit) []Risk {
	const enough = 0.5
	values := digest.Values(changes, testedShare)
	if len(values) < FewestScores || *stats.Mean(values) >= enough {
		return nil
	}
	lacking := digest.Where(changes, func(c *digest.Commit) bool { return c.AddsLogic() && !c.IsTested() })
	return []Risk{{
		Title: "Logic without tests", weight: 3 + 8*(enough-*stats.Mean(values)),
		Sentence: fmt.Sprintf("%d of %s to logic came without tests.", len(lacking), text.Count(len(values), "change")),
		Action:   "Ask for a test with each fix and feature, starting in " + digest.AreaName(digest.Delivered(lacking)[0].Area) + ".",
	}}
}

// sections are those of the first page.
func (b Brief) sections() []doc.Block {
	var moved doc.Block = slices.Concat(render.Bullets("Better: ", b.Better), render.Bullets("Worse: ", b.Worse))
	if len(b.Better)+len(b.Worse) == 0 {
		moved = render.Prose(lo.Ternary(
			b.isCompared,
			"Scores, tests, fixes and the busiest files' health are all about as they were.",
			"There is too little in one of the two periods to compare.",
		))
	}
	risks := lo.Map(b.Risks, func(r Risk, _ int) doc.Block {
		return doc.Item{Tone: doc.Fair, Title: r.Title, Blocks: []doc.Block{render.Prose(r.Sentence + " " + r.Action)}}
	})
	if len(risks) == 0 {
		risks = []doc.Block{render.Prose("The history shows none that stands out.")}
	}
	return []doc.Block{
		doc.Section{Title: "What was delivered", Blocks: []doc.Block{render.Prose(b.Delivered[0]), render.Bullets("", b.Delivered[1:])}},
		doc.Section{Title: "Against the period before", Blocks: []doc.Block{moved}},
		doc.Section{Title: "The largest risks, and what to do", Blocks: risks},
		doc.Section{Title: "OKRs", Blocks: b.okrBlocks()},
	}
}

// okrBlocks lists only the team's own key results. People's are counted, and not named.
func (b Brief) okrBlocks() []doc.Block {
	const listed = 3
	if b.OKRs.Plans == 0 {
		return []doc.Block{render.Prose("No plan is running.")}
	}
	blocks := []doc.Block{
		render.Prose(fmt.Sprintf("Key results in %s: %s", text.Count(b.OKRs.Plans, "running plan"), strings.ToLower(b.OKRs.Counts))),
	}
	if team := lo.Slice(b.OKRs.Team, 0, listed); len(team) > 0 {
		blocks = append(blocks, render.Bullets("", lo.Map(team, func(kr KeyResult, _ int) string { return kr.Sentence() })))
	}
	return blocks
}

// mapSection starts the second page.
func (b Brief) mapSection() (section doc.Section, hasSource bool) {
	const filesListed, risksListed = 10, 4
	m := b.codeMap
	section = doc.Section{Title: "The code", Chapter: true, Blocks: []doc.Block{
		render.Prose(
			m.Basis(),
		),
		doc.Charts{PerRow: 1, Charts: []chart.Chart{m.Chart()}},
		m.Table(filesListed),
		render.Muted("Worst first. %s", codemap.Method),
	}}
	if len(m.Risks) > 0 {
		section.Blocks = append(section.Blocks, doc.Heading{Text: "Known to too few"}, m.RiskBullets(risksListed))
	}
	return section, len(m.Changed()) > 0
}
