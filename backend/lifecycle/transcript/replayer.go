package transcript

import (
	"errors"
	"io"
)

// Replayer makes a stream seekable by starting it again, so that a compressed transcript is never held whole.
type Replayer struct {
	Restart func() (io.Reader, error)

	stream io.Reader
}

// Read must follow a Seek.
func (r *Replayer) Read(into []byte) (int, error) { return r.stream.Read(into) }

// Seek goes only by an offset from the start.
func (r *Replayer) Seek(offset int64, whence int) (_ int64, err error) {
	if whence != io.SeekStart {
		return 0, errors.ErrUnsupported
	}
	r.stream, err = r.Restart()
	if err != nil {
		return 0, err
	}
	_, err = io.CopyN(io.Discard, r.stream, offset)
	if errors.Is(err, io.EOF) {
		return offset, nil // as with a file, the next read says that it has ended
	}
	return offset, err
}
