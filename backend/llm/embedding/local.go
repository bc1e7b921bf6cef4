package embedding

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"sync"

	"github.com/knights-analytics/hugot"
	"github.com/knights-analytics/hugot/options"
	"github.com/knights-analytics/hugot/pipelines"

	"quorum/backend/base/fault"
	"quorum/backend/base/text"
)

// Local runs all-MiniLM-L6-v2 in this process, in pure Go.
type Local struct {
	mu       sync.Mutex
	pipeline *pipelines.FeatureExtractionPipeline
}

// OpenLocal loads the model from a folder that has its model.onnx, tokenizer.json and config.json.
func OpenLocal(folder string) (l *Local, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
		if err != nil {
			err = fault.New(fault.Invalid, "cannot load the embedding model in %s: %w", folder, err)
		}
	}()
	// Each text is padded to the next of these lengths, and the time taken goes with the length.
	session, err := hugot.NewGoSession(
		options.WithGoMLXBatchBuckets([]int{1}),
		options.WithGoMLXSequenceBuckets([]int{16, 24, 32, 48, 64, 96, 128, 192, 320}),
	)
	if err != nil {
		return nil, err
	}
	pipeline, err := hugot.NewPipeline(session, hugot.FeatureExtractionConfig{ModelPath: folder, Name: "embeddings"})
	return &Local{pipeline: pipeline}, err
}

// Embed takes one text at a time, so that a search need not wait for a whole batch.
func (l *Local) Embed(ctx context.Context, texts []string) (vectors [][]float32, err error) {
	vectors = make([][]float32, len(texts))
	for i := 0; i < len(texts) && err == nil; i++ {
		err = ctx.Err()
		if err == nil {
			vectors[i], err = l.embed(texts[i])
		}
	}
	return vectors, err
}

// embed reads only the start of a text, since this way of running the model takes some milliseconds a word.
func (l *Local) embed(content string) (vector []float32, err error) {
	const longest = 240
	l.mu.Lock()
	defer l.mu.Unlock()
	defer func() {
		if cause := recover(); cause != nil {
			err = fault.New(fault.Internal, "the embedding model failed: %v", cause)
		}
	}()
	output, err := l.pipeline.RunPipeline([]string{plain(text.Clip(content, longest))})
	if err != nil {
		return nil, fmt.Errorf("the embedding model failed: %w", err)
	}
	return output.Embeddings[0], nil
}

// plain keeps to ASCII: the model knows little else, and its tokenizer loses its place in some other characters.
func plain(content string) string {
	return cmp.Or(strings.Join(strings.FieldsFunc(text.Fold(content), func(r rune) bool { return r <= ' ' || r > '~' }), " "), ".")
}
