package okr

import (
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/base/text"
	"quorum/backend/growth/measures"
	"quorum/backend/growth/people"
	"quorum/backend/metrics/codemap"
	"quorum/backend/metrics/digest"
)

// Places drafts the objectives that follow from the code map.
type Places struct {
	Map   codemap.Map
	Work  Work
	Basis Basis
	// IsOwner is true of the plan's person, or of any member of its team.
	IsOwner func(*people.Person) bool
}

// often is how many of the owner's changes in the period make a place their business.
const often = 3

// Objectives has at most one of each kind.
func (p Places) Objectives() []Objective {
	return slices.Concat(p.liftHotspot(), p.testFile(), p.shareArea())
}

func (p Places) ownIn(place string) []*digest.Commit {
	return touching(p.Basis.Baseline(p.Work.Own), digest.TodaysName(p.Work.All, place))
}

func (p Places) liftHotspot() []Objective {
	file, found := lo.Find(p.Map.Hotspots(), func(f *codemap.File) bool { return len(f.Worst) > 0 && len(p.ownIn(f.Path)) >= often })
	if !found {
		return nil
	}
	name, worst := text.Code(file.Path), file.Worst[0]
	results := p.results(KeyResult{Place: file.Path}, measures.FileHealth, measures.LongestFunction, measures.TestedCommits)
	if len(results) == 0 {
		return nil
	}
	results[0].Steps = []string{fmt.Sprintf("Start with %s, at line %d: %s.", text.Code(worst.Name), worst.Line, worst.Why)}
	return []Objective{
		improving(
			"Make "+file.Path+" easier to change",
			fmt.Sprintf(
				"%s is a hotspot, and was in %s in this period. In a year: %s.",
				name,
				text.Count(len(p.ownIn(file.Path)), "change"),
				file.Facts(),
			),
			results,
			fmt.Sprintf("Pin what %s does with tests, before it is broken up", text.Code(worst.Name)),
			fmt.Sprintf("Agree with the others who change %s how it should be split", name),
		),
	}
}

// testFile asks for much evidence, since tests of a file can be anywhere: no change in all of its history may have brought any.
func (p Places) testFile() []Objective {
	const mostly, fewestLines = 0.5, 30
	withLogic := func(f *codemap.File) []*digest.Commit {
		return digest.Where(p.ownIn(f.Path), (*digest.Commit).AddsLogic)
	}
	file, found := lo.Find(p.Map.Changed(), func(f *codemap.File) bool {
		share := lo.SumBy(f.Authors, func(a codemap.Author) float64 { return lo.Ternary(p.IsOwner(a.Person), a.Share, 0) })
		if share < mostly || f.Changes < often || f.Lines < fewestLines || f.Health == nil || len(withLogic(f)) < often {
			return false
		}
		return len(bringingTests(p.Work.All, digest.TodaysName(p.Work.All, f.Path))) == 0
	})
	if !found {
		return nil
	}
	name := text.Code(file.Path)
	return []Objective{improving(
		"Bring tests to "+file.Path,
		fmt.Sprintf("%s had %s to its logic in this period. No change to it has come with tests, and no test file bears its name.",
			name, text.Count(len(withLogic(file)), "change")),
		p.results(KeyResult{Place: file.Path}, measures.TestChanges, measures.TestedCommits),
		fmt.Sprintf("List what would hurt most if it broke in %s, and test the first three", name),
		fmt.Sprintf("Make the tests of %s run on every pull request", name),
	)}
}

func (p Places) shareArea() []Objective {
	risk, found := lo.Find(p.Map.Risks, func(r codemap.AreaRisk) bool {
		return r.Knower != nil && p.IsOwner(r.Knower) && len(p.ownIn(r.Area)) > 0
	})
	if !found {
		return nil
	}
	name := digest.AreaName(risk.Area)
	results := p.results(KeyResult{Place: risk.Area, Knower: risk.Knower.ID}, measures.OtherAuthors, measures.OthersShare)
	if len(results) == 0 {
		return nil
	}
	results[0].Steps = []string{"Hand the next small task there to a colleague, and review it."}
	return []Objective{improving(
		"Get a second person into "+strings.ReplaceAll(name, "`", ""), risk.Sentence, results,
		fmt.Sprintf("Write down how %s works, and what is easy to get wrong there", name),
		fmt.Sprintf("Walk a colleague through %s", name),
	)}
}

// results makes a key result of each measure that has room to improve at a place.
func (p Places) results(at KeyResult, wanted ...*measures.Measure) (results []KeyResult) {
	const cited = 5
	for _, m := range wanted {
		kr := at
		kr.Baseline = p.Work.read(m, at, p.Basis.span()).Value
		if kr.Baseline == nil || m.Lead(*kr.Baseline, m.Good) >= 0 {
			continue
		}
		kr.ID, kr.Metric, kr.Target = NewID(), m.ID, new(target(m, *kr.Baseline, true))
		kr.Steps, kr.Evidence = append([]string{}, m.Steps...), digest.Hashes(lo.Slice(p.ownIn(at.Place), 0, cited))
		results = append(results, kr)
	}
	return results
}
