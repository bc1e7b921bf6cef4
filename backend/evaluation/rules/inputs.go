package rules

import (
	"slices"
	"strings"

	"quorum/backend/evaluation/syntax"
)

var (
	// interpolation finds the code inside a string: ${a}, #{a}, \(a), {a} and $a.
	interpolation = re(`[$#]\{([^}]*)\}|\\\(([^)]*)\)|\{([^}{]*)\}|\$([A-Za-z_]\w*)`)
	valueName     = re(`[$@]?[A-Za-z_]\w*(?:(?:\.|->)[A-Za-z_]\w*)*[("!]?`)
)

// namesIn lists the variables and fields whose values go into an expression, those inside its strings included.
func namesIn(e syntax.Expression) []string {
	code := e.Code
	for _, literal := range e.Strings() {
		isFormat := strings.Contains(e.Text, "f"+literal) || strings.Contains(e.Text, "$"+literal) || strings.Contains(e.Text, "!("+literal)
		for _, match := range interpolation.FindAllStringSubmatch(literal, -1) {
			if literal[0] != '\'' || isFormat {
				code += " " + match[1] + match[2] + match[4]
			}
			if isFormat {
				code += " " + match[3]
			}
		}
	}
	var names []string
	for _, name := range valueName.FindAllString(code, -1) {
		// What is called is no value, though what it is called on is.
		if strings.HasSuffix(name, "(") && makesSafe.MatchString(name) {
			continue
		}
		if strings.ContainsAny(name, `("!`) {
			name = name[:max(0, strings.LastIndexAny(name, ".>"))]
		}
		name = strings.TrimSuffix(name, "-")
		if name != "" && !notValues[name] && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

var notValues = map[string]bool{
	"fmt":     true,
	"String":  true,
	"string":  true,
	"strings": true,
	"new":     true,
	"await":   true,
	"null":    true,
	"return":  true,
}
