package store

import (
	"encoding/json"
	"time"

	"github.com/klauspost/compress/zstd"
)

// Both are safe for concurrent use, and fail only on a bad option.
var (
	compressor, _   = zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithWindowSize(1<<20))
	decompressor, _ = zstd.NewReader(nil)
)

// Pack encodes a value as compressed JSON.
func Pack(value any) ([]byte, error) {
	data, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	return compressor.EncodeAll(data, make([]byte, 0, len(data)/3)), nil
}

// Unpack undoes Pack.
func Unpack(packed []byte, into any) error {
	data, err := decompressor.DecodeAll(packed, nil)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, into)
}

// JSON is for values of strings, whole numbers and checked floats, which always encode.
func JSON(value any) string {
	encoded, _ := json.Marshal(value)
	return string(encoded)
}

// ScanJSON reads a row of one column of JSON.
func ScanJSON[T any](row Row) (value T, err error) {
	var encoded []byte
	err = row.Scan(&encoded)
	if err == nil {
		err = json.Unmarshal(encoded, &value)
	}
	return value, err
}

// Time writes a moment as SQLite does.
func Time(moment time.Time) string { return moment.UTC().Format(time.DateTime) }

// JSONList is a list for json_each.
func JSONList(items []string) string {
	encoded, _ := json.Marshal(append([]string{}, items...)) // strings always encode
	return string(encoded)
}

// Compress is for bytes that are stored as they are.
func Compress(data []byte) []byte { return compressor.EncodeAll(data, nil) }

// Decompress undoes Compress.
func Decompress(packed []byte) ([]byte, error) { return decompressor.DecodeAll(packed, nil) }
