package errortext

import (
	"quorum/backend/base/text"
	"regexp"
)

var variables = []struct {
	pattern *regexp.Regexp
	name    string
}{
	{regexp.MustCompile(`\b\w+://\S+`), "<url>"},
	{regexp.MustCompile("(^|\\W)('[^']{1,200}'|\"[^\"]{1,200}\"|`[^`]{1,200}`)"), "$1<name>"},
	{regexp.MustCompile(`(?:\b[A-Za-z]:)?[\w.~@+-]*(?:[/\\][\w.@+\[\]-]*)+|\b[\w-]+(?:\.[\w-]+)*\.[a-z]{1,5}\b`), "<path>"},
	{regexp.MustCompile(`\b[0-9a-fA-F][0-9a-fA-F-]{6,}\b|\b[a-z]+_[A-Za-z0-9]{12,}\b`), "<id>"},
	{regexp.MustCompile(`\b\d+(\.\d+)?[a-z]{0,2}\b`), "<n>"},
}

// Signature is a cause with what varies taken out, so that like errors cluster.
func Signature(cause string) string {
	for _, variable := range variables {
		cause = variable.pattern.ReplaceAllString(cause, variable.name)
	}
	return text.Clip(text.OneLine(cause), 140)
}
