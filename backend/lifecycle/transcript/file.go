package transcript

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"

	"quorum/backend/base/text"
)

// MaxLineBytes is several times the longest line seen in real transcripts. A longer one is skipped.
const MaxLineBytes = 64 << 20

// Position is how far a transcript has been read. Offsets count bytes of UTF-8.
type Position struct {
	Offset int64 `json:"offset"`
	Lines  int   `json:"lines"`
	// LastStart and LastSum are of that line, and show whether a file is still the one that was read.
	LastStart int64  `json:"lastStart"`
	LastSum   string `json:"lastSum"`
}

// Reader gives a transcript's lines one at a time, in memory bounded by the longest.
type Reader struct {
	in      *bufio.Reader
	at      Position
	newline byte
	buffer  []byte
	last    string
}

// NewReader starts at the beginning.
func NewReader(file io.ReadSeeker) (*Reader, error) { return open(file, 0) }

// Resume goes on from a position, or returns nil if the file no longer has there what was read.
func Resume(file io.ReadSeeker, at Position) (*Reader, error) {
	if at.Offset == 0 {
		return NewReader(file)
	}
	// A position counts decoded text. Where that is as long as the file's bytes, a seek saves reading all before it.
	r, err := resumeFrom(file, at.LastStart, at)
	if r != nil || err != nil {
		return r, err
	}
	return resumeFrom(file, 0, at)
}

// resumeFrom reads from an offset up to a position, and checks that the last line is the one that was read.
func resumeFrom(file io.ReadSeeker, offset int64, at Position) (*Reader, error) {
	r, err := open(file, offset)
	if err != nil {
		return nil, err
	}
	_, _ = r.in.Discard(int(at.LastStart - offset)) // a file that ends early fails the check below
	r.at.Offset = at.LastStart
	_, _, err = r.Next()
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if r.Position().LastSum != at.LastSum {
		return nil, nil
	}
	r.at.Lines = at.Lines
	return r, nil
}

func open(file io.ReadSeeker, offset int64) (*Reader, error) {
	const bufferBytes = 256 << 10
	_, err := file.Seek(offset, io.SeekStart)
	if err != nil {
		return nil, err
	}
	r := &Reader{in: bufio.NewReaderSize(text.NewReader(file), bufferBytes), newline: '\n'}
	head, _ := r.in.Peek(bufferBytes)
	if !bytes.Contains(head, []byte("\n")) && bytes.Contains(head, []byte("}\r")) {
		r.newline = '\r'
	}
	return r, nil
}

// Position is after the last line that Next gave.
func (r *Reader) Position() Position {
	at := r.at
	at.LastSum = text.Sum(r.last)
	return at
}

// Next gives the next line that is not blank, and whether it is JSON. It ends with io.EOF,
// leaving a last line that is cut off for a later read.
func (r *Reader) Next() (line string, valid bool, err error) {
	for offset, lines := r.at.Offset, r.at.Lines; ; {
		length, ended, err := r.fill()
		if err != nil {
			return "", false, err
		}
		// Files that were joined end to end have a byte order mark at each seam.
		line = strings.TrimSpace(strings.TrimPrefix(string(r.buffer), "\ufeff"))
		valid = length <= MaxLineBytes && validJSON(line)
		if !ended && (!valid || line[0] != '{') {
			return "", false, io.EOF
		}
		lines++
		if line != "" {
			r.at, r.last = Position{Offset: offset + length, Lines: lines, LastStart: offset}, line
			return line, valid, nil
		}
		offset += length
	}
}

// NextJSON passes over the lines that are not JSON, as the archive does.
func (r *Reader) NextJSON() (string, error) {
	for {
		line, valid, err := r.Next()
		if valid || err != nil {
			return line, err
		}
	}
}

func (r *Reader) fill() (length int64, ended bool, err error) {
	for r.buffer = r.buffer[:0]; ; {
		piece, err := r.in.ReadSlice(r.newline)
		length += int64(len(piece))
		if length <= MaxLineBytes {
			r.buffer = append(r.buffer, piece...)
		} else {
			r.buffer = r.buffer[:min(len(r.buffer), 1024)] // enough to know the line again
		}
		switch {
		case err == nil:
			return length, true, nil
		case errors.Is(err, io.EOF):
			return length, false, nil
		case !errors.Is(err, bufio.ErrBufferFull):
			return length, false, err
		}
	}
}

// Line is the number of the last line that Next gave.
func (r *Reader) Line() int { return r.at.Lines }
