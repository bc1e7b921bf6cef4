package quality

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/samber/lo"

	"quorum/backend/base/regex"
	"quorum/backend/base/text"
)

// contentTest says whether a section has content of its kind.
type contentTest func(content) bool

// aStatement is what most sections need, and aName is enough for some.
func aStatement(c content) bool { return len(c.words) >= 2 }
func aName(c content) bool      { return len(c.words) >= 1 }

// aProblem may be put as a question, which anywhere else is a template's.
func aProblem(c content) bool { return aStatement(c) || len(c.asked) >= 2 }

func aDate(c content) bool { return strings.ContainsAny(c.body, "0123456789") }

// aStatus refuses a template's list of them.
func aStatus(c content) bool {
	usual := []string{"proposed", "accepted", "rejected", "deprecated", "superseded"}
	const fewestInAList = 3
	return aName(c) && lo.CountBy(usual, func(status string) bool { return strings.Contains(c.body, status) }) < fewestInAList
}

// emptyWords say nothing of a subject: small words, filler, and what any such document could say of itself.
var emptyWords = lo.Keyify(strings.Fields(`
	a about after all also an and any are as at be been before being but by can could did do does done each for from get go goes has
	have here how i if in into is it its later made make may more must no not of on one or other our out s see several should so some soon
	that the their them then there these they this those to too up us use used various very was we were what when where which who why will
	with would yes yet you your below above first second third next
	stuff thing things something anything whatever etc tbd tbc tba todo fixme wip xxx xx x na n foo bar baz blah asdf placeholder
	lorem ipsum dolor sit amet consectetur adipiscing elit sed eiusmod tempor incididunt ut labore et dolore magna aliqua
	text content contents detail details information info section description example sample add added fill filled write written
	coming follow determined defined completed complete good bad fine ok okay nice important relevant appropriate needed happen happens
	exist exists work works worked because reason reasons
	context problem background decision decisions decide decided chose chosen choice consequence consequences option options considered
	alternative alternatives rationale status actor actors precondition preconditions postcondition postconditions flow main step steps
	scope strategy approach case cases criteria exit environment test tests tested testing overview constraint constraints component
	components quality attribute attributes architecture document plan`))

var (
	// slot is a template's place to fill in. Links, check boxes and tags stay, since they are content.
	slot = regex.New(`\{[^{}]*\}|\[[^\[\]]{2,}\]([^(\[:]|$)|<[a-z][^<>=/@\n]* [^<>=/@\n]*>|y{4}-m{2}-d{2}`)
	// unfilledSlot is one that is surely a template's: words in braces.
	unfilledSlot = regex.New(`\{[a-z]+( [a-z0-9]+)+\}`)
	// prompt is a template's request.
	prompt = regex.New(`(?m)^[\s>*_\-\d.]*((please |briefly )?(describe|explain|list|state|provide|specify|enter|insert|outline|` +
		`summari[sz]e|identify|define|document|detail|mention|fill|replace this|this section|in this section|e\.g\.)\b.*)$`)
	question   = regex.New(`(?m)^[\s>*_\-\d.]*(what|why|which|who|how|where|when) .*\?[*_ ]*$`)
	headingRow = regex.New(`(?m)^ {0,3}#.*$`)
	comment    = regex.New(`(?s)<!--.*?(-->|$)`)
)

// bodyOf is what stands under a label, in lower case: for a heading all down to the next of its level, and else up to the next label.
func (d *Document) bodyOf(at int) string {
	const longest = 6000
	l, rows := d.labels[at], d.rows()
	own := strings.ToLower(rows[l.line-1])
	isRow := strings.HasPrefix(strings.TrimSpace(own), "|") || strings.Contains(own, "<t")
	if isHeader := l.line < len(rows) && strings.Contains(rows[l.line], "--"); strings.HasPrefix(own, "|") && !isHeader {
		return own
	}
	_, value, _ := strings.Cut(strings.Replace(own, "=", ":", 1), ":")
	hasValue := !isRow && len(text.Words(value)) > 0
	end := len(rows)
	for _, next := range d.labels[at+1:] {
		startsField := strings.HasPrefix(rows[next.line-1], "**") || hasValue
		if next.line > l.line && (next.heading && (!l.heading || next.level <= l.level) || !l.heading && startsField) {
			end = next.line - 1
			break
		}
	}
	var body strings.Builder
	if l.heading {
		body.WriteString(value + "\n") // as in "## Status: accepted"
	} else {
		body.WriteString(lo.Ternary(hasValue, value, own) + "\n")
	}
	for _, row := range rows[l.line:end] {
		if body.Len() > longest {
			break
		}
		body.WriteString(strings.ToLower(text.Clip(row, longest)) + "\n")
	}
	return body.String()
}

// content is a section's body without what a template put there, and the distinct words in it that say something.
type content struct {
	body  string
	words []string
	// asked are the words of its questions.
	asked []string
}

func (d *Document) contentOf(at int) content {
	if known, found := d.contents[at]; found {
		return known
	}
	body := slot.ReplaceAllString(comment.ReplaceAllString(d.bodyOf(at), ""), " ")
	body = prompt.ReplaceAllString(headingRow.ReplaceAllString(body, ""), "")
	name, _, _ := strings.Cut(d.rows()[d.labels[at].line-1], ":")
	if strings.ContainsAny(name, "|<=*") {
		name = d.labels[at].words
	}
	asked := strings.Join(question.FindAllString(body, -1), " ")
	body = question.ReplaceAllString(body, "")
	d.contents[at] = content{body, tellingWords(body, wordsOf(name)), tellingWords(asked, wordsOf(name))}
	return d.contents[at]
}

// tellingWords leaves out those of the section's own name.
func tellingWords(body, name string) []string {
	words := lo.Filter(lo.Uniq(text.Words(body)), func(word string, _ int) bool {
		return len(word) > 1 && !lo.HasKey(emptyWords, word) && !strings.Contains(name, " "+word+" ")
	})
	// Chinese and Japanese have no spaces, so a sentence is one word here.
	if len(words) == 1 && len(words[0]) > 2*utf8.RuneCountInString(words[0]) {
		return strings.Split(words[0], "")
	}
	return words
}

// hasContent is true of any label while a document's type is being told, which goes by its shape alone.
func (d *Document) hasContent(at int) bool {
	if d.test == nil {
		return true
	}
	return d.test(d.contentOf(at)) && !d.isPasted(at)
}

// isPasted reports whether the very same words stand under several of the labels around a label.
func (d *Document) isPasted(at int) bool {
	// Fields such as "Author" and "Owner" may rightly share a name or a date.
	const around, longestField = 4, 3
	own, words := d.labels[at], d.contentOf(at).words
	if len(words) == 0 || !own.heading && len(words) <= longestField {
		return false
	}
	copies := 0
	for other := max(0, at-around); other < min(len(d.labels), at+around+1); other++ {
		isSibling := d.labels[other].level == own.level && (other == at || d.labels[other].line != own.line)
		if isSibling && slices.Equal(d.contentOf(other).words, words) {
			copies++
		}
	}
	return copies >= several
}

// asking gives the document as a rule sees it that needs some content.
func (d *Document) asking(test contentTest) *Document {
	view := *d
	view.test = test
	return &view
}

// withHollowRule adds the antipattern of a document that names its main sections and says nothing in them.
// Without it, a title, a status and a date would pass for half a record.
func withHollowRule(p Pattern) Pattern {
	const fewestEmpty, mostSlots, weight = 2, 5, 0.3
	hollow := rule("hollow", "Sections with nothing in them", "Replace the filler and the template's prompts with what is true here.",
		func(d *Document) int {
			if unfilled := unfilledSlot.FindAllStringSubmatchIndex(d.prose(), mostSlots+1); len(unfilled) > mostSlots {
				return lineAt(d.prose(), unfilled[0][0])
			}
			var empty []int
			for _, r := range p.Required {
				if line := r.find(d); line > 0 && r.locate(d) == 0 {
					empty = append(empty, line)
				}
			}
			if len(empty) < fewestEmpty {
				return 0
			}
			return slices.Min(empty)
		})
	hollow.Weight = new(weight)
	p.Antipatterns = append(slices.Clip(p.Antipatterns), hollow)
	for _, rules := range [][]Rule{p.Required, p.Recommended} {
		for i := range rules {
			if rules[i].needs == nil {
				rules[i].needs = aStatement
			}
		}
	}
	return p
}
