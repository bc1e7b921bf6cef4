package store

import (
	"encoding/json"
	"strings"
	"time"

	"github.com/klauspost/compress/zstd"
	"github.com/samber/lo"

	"quorum/backend/evaluation/panel"
)

// Both are safe for concurrent use, and fail only on a bad option.
var (
	compressor, _   = zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithWindowSize(1<<20))
	decompressor, _ = zstd.NewReader(nil)
)

func pack(value any) ([]byte, error) {
	data, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	return compressor.EncodeAll(data, make([]byte, 0, len(data)/3)), nil
}

func unpack(packed []byte, into any) error {
	data, err := decompressor.DecodeAll(packed, nil)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, into)
}

// asJSON is for values of strings, whole numbers and checked floats, which always encode.
func asJSON(value any) string {
	encoded, _ := json.Marshal(value)
	return string(encoded)
}

func scanJSON[T any](row scanner) (value T, err error) {
	var encoded []byte
	if err = row.Scan(&encoded); err == nil {
		err = json.Unmarshal(encoded, &value)
	}
	return value, err
}

func sqlTime(moment time.Time) string { return moment.UTC().Format(time.DateTime) }

func jsonList(items []string) string {
	encoded, _ := json.Marshal(append([]string{}, items...)) // strings always encode
	return string(encoded)
}

func joinReasons(reasons []panel.CloseReadReason) string {
	return strings.Join(lo.Map(reasons, func(reason panel.CloseReadReason, _ int) string { return string(reason) }), ",")
}

func splitReasons(joined string) []panel.CloseReadReason {
	if joined == "" {
		return nil
	}
	return lo.Map(strings.Split(joined, ","), func(reason string, _ int) panel.CloseReadReason { return panel.CloseReadReason(reason) })
}
