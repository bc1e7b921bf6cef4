package store

import (
	_ "embed"
	"encoding/json"
	"sync"
	"time"

	"github.com/klauspost/compress/zstd"

	"quorum/backend/base/jobs"
)

// dictionary has the keys and stock sentences that the cards of any repository share, which halves each card.
// Stored rows cannot be read without it, so it never changes: a better one takes a new ID, and is read beside it.
//
//go:embed dictionary.txt
var dictionary []byte

const dictionaryID = 1

// All are safe for concurrent use, and fail only on a bad option.
var (
	fastest, window = zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithWindowSize(1 << 20)

	compressor, _   = zstd.NewWriter(nil, fastest, window)
	packer, _       = zstd.NewWriter(nil, fastest, window, zstd.WithEncoderDictRaw(dictionaryID, dictionary))
	decompressor, _ = zstd.NewReader(nil, zstd.WithDecoderDictRaw(dictionaryID, dictionary))
)

// Pack encodes a value as compressed JSON.
func Pack(value any) ([]byte, error) {
	data, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	return packer.EncodeAll(data, make([]byte, 0, len(data)/4)), nil
}

// Unpack undoes Pack.
func Unpack(packed []byte, into any) error {
	data, err := decompressor.DecodeAll(packed, nil)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, into)
}

// UnpackAll is Unpack on every core. What cannot be read is nil.
func UnpackAll[T any](packed [][]byte) []*T {
	values := make([]*T, len(packed))
	var workers sync.WaitGroup
	share := 1 + len(packed)/jobs.UsualWorkers()
	for first := 0; first < len(packed); first += share {
		workers.Go(func() {
			for i := first; i < min(first+share, len(packed)); i++ {
				if value := new(T); Unpack(packed[i], value) == nil {
					values[i] = value
				}
			}
		})
	}
	workers.Wait()
	return values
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
