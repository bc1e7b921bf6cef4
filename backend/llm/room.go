package llm

import "github.com/samber/lo"

// Effort is how hard a model that reasons is asked to think.
type Effort string

// The efforts.
const (
	Low    Effort = "low"
	Medium Effort = "medium"
	High   Effort = "high"
)

// UsualMaxTokens is room for any answer, though not for much thought before it.
const UsualMaxTokens = 4096

// roomToThink is the limit on a reply, and usualThought what is expected of it, for a model that reasons.
var (
	roomToThink  = map[Effort]int{Low: 12_000, Medium: 24_000, High: 40_000}
	usualThought = map[Effort]int{Low: 600, Medium: 2500, High: 6000}
)

// ReplyRoom decides the limit on a reply, which reasoning counts toward.
type ReplyRoom struct {
	// Setting is llm.maxTokens. Any but the usual one is sent as it is.
	Setting int
	// Most is what the window and the model allow.
	Most    int
	Effort  Effort
	Reasons bool
}

func (r ReplyRoom) isFixed() bool { return r.Setting != UsualMaxTokens }

// Limit is the one to start with.
func (r ReplyRoom) Limit() int {
	switch {
	case r.isFixed():
		return r.Setting
	case r.Reasons:
		return min(r.Most, roomToThink[r.Effort])
	}
	return min(r.Most, UsualMaxTokens)
}

// Expected is the usual length of a reply with its thought, for an estimate.
func (r ReplyRoom) Expected() int {
	const usualAnswer = 600
	return min(r.Limit(), usualAnswer+lo.Ternary(r.Reasons, usualThought[r.Effort], 0))
}

// after learns from a call, so that a second try, and every later call, does not fail in the same way.
func (r ReplyRoom) after(sent Prompt, reply Reply, failure *Error) ReplyRoom {
	const leastOfUse = 2048
	switch {
	case reply.CutOff && !r.Reasons && !r.isFixed() && r.Most > sent.MaxTokens:
		r.Reasons = true
	case reply.CutOff && sent.MaxTokens == r.Limit():
		r.Setting, r.Effort = r.Limit(), Low
	case failure != nil && (failure.Kind == TooLarge || failure.Kind == LimitTooHigh):
		// Some providers count the limit toward the size of a request.
		r.Most = min(r.Most, max(leastOfUse, sent.MaxTokens/2))
	}
	return r
}
