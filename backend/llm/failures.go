package llm

import (
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/samber/lo"

	"quorum/backend/base/secrets"
	"quorum/backend/base/text"
)

// outOfMoney often comes with status 429, but waiting will not mend it.
var outOfMoney = regexp.MustCompile(`insufficient_quota|credit.balance|spend.limit`)

var (
	namesLimit = regexp.MustCompile(`max_(completion_)?tokens|num_predict`)
	aboutValue = regexp.MustCompile(`(?i)too (large|high)|context|maximum|exceed|less than|at most|range`)
)

// limitTooHigh tells a complaint about the value of the limit on tokens from a refusal to take one.
func limitTooHigh(complaint string) bool {
	return namesLimit.MatchString(complaint) && aboutValue.MatchString(complaint)
}

// describe says what a status other than 200 means, and which setting to look at.
func (e Endpoint) describe(response *http.Response, body []byte) *Error {
	host, _ := e.Host()
	said, status := e.errorMessageIn(body), response.StatusCode
	lower := strings.ToLower(said)
	answered := strings.TrimSuffix(fmt.Sprintf("%s answered %d: %s", host, status, said), ": ")
	switch {
	case status == http.StatusUnauthorized || status == http.StatusForbidden || status == http.StatusBadRequest && strings.Contains(lower, "api key"):
		return &Error{Kind: Halting, Message: answered + "; " + e.keyAdvice()}
	case status == http.StatusNotFound || status < http.StatusBadRequest ||
		status == http.StatusBadRequest && strings.Contains(lower, "model") && (strings.Contains(lower, "not found") || strings.Contains(lower, "not exist") || strings.Contains(lower, "invalid model")):
		return &Error{Kind: Halting, Message: answered + "; check llm.model and llm.baseUrl"}
	case status == http.StatusPaymentRequired || outOfMoney.Match(body):
		return &Error{Kind: Halting, Message: answered}
	case status == http.StatusTooManyRequests || status == http.StatusRequestTimeout || status >= http.StatusInternalServerError:
		return &Error{Kind: Transient, Message: answered, RetryAfter: retryAfter(response.Header.Get("Retry-After"))}
	case strings.Contains(lower, "context") || strings.Contains(lower, "too long"):
		return &Error{Kind: Rejected, Message: answered + "; lower llm.contextTokens"}
	case limitTooHigh(said):
		return &Error{Kind: Rejected, Message: answered + "; lower llm.maxTokens"}
	}
	return &Error{Kind: Rejected, Message: answered}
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
	return strings.TrimRight(text.Clip(secrets.Mask(strings.Join(strings.Fields(said), " ")), 300), ".")
}

func retryAfter(header string) time.Duration {
	if seconds, err := strconv.ParseFloat(header, 64); err == nil {
		return time.Duration(min(seconds, 1e6) * float64(time.Second))
	}
	if at, err := http.ParseTime(header); err == nil {
		return time.Until(at)
	}
	return 0
}
