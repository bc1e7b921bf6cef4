package ingest

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"quorum/backend/base/fault"
	"quorum/backend/base/files"
	"quorum/backend/base/text"
	"quorum/backend/lifecycle"
	"quorum/backend/lifecycle/transcript"
	"slices"
	"strings"
	"time"

	"github.com/klauspost/compress/zstd"
	"github.com/samber/lo"
)

// input is a transcript ready to be read.
type input struct {
	io.ReadSeeker
	path     string
	size     int64
	modified time.Time
	request
	head transcript.Head
	// firstSession differs from the head's where a session opens with its parent's lines.
	firstSession string
}

// request is what a caller knows of a file, and wants of it.
type request struct {
	labels lifecycle.Labels
	// folder is where the agent worked, for a format that does not say.
	folder   string
	sessions transcript.OpenCodeSessions
	// trouble is an error that the run ended on, which its transcript may not show.
	trouble string
}

// transcriptsAt lists the oldest first, so that a session comes before its forks.
// It follows no link inside a folder, so that nothing outside what the user named is read.
func transcriptsAt(path string) (paths []string, isFolder bool, err error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, false, fault.New(fault.NotFound, "there is no file or folder %s", path)
	}
	if err != nil || !info.IsDir() {
		return []string{path}, false, err
	}
	modified := map[string]time.Time{}
	err = filepath.WalkDir(path+string(filepath.Separator), func(file string, entry fs.DirEntry, err error) error {
		if err != nil && entry != nil && entry.IsDir() {
			paths = append(paths, file) // opening it gives the same error, which is then one problem among results
		} else if err == nil && entry.Type().IsRegular() && mayBeTranscript(file) {
			paths = append(paths, file)
			modified[file] = stampOf(file).modified
		}
		return nil
	})
	slices.SortStableFunc(paths, func(a, b string) int { return modified[a].Compare(modified[b]) })
	return paths, true, err
}

// mayBeTranscript looks into a .json file, since agents keep many of other kinds beside their sessions.
func mayBeTranscript(path string) bool {
	name := strings.ToLower(filepath.Base(path))
	switch filepath.Ext(strings.TrimSuffix(name, ".zst")) {
	case ".jsonl", ".ndjson":
		return true
	case ".db":
		return strings.HasPrefix(name, "opencode")
	case ".json":
		file, err := os.Open(path)
		if err != nil {
			return false
		}
		defer file.Close()
		return transcript.IsDocument(file)
	}
	return false
}

var (
	sqliteMagic = []byte("SQLite format 3\x00")
	zstdMagic   = []byte{0x28, 0xb5, 0x2f, 0xfd}
)

// ingestFile reads lines, compressed lines, one JSON value or a database, whichever a file holds.
func (r Ingester) ingestFile(ctx context.Context, path string, asked request, result *Result) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		return fault.New(fault.Invalid, "%s is a pipe or a device; save the transcript as a file first", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	in := input{ReadSeeker: file, size: info.Size(), modified: info.ModTime(), request: asked}
	in.labels.AgentType = cmp.Or(in.labels.AgentType, subagentType(path))
	in.path, err = filepath.Abs(path)
	if err != nil {
		return err
	}
	start, err := io.ReadAll(io.LimitReader(file, int64(len(sqliteMagic))))
	if err != nil {
		return err
	}
	fromStart := func() io.Reader { return io.NewSectionReader(file, 0, in.size) }
	switch {
	case bytes.Equal(start, sqliteMagic):
		return r.ingestDatabase(ctx, in, result)
	case bytes.HasPrefix(start, zstdMagic):
		decoder, err := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1))
		if err != nil {
			return err
		}
		defer decoder.Close()
		in.ReadSeeker = &transcript.Replayer{Restart: func() (io.Reader, error) { return decoder, decoder.Reset(fromStart()) }}
		if err := r.ingest(ctx, in, result); err != nil {
			return fmt.Errorf("read the compressed %s: %w", path, err)
		}
		return nil
	case transcript.IsDocument(fromStart()):
		lines, err := transcript.DocumentLines(fromStart())
		if err != nil {
			return fmt.Errorf("%s cannot be read: %w", path, err)
		}
		if lines != nil {
			in = in.holding(lines)
		}
	}
	return r.ingest(ctx, in, result)
}

func (in input) holding(lines []byte) input {
	in.ReadSeeker, in.size = bytes.NewReader(lines), int64(len(lines))
	return in
}

func (r Ingester) ingestDatabase(ctx context.Context, database input, result *Result) error {
	if database.labels.AgentID != "" {
		return fault.New(fault.Usage, "an agent's id names one run, but %s is a database of them", database.path)
	}
	return database.sessions.Each(ctx, database.path, func(id string, lines []byte) error {
		in := database.holding(lines)
		in.path += "#" + id
		return r.ingest(ctx, in, result)
	})
}

// subagentType is what Claude Code writes in a file beside a subagent's transcript.
func subagentType(path string) string {
	var meta struct{ AgentType string }
	data, err := files.Read(strings.TrimSuffix(path, filepath.Ext(path)) + ".meta.json")
	if err != nil || text.UnmarshalJSON(data, &meta) != nil {
		return ""
	}
	return meta.AgentType
}

func notATranscript(in input) error {
	reason := "its lines are not those of " + transcript.Names
	if in.size == 0 {
		reason = "it is empty"
	} else if in.head.Objects == 0 {
		reason = "it does not have one JSON object on each line, and is no session of Gemini CLI or OpenCode"
	}
	return fault.New(fault.Invalid, "%s is not a transcript: %s", in.path, reason)
}

// fileStamp changes when a file does.
type fileStamp struct {
	size     int64
	modified time.Time
}

// stampOf takes in a database's journal, where its latest writes are. It is zero for a file that is gone.
func stampOf(path string) (stamp fileStamp) {
	for _, part := range []string{path, path + "-wal"} {
		if info, err := os.Stat(part); err == nil {
			stamp.size += info.Size()
			stamp.modified = lo.Latest(stamp.modified, info.ModTime())
		}
	}
	return stamp
}
