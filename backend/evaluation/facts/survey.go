package facts

import (
	"quorum/backend/change"
	"quorum/backend/evaluation/syntax"
)

// Survey tells the product's source from the rest of a whole tree, as a change's files are told apart.
type Survey struct{ classifier classifier }

// NewSurvey takes each folder's .gitattributes, the user's globs, and a test for the tree's paths.
func NewSurvey(attributes map[string]string, globs Globs, exists func(path string) bool) Survey {
	s := Survey{newClassifier(attributes, globs)}
	s.classifier.exists = exists
	return s
}

// MayBeSource goes by the path alone, so that most other files need not be read.
func (s Survey) MayBeSource(path string) bool { return s.isSource(path, &change.Content{}) }

// Source reads a file's structure, or is nil if it is not the product's source.
func (s Survey) Source(path string, content *change.Content) *syntax.File {
	language := syntax.ForFile(path, content)
	if language == syntax.Plain || !s.isSource(path, content) {
		return nil
	}
	return syntax.Analyze(content, language)
}

func (s Survey) isSource(path string, content *change.Content) bool {
	kind, role := s.classifier.classify(
		&change.File{Path: path, Status: change.Added, Form: change.Text, Old: &change.Content{}, New: content},
	)
	return kind == Source && role != Migration
}
