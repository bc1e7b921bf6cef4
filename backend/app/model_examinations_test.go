package app_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/samber/lo"

	"quorum/backend/card"
	"quorum/backend/gittest"
	"quorum/backend/llm/llmtest"
	"quorum/backend/repository"
	"quorum/backend/review"
)

const (
	refundBefore = `from money import to_cents

# Amounts arrive checked, in euros.
def refund(order, amount):
    first = 1
    second = 2
    third = 3
    fourth = 4
    order.total -= amount
`
	refundFinding = `{"summary": "Unchecked.", "metrics": {"codeQuality": 4}, "findings": [
		{"file": "refund.py", "line": 9, "quote": "order.total -= to_cents(amount)", "severity": "major", "message": "A negative amount raises the total."}]}`
	guard = "if amount < 0: raise ValueError(amount)"
)

// newRefundBench has a change whose fault is only apparent: the function that it calls, in a file that it does not touch, has the guard.
func newRefundBench(t *testing.T, provider string) *modelBench {
	b := newModelBench(t, provider)
	b.repo.Commit("Add refunds", gittest.Files{
		"refund.py":            refundBefore,
		"money.py":             "def to_cents(amount):\n    " + guard + "\n    api_key = 'q8Zr3L" + "w9Xk2Vb7Nm'\n    return amount * 100\n",
		"api/views.py":         "from refund import refund\n\ndef cancel(order):\n    refund(order, order.paid)\n",
		"tests/test_refund.py": "from refund import refund\n\ndef test_all():\n    assert refund(paid_order(), 5) is None\n",
		"vendor/shop.py":       "def vendored(order):\n    refund(order, 1)\n",
		"unrelated.py":         "def unrelated():\n    return 'refund'\n",
	})
	b.repo.Commit("Refund in cents", gittest.Files{"refund.py": strings.Replace(refundBefore, "-= amount", "-= to_cents(amount)", 1)})
	return b
}

// examinerSays has the Developer Reviewer make one finding. Once that is overruled, it raises its score and words the finding anew.
func (b *modelBench) examinerSays(answer func(llmtest.Call) string) {
	b.Answer(func(call llmtest.Call) string {
		switch {
		case call.IsExamination():
			return answer(call)
		case !call.IsFrom("Developer Reviewer"):
			return llmtest.Agree(call)
		case strings.Contains(call.Prompt, "Your finding 1 (major)"):
			return strings.NewReplacer(`"codeQuality": 4`, `"codeQuality": 7`, "A negative", "Any negative").Replace(refundFinding)
		}
		return refundFinding
	})
}

func examinationsIn(calls []llmtest.Call) []llmtest.Call {
	return lo.Filter(calls, func(call llmtest.Call, _ int) bool { return call.IsExamination() })
}

func TestAFindingIsWithdrawnOnCodeFromBeyondTheDiffAndScoresFollow(t *testing.T) {
	for _, provider := range []string{"openai", "anthropic", "ollama"} {
		t.Run(provider, func(t *testing.T) {
			b := newRefundBench(t, provider)
			b.examinerSays(func(call llmtest.Call) string {
				return call.Rule("withdrawn", "`to_cents` rejects it.", " 2     "+guard)
			})
			reportCard, calls := b.review(review.Options{}).Card, b.Calls()
			if len(reportCard.Findings) != 0 || len(reportCard.Rounds) != 2 || *reportCard.Metrics.CodeQuality != 7 ||
				reportCard.Tokens.InputTokens != 1000*len(calls) {
				t.Fatalf("after %d calls: %+v", len(calls), reportCard)
			}
			e := reportCard.Rounds[1].Examinations[0]
			if e.By != card.Architect || e.Ruling != card.Withdrawn || e.Evidence.File != "money.py" || e.Evidence.Line != 2 {
				t.Errorf("examination = %+v", e)
			}
			prompt := examinationsIn(calls)[0].Prompt
			for _, want := range []string{"# Amounts arrive checked", "first = 1", "+9     order.total", guard, "refund(order, order.paid)", "def test_all"} {
				if !strings.Contains(prompt, want) {
					t.Errorf("%q is not in %s", want, prompt)
				}
			}
			for _, unwanted := range []string{"w9Xk2Vb7Nm", "def vendored", "def unrelated", `"codeQuality":4`} {
				if strings.Contains(fmt.Sprint(prompt, e.Evidence.Excerpt), unwanted) {
					t.Errorf("%q is in %s", unwanted, prompt)
				}
			}
		})
	}
}

func TestOnlyAQuoteThatWasShownMovesAFinding(t *testing.T) {
	b := newRefundBench(t, "openai")
	for _, c := range []struct {
		ruling, quote string
		want          card.Severity
		says          string
	}{
		{"lowered", "def cancel(order):\n  refund(order, order.paid)", card.Minor, "Looked."},
		{"upheld", "", card.Major, "Looked."},
		{"withdrawn", "", card.Major, "so it stands"},
		{"withdrawn", "assert amount >= 0", card.Major, "so it stands"},
		{"withdrawn", "def cancel(order):\n    assert order.paid >= 0", card.Major, "so it stands"},
		{"withdrawn", "def unrelated():", card.Major, "so it stands"},
		{"lowered", "amount", card.Major, "so it stands"},
		{"withdrawn", "A negative amount raises the total.", card.Major, "so it stands"},
	} {
		b.examinerSays(func(call llmtest.Call) string { return call.Rule(c.ruling, "Looked.", c.quote) })
		reportCard := b.review(review.Options{Force: true}).Card
		e := reportCard.Rounds[1].Examinations[0]
		if len(reportCard.Findings) != 1 || reportCard.Findings[0].Severity != c.want || !strings.Contains(e.Text, c.says) ||
			(e.Evidence != nil) != (c.want == card.Minor) {
			t.Errorf("%s on %q: %+v", c.ruling, c.quote, e)
		}
	}
}

func TestWithoutAUsableRulingAFindingStandsAndTheCardIsWhole(t *testing.T) {
	b := newRefundBench(t, "openai")
	for _, reply := range []string{
		"", "Looks right.", refundFinding, `{"rulings": []}`, `{"rulings": "all upheld"}`,
		`{"rulings": [{"finding": 7, "ruling": "upheld", "reason": "a"}, {"finding": 1, "ruling": "upheld|lowered|` +
			`withdrawn", "reason": "a"}, 3]}`,
	} {
		b.examinerSays(func(llmtest.Call) string { return reply })
		reportCard := b.review(review.Options{Force: true}).Card
		says := strings.Contains(strings.Join(reportCard.Limits, " "), "1 finding on which the model gave no usable ruling")
		if reportCard.Status != card.Evaluated || reportCard.Findings[0].Ruling != "" || !says || len(examinationsIn(b.Calls())) != 2 {
			t.Errorf("%q: %s, %q", reply, reportCard.Status, reportCard.Limits)
		}
	}
	card := b.review(review.Options{Depth: review.Fast}).Card
	if len(examinationsIn(b.Calls())) != 0 || !strings.Contains(strings.Join(card.Limits, " "), "1 finding made in the last round") {
		t.Errorf("in one round: %q", card.Limits)
	}
}

func TestAnExaminationFailsAndIsCancelledLikeAnyCall(t *testing.T) {
	b := newRefundBench(t, "openai")
	ctx, cancel := context.WithCancel(t.Context())
	b.examinerSays(func(call llmtest.Call) string {
		cancel()
		<-call.Done
		return llmtest.Handled
	})
	_, err := b.Reviewer.Evaluate(ctx, repository.RevisionTarget("HEAD"), review.Options{UseModel: true})
	if err == nil {
		t.Error("the review was not cancelled")
	}
	b.examinerSays(func(call llmtest.Call) string { return call.Fail(400, "too odd") })
	reportCard := b.review(review.Options{}).Card
	if reportCard.Status != card.Partial || !strings.Contains(reportCard.Reason, "too odd") || len(reportCard.Findings) != 1 {
		t.Errorf("%s: %s", reportCard.Status, reportCard.Reason)
	}
}

func TestARulingIsPaidForAgainOnlyWhenTheCodeRoundItDiffers(t *testing.T) {
	b := newRefundBench(t, "openai")
	b.examinerSays(func(call llmtest.Call) string { return call.Rule("withdrawn", "`to_cents` rejects it.", guard) })
	b.review(review.Options{})
	b.Calls()
	rebase := func(branch string, files gittest.Files) *card.Card {
		b.repo.Git("checkout", "-b", branch, "main~1")
		b.repo.Commit("Something else", files)
		b.repo.Git("cherry-pick", "-x", "main")
		return b.review(review.Options{}).Card
	}
	card := rebase("same", gittest.Files{"other.py": "x = 1\n"})
	if len(b.Calls()) != 0 || len(card.Findings) != 0 {
		t.Errorf("on the same code: %+v", card.Tokens)
	}
	card = rebase("unguarded", gittest.Files{"money.py": "def to_cents(amount):\n    return amount * 100\n"})
	if len(examinationsIn(b.Calls())) != 1 || len(card.Findings) != 1 {
		t.Errorf("without the guard: %+v", card.Findings)
	}
}

func TestManyFindingsAreExaminedWithinASmallWindow(t *testing.T) {
	b := newModelBench(t, "openai")
	check(t, b.Paths.Settings.Set("llm.contextTokens", "6000"))
	var code strings.Builder
	var findings []string
	for i := range 20 {
		fmt.Fprintf(&code, "def step_%d():\n    return compute(%d)\n%s\n", i, i, strings.Repeat("    # some words on what it does\n", 20))
		findings = append(
			findings,
			fmt.Sprintf(`{"file": "steps.py", "quote": "return compute(%d)", "message": "%s"}`, i, strings.Repeat("Wrong. ", 150)),
		)
	}
	b.repo.Commit("Add steps", gittest.Files{"steps.py": code.String()})
	b.reviewerSays(`{"metrics": {"codeQuality": 7}, "findings": [` + strings.Join(findings, ",") + "]}")
	reportCard, calls := b.review(review.Options{}).Card, examinationsIn(b.Calls())
	upheld := lo.CountBy(reportCard.Findings, func(f card.Finding) bool { return f.Ruling == card.Upheld })
	admits := slices.ContainsFunc(
		reportCard.Limits,
		func(limit string) bool { return strings.Contains(limit, fmt.Sprint(20-upheld, " findings")) },
	)
	if reportCard.Status != card.Evaluated || len(calls) != 1 || len(calls[0].Prompt)/4 > 4200 || upheld == 0 || !admits {
		t.Errorf("%s %s: %d calls, %d upheld, %q", reportCard.Status, reportCard.Reason, len(calls), upheld, reportCard.Limits)
	}
	if !strings.Contains(calls[0].Prompt, "Beyond the diff") {
		t.Errorf("no code is shown: %s", calls[0].Prompt)
	}
}
