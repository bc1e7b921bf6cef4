package llm

import (
	"encoding/json"
	"fmt"
	"net/http"
	"quorum/backend/base/secrets"
	"quorum/backend/base/text"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/samber/lo"
	"github.com/tidwall/gjson"
)

// These go by exact phrases, since a passing rate limit often speaks of billing too.
var (
	outOfMoney = regexp.MustCompile(
		`(?i)insufficient_quota|credit.balance|spend(ing)?.(limit|cap)|usage.limits?\b|(available|any|insufficient) credits|` +
			`billing_(hard_limit|not_active)`,
	)
	usedUpForToday = regexp.MustCompile(`"quotaId":\s*"[^"]*PerDay`)
	wrongRegion    = regexp.MustCompile(
		`(?i)unsupported_country|(country|region|location|territory)[^.]{0,30} not (supported|available)|not available in your`,
	)
	modelIsGone = regexp.MustCompile(
		`(?i)model.*(not found|not exist|decommissioned|deprecated|retired|no longer|end.of.life)|invalid model`,
	)
	promptTooLarge = regexp.MustCompile(
		`(?i)(request|prompt|input|payload)[\w ]{0,12} too (large|long)|context.(length|window|size|limit)|maximum context|` +
			`reduce (the length|your message)|input token count`,
	)
	perMinute = regexp.MustCompile(`(?i)per.?min|\b[RT]PM\b`)

	namesLimit = regexp.MustCompile(`max_(completion_)?tokens|num_predict`)
	aboutValue = regexp.MustCompile(`(?i)too (large|high)|context|maximum|exceed|less than|at most|range`)
)

// limitTooHigh tells a complaint about the value of the limit on tokens from a refusal to take one.
func limitTooHigh(complaint string) bool {
	return namesLimit.MatchString(complaint) && aboutValue.MatchString(complaint)
}

// describe says what a failure means, and what to do about it.
func (e Endpoint) describe(status int, header http.Header, body []byte) *Error {
	host, _ := e.Host()
	said := e.errorMessageIn(body)
	answered := strings.TrimSuffix(fmt.Sprintf("%s answered %d: %s", host, status, said), ": ")
	if status == http.StatusOK {
		answered, status = host+" answered with an error: "+said, statusWithin(body)
	}
	fail := func(kind ErrorKind, remedy string) *Error {
		return &Error{Kind: kind, Message: answered + "; " + remedy}
	}
	isBadRequest := status == http.StatusBadRequest
	switch {
	case status == http.StatusPaymentRequired || outOfMoney.Match(body):
		return fail(Halting, "add credit, or raise the account's limit, with the provider")
	case usedUpForToday.Match(body):
		return fail(Halting, "the quota for the day is used up, so go on tomorrow or raise it with the provider")
	case wrongRegion.Match(body):
		return fail(Halting, "the provider does not serve your region, so choose another or a local model")
	case status == http.StatusUnauthorized || status == http.StatusForbidden || isBadRequest && strings.Contains(strings.ToLower(said), "api key"):
		return fail(Halting, e.keyAdvice())
	case status == http.StatusNotFound || status == http.StatusGone || status < http.StatusBadRequest ||
		isBadRequest && modelIsGone.MatchString(said) && !namesParameter(said):
		return fail(Halting, "check llm.model and llm.baseUrl; `quorum config --models` lists the models")
	case limitTooHigh(said) && isBadRequest && !promptTooLarge.MatchString(said):
		return fail(LimitTooHigh, "lower llm.maxTokens")
	case status == http.StatusRequestEntityTooLarge || status < http.StatusInternalServerError && promptTooLarge.MatchString(said):
		return fail(TooLarge, "lower llm.contextTokens")
	case status == http.StatusTooManyRequests:
		return &Error{Kind: RateLimited, Message: answered, RetryAfter: waitAskedFor(header, body)}
	case status == http.StatusRequestTimeout || status >= http.StatusInternalServerError:
		return &Error{Kind: Transient, Message: answered, RetryAfter: waitAskedFor(header, body)}
	}
	return &Error{Kind: Rejected, Message: answered}
}

// errorWithin is the error in an answer whose status is 200, as gateways send once they have begun. It is nil if there is none.
func errorWithin(body []byte) []byte {
	var answer struct {
		Error   json.RawMessage
		Choices []struct{ Error json.RawMessage }
	}
	_ = json.Unmarshal(body, &answer) // what is not JSON is reported when the reply is read
	for _, choice := range answer.Choices {
		answer.Error = lo.CoalesceSliceOrEmpty(answer.Error, choice.Error)
	}
	if len(answer.Error) <= len("null") {
		return nil
	}
	return answer.Error
}

// statusWithin is the one that such an error stands for.
func statusWithin(failure []byte) int {
	lower := strings.ToLower(string(failure))
	switch code := int(gjson.GetBytes(failure, "code").Int()); {
	case code >= http.StatusBadRequest && code < 600:
		return code
	case strings.Contains(lower, "rate_limit") || strings.Contains(lower, "rate limit"):
		return http.StatusTooManyRequests
	case strings.Contains(lower, "overloaded") || strings.Contains(lower, "server_error"):
		return http.StatusServiceUnavailable
	}
	return http.StatusBadRequest
}

// errorMessageIn finds the sentence in an error's body, which providers nest in different ways and may quote the key in.
func (e Endpoint) errorMessageIn(body []byte) string {
	said := string(body)
	var value any
	for _ = json.Unmarshal(body, &value); value != nil; {
		switch v := value.(type) {
		case []any:
			value = lo.FirstOrEmpty(v)
		case map[string]any:
			value = v["error"]
			if value == nil {
				value = v["message"]
			}
		default:
			said, value = fmt.Sprint(v), nil
		}
	}
	if e.Key != "" {
		said = strings.ReplaceAll(said, e.Key, "••••")
	}
	return strings.TrimRight(text.Clip(secrets.Mask(text.OneLine(said)), 300), ".")
}

// waitInBody is Gemini's field, or the sentence that OpenAI, Groq and Azure write.
var waitInBody = regexp.MustCompile(`(?i)(?:"retryDelay":\s*"|(?:retry|try again) (?:in|after) )((?:[\d.]+(?:ms|h|m|s))+|[\d.]+ second)`)

// waitAskedFor is 0 if the server gives no sign of how long.
func waitAskedFor(header http.Header, body []byte) (wait time.Duration) {
	// Three of these outlast any minute.
	const usualWait = 25 * time.Second
	if seconds, err := strconv.ParseFloat(header.Get("Retry-After"), 64); err == nil {
		return time.Duration(min(seconds, 1e6) * float64(time.Second))
	}
	if at, err := http.ParseTime(header.Get("Retry-After")); err == nil {
		return time.Until(at)
	}
	matches := waitInBody.FindAllSubmatch(body, 4)
	for _, match := range matches {
		asked, _ := time.ParseDuration(strings.Replace(string(match[1]), " second", "s", 1)) // 0 if it is none
		wait = max(wait, asked)
	}
	if matches == nil && perMinute.Match(body) {
		return usualWait
	}
	return wait
}
