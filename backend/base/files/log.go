package files

import (
	"io"

	"gopkg.in/natefinch/lumberjack.v2"
)

// NewLog appends to a file, which is set aside at 5 MB. Two such are kept, for 30 days.
func NewLog(path string) io.WriteCloser {
	return &lumberjack.Logger{Filename: path, MaxSize: 5, MaxBackups: 2, MaxAge: 30}
}
