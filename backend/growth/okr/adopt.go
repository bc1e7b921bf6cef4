package okr

import "slices"

// Take copies some of a draft's key results into the plan, each under its objective or one with the same title.
// What the plan already tracks is passed over. It reports whether anything was taken.
func (p *Plan) Take(draft Plan, resultIDs []string) (took bool) {
	tracked := map[string]bool{}
	p.Results(func(kr *KeyResult) { tracked[kr.Subject()] = true })
	for _, offered := range slices.Concat(draft.Objectives, draft.Templates) {
		chosen := slices.DeleteFunc(
			slices.Clone(offered.KeyResults),
			func(kr KeyResult) bool { return !slices.Contains(resultIDs, kr.ID) || tracked[kr.Subject()] },
		)
		if len(chosen) == 0 {
			continue
		}
		at := slices.IndexFunc(p.Objectives, func(o Objective) bool { return o.Title == offered.Title })
		if at < 0 {
			offered.KeyResults = nil
			at, p.Objectives = len(p.Objectives), append(p.Objectives, offered)
		}
		took, p.Objectives[at].KeyResults = true, append(p.Objectives[at].KeyResults, chosen...)
	}
	return took
}

// Subject is the same for two key results that ask for the same thing.
func (kr KeyResult) Subject() string {
	if kr.Metric == Manual {
		return kr.Text
	}
	return kr.Metric + " " + kr.Place
}

// Without is a copy of the plan less some key results.
func (p Plan) Without(resultIDs []string) Plan {
	p.Objectives = slices.Clone(p.Objectives)
	for i, objective := range p.Objectives {
		p.Objectives[i].KeyResults = slices.DeleteFunc(
			slices.Clone(objective.KeyResults),
			func(kr KeyResult) bool { return slices.Contains(resultIDs, kr.ID) },
		)
	}
	return p
}

// Size counts objectives and key results together.
func (p Plan) Size() int {
	size := len(p.Objectives)
	p.Results(func(*KeyResult) { size++ })
	return size
}
