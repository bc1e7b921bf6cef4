package files

import (
	"os"

	"quorum/backend/base/fault"
)

// Read takes the whole of a document, a pattern or a file of records.
func Read(path string) ([]byte, error) { return ReadUpTo(path, 32<<20) }

// ReadUpTo refuses a larger file, and a pipe, which might never end.
func ReadUpTo(path string, limit int64) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case os.IsNotExist(err):
		return nil, fault.New(fault.NotFound, "there is no file %s", path)
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fault.New(fault.Invalid, "%s is not an ordinary file", path)
	case info.Size() > limit:
		return nil, fault.New(fault.Invalid, "%s is over %d MB", path, limit>>20)
	}
	return os.ReadFile(path)
}
