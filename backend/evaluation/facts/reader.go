package facts

import (
	"time"

	"quorum/backend/base/cache"
	"quorum/backend/base/linediff"
	"quorum/backend/change"
	"quorum/backend/evaluation/syntax"
)

// Reader measures changes. It remembers the files that it has read, since one commit's new version is
// the next one's old version. It is safe for concurrent use.
type Reader struct {
	// TimeLimit is how long the analysis of one file may take.
	TimeLimit time.Duration
	analyses  *cache.Cache[*syntax.File]
}

// NewReader makes a Reader with a bounded memory.
func NewReader() *Reader {
	const budget = 16 << 20
	return &Reader{TimeLimit: 10 * time.Second, analyses: cache.New[*syntax.File](budget)}
}

// Forget frees the files that it has read.
func (r *Reader) Forget() { r.analyses.Clear() }

func (r *Reader) analyze(content *change.Content, language *syntax.Language) *syntax.File {
	return r.remember(content, language, func() *syntax.File { return syntax.Analyze(content, language) })
}

// analyzeBoth reads at most one version of a file whole, and of the other only what the edits touch.
func (r *Reader) analyzeBoth(file *change.File, language *syntax.Language) (before, after *syntax.File) {
	if before, known := r.analyses.Get(analysisKey(file.Old, language)); known {
		return before, r.remember(file.New, language, func() *syntax.File { return syntax.Revise(before, file.Edits, file.New, language) })
	}
	after = r.analyze(file.New, language)
	before = r.remember(file.Old, language, func() *syntax.File {
		return syntax.Revise(after, linediff.Reverse(file.Edits), file.Old, language)
	})
	return before, after
}

func (r *Reader) remember(content *change.Content, language *syntax.Language, analyze func() *syntax.File) *syntax.File {
	if content.ID == "" {
		return analyze()
	}
	key := analysisKey(content, language)
	analysis, known := r.analyses.Get(key)
	if !known {
		analysis = analyze()
		r.analyses.Put(key, analysis, analysis.Size())
	}
	return analysis
}

func analysisKey(content *change.Content, language *syntax.Language) string {
	return content.ID + language.Name
}
