// Package evidence reads what other tools measured, coverage and static analysis, and ties it to the lines of a change.
package evidence

import (
	"path/filepath"
	"strings"

	"quorum/backend/base/fault"
	"quorum/backend/base/text"
)

// Report is one file from another tool.
type Report struct {
	// Path is where it was read from, and Digest identifies its content.
	Path, Digest string
	IsCoverage   bool
	files        []*reportedFile
}

// reportedFile is what a report says of one file. Lines count from 1.
type reportedFile struct {
	// paths are the ways in which the report lets it be named, with forward slashes.
	paths []string
	// spans are for coverage, and results for analysis.
	spans   []span
	results []result
}

// span is some lines that can run. isBlock says that it takes in the blank lines and braces between its statements.
type span struct {
	first, last  int
	ran, isBlock bool
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Parse tells the format by the content.
func Parse(path string, data []byte) (*Report, error) {
	report := &Report{Path: path, IsCoverage: true}
	content := strings.TrimSpace(lineEnds.Replace(text.Decode(data)))
	report.Digest = text.Sum(content)
	var err error
	switch {
	case content == "":
		return nil, fault.New(fault.Invalid, "%s is empty; the run that should have written it may have failed", path)
	case strings.HasPrefix(content, "{"):
		report.IsCoverage = false
		report.files, err = parseSARIF(content)
	case strings.HasPrefix(content, "<"):
		report.files, err = parseXML(content)
	case strings.HasPrefix(content, "mode:"):
		report.files, err = parseGoProfile(content)
	case strings.Contains("\n"+content, "\nSF:"):
		report.files, err = parseLCOV(content)
	default:
		return nil, fault.New(fault.Invalid, "%s is not LCOV, Cobertura, JaCoCo, a Go coverage profile or SARIF", path)
	}
	if err != nil {
		return nil, fault.New(fault.Invalid, "%s cannot be read: %w", path, err)
	}
	return report, nil
}

func (r *Report) name() string { return text.Code(filepath.Base(r.Path)) }
