package rules

import (
	"strings"

	"quorum/backend/base/regex"
	"quorum/backend/card"
)

// command starts a pattern at a command's name, wherever in a pipeline or list it stands.
const command = `(?:^|[|&;(] ?|\bsudo (?:-\w+ )*|\bthen |\bdo )`

var (
	// An empty variable turns "$DIR/*" into "/*". "${DIR:?}" stops the script first.
	deletesUnderVariable = re(command + `rm (?:-[-\w]+ )*-(?:\w*[rR]\w*|-recursive) (?:[^|&;]* )?"?\$\{?([A-Za-z_]\w*|\d)\}?"?/` +
		`(?:\*|(?:"?\$\{?\w+\}?)?"?(?: |$)|(?:bin|lib|etc|usr|var|home)\b)`)
	runsDownload = re(command + `(curl|wget) [^|]*\| ?(?:sudo (?:-\w+ )*)?` +
		`(?:(?:ba|z|da)?sh\b|(?:python3?|perl|ruby|php)(?: -(?: |$)|$))|` +
		`\b(?:(?:ba|z)?sh|source) (?:-c "?\$|<)\((curl|wget) `)
	skipsCertificate = re(command + `(curl (?:[^|&;]* )?(?:-[a-zA-Z]*k[a-zA-Z]*|--insecure)|` +
		`wget (?:[^|&;]* )?--no-check-certificate)(?: |$)`)
	runsArgument = re(command + `eval "?\$\{?([1-9]|[A-Za-z_]\w*)\}?"?$`)
	opensToAll   = re(command + `chmod (?:-R )?0?777 `)
)

func dangersInShell(s *statement) []danger {
	var dangers []danger
	has := func(word string) bool { return strings.Contains(s.Code, word) }
	downloads := strings.Contains(s.Text, "curl ") || strings.Contains(s.Text, "wget ")
	if match := submatchIf(has("rm "), deletesUnderVariable, s.Text); match != nil {
		says := "would delete from the root of the disk if `$" + match[1] + "` were empty"
		dangers = append(dangers, danger{card.Major, says, "", match[1:]})
	}
	if match := submatchIf(has("curl ") || has("wget "), skipsCertificate, s.Text); match != nil {
		dangers = append(dangers, danger{severity: card.Major, says: noCertificate, culprit: match[1][:len("curl")]})
	}
	isShown := strings.HasPrefix(s.Code, "echo ") || strings.HasPrefix(s.Code, "printf ") || strings.HasPrefix(s.Code, "cat ")
	if match := submatchIf(downloads && !isShown, runsDownload, s.Text); match != nil {
		dangers = append(dangers, danger{severity: card.Minor, says: "runs a download unchecked", culprit: match[1] + match[2]})
	}
	if match := submatchIf(has("eval "), runsArgument, s.Text); match != nil {
		dangers = append(dangers, danger{card.Minor, runsText, "eval", match[1:]})
	}
	if has("777 ") && opensToAll.MatchString(s.Code) {
		dangers = append(dangers, danger{severity: card.Minor, says: "lets every user write to a file", culprit: "chmod 777"})
	}
	return dangers
}

// submatchIf spares the search where a cheap test has already failed.
func submatchIf(possible bool, expression *regex.Regex, text string) []string {
	if !possible {
		return nil
	}
	return expression.FindStringSubmatch(text)
}
