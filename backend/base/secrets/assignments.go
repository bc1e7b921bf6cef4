package secrets

import (
	"slices"
	"strings"
)

// The parts of the patterns for what stands between a name and its value.
const (
	closeName = `["'\x60]?\]?\s*`
	// declaredType is as in `: &'static str =`, ` string =`, `[] =` and `{ get; set; } =`.
	declaredType = `(?::\s*[&\w'<>?\[\] ]{1,24}?\s*|string\s*|\[\d*\]\s*|\{[ a-z;]+\}\s*)`
	assign       = `(?:` + declaredType + `?(?::=|\?=|\|\|=|=)|=>|:-?)\s*`
	// wrap is a bracket, a backslash or YAML's sign for a block, after which the value may be on the next line.
	wrap = `(?:(?:\(|\\|[>|]-?|\[\]byte\(|SecretStr\()\s*)?`
	// valueField is how XML, property lists and lists of variables pair a name with a value.
	valueField = `(?:,?\s*["']?[Vv]alue["']?\s*[:=]\s*|</key>\s*<string>|>)`
	fallback   = `\)?\s*(?:\|\||\?\?|\?:|or )\s*`
	quoted     = `(?:[bruL@]?(?:"""|''')|[bruL@]?\\?["'\x60])([^"'\x60\s]{6,}?)\\?["'\x60]`
	bare       = `([^"'\x60\s(){}\[\]<>,;&\\=:][^"'\x60\s(){}\[\]<>,;&\\]{7,})(?:$|[\s"'\x60,;&<)}\\])`
)

var (
	// assigned reads what follows a name that is given a value. Its groups are a quoted value and a bare one.
	assigned = lazily(`^` + closeName + `(?:` + assign + wrap + `|` + valueField + `|` + fallback + `)(?:` + quoted + `|` + bare + `)`)
	// beside reads what follows a name that only stands before a value: an argument, an option, or a word of a Dockerfile.
	beside = lazily(`^(?:(?:["'],\s*(?:default\s*[=:]\s*)?|\(\s*|\s+)` + quoted + `|[ \t]+` + bare + `)`)
)

// appendAssignments finds the values that are given to a credential's name.
func appendAssignments(found []candidate, line string) []candidate {
	const longestValue, longestNested, reach = 4096, 200, 100
	readTo, searchedTo := 0, 0
	for at := range stems.in(line) {
		if at < readTo {
			continue
		}
		start, end := inName.startOfRun(line, at), inName.endOfRun(line, at)
		readTo = end
		// One long word may hold many names, as a URL does, and is not read whole for each.
		longest := longestValue
		if end+longestNested < searchedTo {
			longest = longestNested
		}
		// A short text keeps the search quick, so it ends with the word that the reach ends in.
		rest := line[end:min(len(line), end+longest)]
		rest = rest[:min(len(rest), inValue.endOfRun(rest, min(len(rest), reach))+1)]
		searchedTo = max(searchedTo, end+len(rest))
		c, isAssigned := valueOf(line[start:end], rest)
		if isAssigned {
			// The value may go on past what was read.
			c.Start, c.End = end+c.Start, inBase64URL.endOfRun(line, end+c.End)
			found = append(found, c)
		}
	}
	return found
}

// valueOf reads the value that follows a name, if it is one to mask.
func valueOf(name, rest string) (candidate, bool) {
	const longestName = 100
	isPlain := endsInCredential(name)
	if len(name) > longestName || !isPlain && !mayBeRandom(rest) {
		return candidate{}, false
	}
	c := candidate{Match: Match{Kind: "a password or token", Name: name}, credential: credentialNamed(name)}
	if c.credential == none {
		return candidate{}, false
	}
	at := assigned().FindStringSubmatchIndex(rest)
	if at == nil {
		at, c.indirect = beside().FindStringSubmatchIndex(rest), true
	}
	if at == nil {
		return candidate{}, false
	}
	c.Start, c.End = firstGroup(at)
	value, isQuoted := rest[c.Start:c.End], at[2] >= 0
	if c.indirect {
		return c, c.credential > related && !readsCredential(name) && isScrambled(value) && c.credential.masks(value)
	}
	return c, isPlain && isQuoted || c.credential.masks(value)
}

var inValue = newByteSet(alphanumerics + "_-+/=.~:@|%!#$^*?&")

// masks reports whether a value is worth hiding under a name of this kind.
func (c credential) masks(value string) bool {
	const shortestUnderAnyName = 16
	switch {
	case c == none || c < token && isReference(value):
		return false
	case c == related:
		return len(value) >= shortestUnderAnyName && isScrambled(value) && !uuid.MatchString(value)
	case c == anyKey:
		return len(value) >= shortestUnderAnyName && isScrambled(value)
	}
	return isScrambled(value) || mixesLettersAndDigits(value)
}

// readsCredential is true for a function such as getSecret, whose argument is the name of a secret.
func readsCredential(name string) bool {
	for word := range pieces(name[strings.LastIndexByte(name, '.')+1:]) {
		if slices.Contains([]string{"get", "read", "load", "fetch", "find", "lookup", "delete", "has"}, strings.ToLower(word)) {
			return true
		}
	}
	return false
}

// withOpening puts before a line the previous one, if that may end in the name of this line's value. It returns where the line starts.
func withOpening(previous, line string) (text string, offset int) {
	const longestOpening = 200
	if len(previous) > longestOpening || !startsWithValue(line) {
		return line, 0
	}
	for _, comment := range []string{" #", " //"} {
		previous, _, _ = strings.Cut(previous, comment)
	}
	opening := strings.TrimRight(previous, " \t\r")
	// A name that ends its line is given no value by the next, unless that says so.
	endsInName := opening != "" && isLetter(opening[len(opening)-1])
	if endsInName && !isValueField(line) && !strings.Contains(line, "= ") || !stems.anyIn(opening) {
		return line, 0
	}
	return opening + " " + line, len(opening) + 1
}

// startsWithValue is true for a line that starts with a string or a field for a value, or is one word.
func startsWithValue(line string) bool {
	line = strings.TrimSpace(line)
	if len(line) < shortestRandom {
		return false
	}
	isString := strings.ContainsAny(line[:2], "\"'`")
	isKeyOfJSON := strings.Contains(line, `":`) || strings.Contains(line, `':`)
	isOneWord := inValue.endOfRun(line, 0) == len(line) && !strings.Contains(strings.TrimRight(line, "="), "=")
	return isString && !isKeyOfJSON || isOneWord || isValueField(line) || strings.HasPrefix(line, "= ")
}

func isValueField(line string) bool {
	line = strings.TrimLeft(line, " \t\"")
	return hasPrefixFold(line, "value") || strings.HasPrefix(line, "<string>")
}
