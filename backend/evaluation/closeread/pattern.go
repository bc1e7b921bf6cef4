package closeread

import (
	"slices"
	"strings"

	"quorum/backend/base/regex"
	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/change"
)

// pattern is one row of a reason's table: something worth reading when a change brings it in, or takes it out.
// What the change only moves or rewrites around is neither.
type pattern struct {
	in class
	// words is the cheap test: the piece has one of them, as the function words cuts it.
	words string
	match *regex.Regex
	// says is the sentence. {code} is what matched, {file} the file's name, and {1} and {2} are the groups of match.
	says string

	// removed turns the pattern round: it is a protection, and its going is what matters.
	removed bool
	// inStrings lets a match in a program lie inside a string, as SQL does.
	inStrings bool
	// near must match the piece's surroundings, and unless must not.
	near, unless *regex.Regex
	// was must match something that the change took out of the same file.
	was *regex.Regex
	// only has the last word.
	only func(*reading, match) bool
}

// match is a place where a pattern matched.
type match struct {
	*piece
	row *row
	// groups has the whole match, then its groups. offset is where it starts in the piece's text.
	groups []string
	offset int
}

// row is a pattern with its reason.
type row struct {
	pattern
	reason card.CloseReadReason
}

var rowsByWord = indexRows()

func indexRows() map[string][]*row {
	index := map[string][]*row{}
	for _, reason := range reasons {
		for _, p := range reason.patterns {
			indexed := &row{p, reason.name}
			for word := range strings.FieldsSeq(p.words) {
				index[word] = append(index[word], indexed)
			}
		}
	}
	return index
}

// matchPatterns applies every table in one pass over the change.
func matchPatterns(r *reading) map[card.CloseReadReason][]spot {
	const mostMatches = 200
	var news []match
	accounted := map[matchKey]int{}
	for _, file := range r.files {
		for _, m := range slices.Concat(file.before.matches(), file.after.matches()) {
			if m.old == m.row.removed {
				news = append(news, m)
			} else {
				accounted[m.key()]++
			}
		}
	}
	spots := map[card.CloseReadReason][]spot{}
	for _, m := range news[:min(len(news), mostMatches)] {
		accounted[m.key()]--
		if accounted[m.key()] < 0 && m.holds(r) {
			s := m.spot(m.sentence())
			s.line = m.lineWith(setOf(m.row.words))
			spots[m.row.reason] = append(spots[m.row.reason], s)
		}
	}
	return spots
}

func (v *version) matches() []match {
	if v.file.is(tests) {
		return nil
	}
	var matches []match
	var tried []*row
	for _, p := range v.pieces {
		tried = tried[:0]
		for word := range words(p.text) {
			for _, candidate := range rowsByWord[string(word)] {
				if v.file.is(candidate.in) && !slices.Contains(tried, candidate) {
					tried = append(tried, candidate)
					matches = append(matches, candidate.find(p)...)
				}
			}
		}
	}
	return matches
}

func (r *row) find(p *piece) []match {
	const mostInPiece = 20
	var matches []match
	for _, offsets := range r.match.FindAllStringSubmatchIndex(p.text, mostInPiece) {
		m := match{piece: p, row: r, offset: offsets[0]}
		for i := 0; i < len(offsets); i += 2 {
			m.groups = append(m.groups, p.text[max(0, offsets[i]):max(0, offsets[i+1])])
		}
		if !p.file.IsTestLine(p.Side, p.line) && (r.inStrings || !p.onlyMentions(m.groups[0])) && m.fitsSurroundings() {
			matches = append(matches, m)
		}
	}
	return matches
}

func (m match) fitsSurroundings() bool {
	if m.row.near == nil && m.row.unless == nil {
		return true
	}
	around := m.file.Path + "\n" + m.surroundings()
	return (m.row.near == nil || m.row.near.MatchString(around)) && (m.row.unless == nil || !m.row.unless.MatchString(around))
}

// matchKey is what a match on one side must share with one on the other to be the same thing.
type matchKey struct {
	row   *row
	words string
}

func (m match) key() matchKey {
	if m.row.removed {
		return matchKey{m.row, phrase(strings.Join(m.groups[1:], " "))}
	}
	return matchKey{m.row, phrase(m.groups[0])}
}

func (m match) holds(r *reading) bool {
	wasThere := func(p *piece) bool { return m.row.was.MatchString(p.text) }
	switch {
	case m.row.was != nil && !slices.ContainsFunc(m.file.before.pieces, wasThere):
		return false
	case m.row.removed && m.file.Status == change.Deleted && m.row.only == nil:
		return false // it went with what it protected
	}
	return m.row.only == nil || m.row.only(r, m)
}

func (m match) sentence() string {
	name := func(group int) string {
		if group >= len(m.groups) {
			return ""
		}
		return quote(bareName(m.groups[group]))
	}
	return strings.NewReplacer(
		"{code}", m.quote(m.shown()), "{file}", text.FileName(m.file.Path), "{1}", name(1), "{2}", name(2),
	).Replace(m.row.says)
}

// shown is the match with the quotes and brackets that it opened closed, or the whole of a short line of settings.
func (m match) shown() string {
	const short = 70
	if m.statement == nil && len(m.text) <= short {
		return strings.Trim(strings.TrimPrefix(m.text, "- "), ",;\\ ")
	}
	end := m.offset + len(m.groups[0])
	for end < len(m.text) && strings.IndexByte(`"')]`, m.text[end]) >= 0 && isUnclosed(m.text[m.offset:end]) {
		end++
	}
	return m.text[m.offset:end]
}

func isUnclosed(code string) bool {
	count := func(mark string) int { return strings.Count(code, mark) }
	return count(`"`)%2 == 1 || count("'")%2 == 1 || count("(") > count(")") || count("[") > count("]")
}

var withoutQuotes = strings.NewReplacer(`"`, "", "'", "", "`", "", "[", "", "]", "", `\`, "")

func bareName(name string) string { return withoutQuotes.Replace(name) }

// inOldFile is for a setting that says little in a new file, where it relaxes nothing.
func inOldFile(_ *reading, m match) bool { return m.file.Status != change.Added }

func isDeployed(_ *reading, m match) bool { return !forDevelopers(m.file.File) }

// leavesItsPlace is for a protection that is taken out of something that stays, and is nowhere else in the file's new lines.
func leavesItsPlace(_ *reading, m match) bool {
	if m.file.Status == change.Deleted {
		return false
	}
	const levels = 2
	line := m.line
	for range levels {
		line = m.outlined().Parent(line)
		if line < 0 {
			return m.outlined().Parent(m.line) < 0
		}
		if _, kept := m.across(line); kept {
			return true
		}
	}
	return false
}
