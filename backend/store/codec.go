package store

import (
	"encoding/json"

	"github.com/klauspost/compress/zstd"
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
