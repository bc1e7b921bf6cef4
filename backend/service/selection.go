package service

import (
	"cmp"
	"context"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"quorum/backend/change"
	"quorum/backend/fault"
	"quorum/backend/store"
)

// Selection chooses commits. Its zero value chooses all that HEAD reaches.
type Selection struct {
	// Branch is a revision, or a range such as "main...topic".
	Branch string
	// Count limits the commits chosen, merges aside. 0 is no limit.
	Count int
	Period
	// Authors are matched against names and addresses, in any letter case, as parts of them.
	Authors []string
}

// Period is a span of author dates. A zero end is open.
type Period struct{ Since, Until time.Time }

func (p Period) holds(date time.Time) bool {
	return (p.Since.IsZero() || !date.Before(p.Since)) && (p.Until.IsZero() || !date.After(p.Until))
}

// ParsePeriod reads two dates, either of which may be empty. A day as the end includes the whole of it.
func ParsePeriod(since, until string, now time.Time) (period Period, err error) {
	if period.Since, err = parseDate(since, now, false); err != nil {
		return period, err
	}
	if period.Until, err = parseDate(until, now, true); err != nil {
		return period, err
	}
	if !period.Until.IsZero() && period.Since.After(period.Until) {
		return period, fault.New(fault.Usage, "the period starts (%s) after it ends (%s)", since, until)
	}
	return period, nil
}

var relativeDate = regexp.MustCompile(`^(\d{1,5})[ .]?(d|w|m|y)(?:ays?|eeks?|onths?|ears?)?(?:[ .]ago)?$`)

func parseDate(value string, now time.Time, endOfDay bool) (time.Time, error) {
	if value = strings.TrimSpace(value); value == "" {
		return time.Time{}, nil
	}
	if match := relativeDate.FindStringSubmatch(value); match != nil {
		n, _ := strconv.Atoi(match[1]) // at most five digits
		return map[string]time.Time{"d": now.AddDate(0, 0, -n), "w": now.AddDate(0, 0, -7*n), "m": now.AddDate(0, -n, 0), "y": now.AddDate(-n, 0, 0)}[match[2]], nil
	}
	for _, layout := range []string{time.DateOnly, time.RFC3339, time.DateTime, "2006-01-02T15:04:05", "2006-01-02 15:04:05 -0700"} {
		if date, err := time.ParseInLocation(layout, value, now.Location()); err == nil {
			if endOfDay && layout == time.DateOnly {
				date = date.AddDate(0, 0, 1).Add(-time.Nanosecond)
			}
			return date, nil
		}
	}
	return time.Time{}, fault.New(fault.Usage, "cannot read the date %q; write it as 2025-03-31, as RFC 3339, or as an age such as 30d, 6w or 3m", value)
}

func (s Selection) holds(date time.Time, identities ...change.Person) bool {
	return s.Period.holds(date) && (len(s.Authors) == 0 || slices.ContainsFunc(s.Authors, func(author string) bool {
		return slices.ContainsFunc(identities, func(person change.Person) bool {
			return strings.Contains(strings.ToLower(person.Name+" <"+person.Email+">"), strings.ToLower(strings.TrimSpace(author)))
		})
	}))
}

// Select lists the commits chosen, newest first, with the merges among them.
func (p *Project) Select(ctx context.Context, selection Selection) ([]*change.Commit, error) {
	reached, err := p.reached(cmp.Or(selection.Branch, "HEAD"))
	if err != nil {
		return nil, err
	}
	var commits []*change.Commit
	var root *change.Commit
	counted, mailmap := 0, p.mailmap.Load()
	for commit, err := range reached {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		if root = commit; !selection.holds(commit.Date, commit.Author, mailmap.Apply(commit.Author)) {
			continue
		}
		if commits = append(commits, commit); !commit.IsMerge() {
			if counted++; counted == selection.Count {
				break
			}
		}
	}
	return commits, p.rememberRoot(ctx, root)
}

func (p *Project) reached(revision string) (iter.Seq2[*change.Commit, error], error) {
	if RevisionTarget(revision).Origin != change.FromRange {
		tip, err := p.repo.Resolve(revision)
		return p.repo.History(tip), err
	}
	base, tip, err := p.ends(revision)
	if err != nil {
		return nil, err
	}
	commits, err := p.repo.Between(base, tip)
	return func(yield func(*change.Commit, error) bool) {
		for _, commit := range commits {
			if !yield(commit, nil) {
				return
			}
		}
	}, err
}

// Cards yields the current card of each stored commit that the selection holds, newest first.
// With no branch named, that includes commits that no branch reaches any more. An empty engine is any.
func (p *Project) Cards(ctx context.Context, selection Selection, engine string) Cards {
	return func(yield func(*store.Evaluation, error) bool) {
		summaries, err := p.shownCards(ctx, selection.Branch, engine)
		if err != nil {
			yield(nil, err)
			return
		}
		counted := 0
		for _, summary := range summaries {
			evaluation, err := p.Evaluation(ctx, summary.ID)
			if err != nil {
				yield(nil, err)
				return
			}
			if card := evaluation.Card; selection.holds(card.Date, card.Author) {
				if counted++; !yield(evaluation, nil) || counted == selection.Count {
					return
				}
			}
		}
	}
}

// ByRisk is Cards with the riskiest first. It reads each twice, so as not to hold them all.
func (p *Project) ByRisk(ctx context.Context, selection Selection, engine string) Cards {
	return func(yield func(*store.Evaluation, error) bool) {
		var chosen []store.Summary
		for evaluation, err := range p.Cards(ctx, selection, engine) {
			if err != nil {
				yield(nil, err)
				return
			}
			chosen = append(chosen, evaluation.Summary)
		}
		slices.SortStableFunc(chosen, func(a, b store.Summary) int { return cmp.Compare(riskOf(b), riskOf(a)) })
		for _, summary := range chosen {
			if !yield(p.Evaluation(ctx, summary.ID)) {
				return
			}
		}
	}
}

func (p *Project) shownCards(ctx context.Context, branch, engine string) ([]store.Summary, error) {
	summaries, err := p.store.CurrentCommitsByDate(ctx, p.id)
	if err != nil {
		return nil, err
	}
	shown := make(map[string]store.Summary, len(summaries))
	for _, s := range summaries {
		if (engine == "" || s.Engine == engine) && s.Outranks(shown[s.Target]) {
			shown[s.Target] = s
		}
	}
	summaries = slices.DeleteFunc(summaries, func(s store.Summary) bool { return shown[s.Target].ID != s.ID })
	if branch == "" {
		return summaries, nil
	}
	commits, err := p.Select(ctx, Selection{Branch: branch})
	reached := make(map[string]bool, len(commits))
	for _, commit := range commits {
		reached[commit.Hash] = true
	}
	return slices.DeleteFunc(summaries, func(s store.Summary) bool { return !reached[s.Target] }), err
}
