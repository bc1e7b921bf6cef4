package scanner

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"io"
	"math"
	"os"
	"sort"
	"strconv"
	"strings"
	"sync"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/klauspost/compress/zlib"

	"quorum/backend/base/cache"
)

// errUnusual leaves an object to go-git and git, which can also say what is wrong with it.
var errUnusual = errors.New("not an ordinary packed object")

// packCache holds what a repository's readers share: the packs' indexes, and the objects that deltas build on.
type packCache struct {
	objects *cache.Cache[object]
	mu      sync.Mutex
	indexes map[string]packIndex
}

// packIndex is an .idx file of version 2, or nil for any other.
type packIndex []byte

const (
	nameBytes   = 20
	fanoutStart = 8
	namesStart  = fanoutStart + 256*4
)

// indexesOf also lets go of those that a gc has removed.
func (s *packCache) indexesOf(paths []string) map[string]packIndex {
	s.mu.Lock()
	defer s.mu.Unlock()
	indexes := make(map[string]packIndex, len(paths))
	for _, path := range paths {
		indexes[path] = s.indexes[path]
		if indexes[path] != nil {
			continue
		}
		data, _ := os.ReadFile(path) // one that cannot be read finds nothing
		if len(data) >= namesStart && string(data[:fanoutStart]) == "\xfftOc\x00\x00\x00\x02" &&
			len(data) >= namesStart+(nameBytes+8)*packIndex(data).upTo(255) {
			indexes[path] = data
		}
	}
	s.indexes = indexes
	return indexes
}

// upTo counts the names whose first byte is at most first.
func (x packIndex) upTo(first int) int { return int(binary.BigEndian.Uint32(x[fanoutStart+4*first:])) }

func (x packIndex) find(name []byte) (offset int64, found bool) {
	const largeOffset = 1 << 31
	count := x.upTo(255)
	first, end := 0, min(count, x.upTo(int(name[0])))
	if name[0] > 0 {
		first = min(end, x.upTo(int(name[0])-1))
	}
	at, found := sort.Find(end-first, func(i int) int { return bytes.Compare(name, x[namesStart+nameBytes*(first+i):][:nameBytes]) })
	if !found {
		return 0, false
	}
	at += first
	offset = int64(binary.BigEndian.Uint32(x[namesStart+(nameBytes+4)*count+4*at:]))
	if offset < largeOffset {
		return offset, true
	}
	if large := int64(namesStart+(nameBytes+8)*count) + 8*(offset-largeOffset); large+8 <= int64(len(x)) {
		return int64(binary.BigEndian.Uint64(x[large:]) & math.MaxInt64), true
	}
	return 0, false
}

// withPrefix lists the names that start with the hex digits given.
func (x packIndex) withPrefix(prefix string) (ids []string) {
	count := x.upTo(255)
	id := func(i int) string { return hex.EncodeToString(x[namesStart+nameBytes*i:][:nameBytes]) }
	for i := sort.Search(count, func(i int) bool { return id(i) >= prefix }); i < count && strings.HasPrefix(id(i), prefix); i++ {
		ids = append(ids, id(i))
	}
	return ids
}

// packSource reads ordinary packed objects, which is nearly all that a history needs. go-git
// hashes and copies each one that it meets in a chain of deltas, and cannot share them between workers.
type packSource struct {
	shelf    *packCache
	packs    []*pack
	buffered *bufio.Reader
	inflater io.ReadCloser
	// absent is the error for an object that is in none of the packs, which says less if some could not be read.
	absent error
}

type pack struct {
	path  string
	index packIndex
	file  *os.File
}

// readAhead is enough for most deltas, which are a few hundred bytes.
const readAhead = 2048

func newPackSource(shelf *packCache, indexPaths []string) *packSource {
	source := &packSource{shelf: shelf, buffered: bufio.NewReaderSize(nil, readAhead), absent: errMissing}
	indexes := shelf.indexesOf(indexPaths)
	for _, path := range indexPaths {
		if indexes[path] == nil {
			source.absent = errUnusual
		} else {
			source.packs = append(source.packs, &pack{path: strings.TrimSuffix(path, ".idx") + ".pack", index: indexes[path]})
		}
	}
	return source
}

func (s *packSource) read(id string, limit int) (found object, err error) {
	name, err := hex.DecodeString(id)
	if err != nil || len(name) != nameBytes {
		return object{}, errUnusual
	}
	for _, p := range s.packs {
		offset, held := p.index.find(name)
		if held && p.file == nil {
			p.file, err = os.Open(p.path)
		}
		if held && err == nil {
			return s.readAt(p, offset, limit, 0)
		}
	}
	return object{}, cmp.Or(err, s.absent)
}

// readAt returns data that is shared, and must not be changed.
func (s *packSource) readAt(p *pack, offset int64, limit, depth int) (found object, err error) {
	const deepest, overhead = 10_000, 200
	key := strconv.FormatInt(offset, 36) + p.path
	if found, cached := s.shelf.objects.Get(key); cached && len(found.data) <= limit {
		return found, nil
	}
	kind, size, base, err := s.readHeader(p, offset)
	switch {
	case err != nil || depth > deepest:
		return object{}, errUnusual
	case size > int64(limit): // a delta is stored only where it is smaller than its object
		return object{}, errOversize
	}
	found.data, err = s.inflate(size)
	if err != nil {
		return object{}, err
	}
	found.kind = kind.String()
	if kind.IsDelta() {
		_, skipped := binary.Uvarint(found.data)
		if result, _ := binary.Uvarint(found.data[max(0, skipped):]); result > uint64(max(0, limit)) {
			return object{}, errOversize
		}
		source, err := s.readAt(p, base, maxMetadataBytes, depth+1)
		if err != nil {
			return object{}, errUnusual
		}
		found.data, err = applyDelta(source.data, found.data)
		if err != nil {
			return object{}, err
		}
		found.kind = source.kind
	}
	// A commit is parsed once, and kept in that form.
	if found.kind != "commit" {
		s.shelf.objects.Put(key, found, cap(found.data)+len(key)+overhead)
	}
	return found, nil
}

// readHeader leaves the reader at the compressed data. base is where a delta's source is.
func (s *packSource) readHeader(p *pack, offset int64) (kind plumbing.ObjectType, size, base int64, err error) {
	const more, sevenBits, longest = 0x80, 0x7f, 56
	s.buffered.Reset(io.NewSectionReader(p.file, offset, math.MaxInt64-offset))
	c, err := s.buffered.ReadByte()
	kind, size = plumbing.ObjectType(c>>4&7), int64(c&15)
	for shift := 4; err == nil && c&more != 0 && shift < longest; shift += 7 {
		c, err = s.buffered.ReadByte()
		size |= int64(c&sevenBits) << shift
	}
	switch {
	case err != nil:
	case kind == plumbing.OFSDeltaObject:
		distance := int64(-1)
		for c = more; err == nil && c&more != 0 && distance < offset; {
			c, err = s.buffered.ReadByte()
			distance = (distance+1)<<7 | int64(c&sevenBits)
		}
		base = offset - distance
	case kind == plumbing.REFDeltaObject:
		name := make([]byte, nameBytes)
		_, err = io.ReadFull(s.buffered, name)
		base, _ = p.index.find(name)
	}
	if !kind.Valid() || kind.IsDelta() && base <= 0 {
		err = errUnusual
	}
	return kind, size, base, err
}

// inflate reads to the end of the stream, where its checksum is.
func (s *packSource) inflate(size int64) (data []byte, err error) {
	if resetter, reusable := s.inflater.(zlib.Resetter); reusable {
		err = resetter.Reset(s.buffered, nil)
	} else {
		s.inflater, err = zlib.NewReader(s.buffered)
	}
	if err != nil {
		s.inflater = nil
		return nil, err
	}
	data = make([]byte, size+1)
	if n, err := io.ReadFull(s.inflater, data); int64(n) != size || !errors.Is(err, io.ErrUnexpectedEOF) && !errors.Is(err, io.EOF) {
		return nil, errUnusual
	}
	return data[:size], nil
}

func (s *packSource) close() {
	for _, p := range s.packs {
		if p.file != nil {
			_ = p.file.Close() // only read from
		}
	}
}
