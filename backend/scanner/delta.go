package scanner

import (
	"cmp"
	"encoding/binary"
	"math"
)

// applyDelta builds an object from its base and one of git's deltas. The caller has checked the size that the delta states.
// go-git's own grows a buffer step by step, which adds an eighth to all that a batch allocates.
func applyDelta(base, delta []byte) ([]byte, error) {
	const isCopy, longestCopy = 0x80, 1 << 16
	baseSize, first := binary.Uvarint(delta)
	size, second := binary.Uvarint(delta[max(0, first):])
	if first <= 0 || second <= 0 || baseSize != uint64(len(base)) {
		return nil, errUnusual
	}
	result := make([]byte, 0, size)
	for rest := delta[first+second:]; len(rest) > 0; {
		var piece []byte
		command := rest[0]
		rest = rest[1:]
		if command&isCopy != 0 {
			// Each of the other seven bits says that one more byte follows: four of an offset, and then three of a length.
			var fields uint64
			for bit := range 7 {
				if command&(1<<bit) == 0 {
					continue
				}
				if len(rest) == 0 {
					return nil, errUnusual
				}
				fields, rest = fields|uint64(rest[0])<<(8*bit), rest[1:]
			}
			offset, length := fields&math.MaxUint32, cmp.Or(fields>>32, longestCopy)
			if offset+length <= baseSize {
				piece = base[offset : offset+length]
			}
		} else if int(command) <= len(rest) {
			piece, rest = rest[:command], rest[command:]
		}
		if len(piece) == 0 || len(result)+len(piece) > cap(result) {
			return nil, errUnusual
		}
		result = append(result, piece...)
	}
	if len(result) < cap(result) {
		return nil, errUnusual
	}
	return result, nil
}
