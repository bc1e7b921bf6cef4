package scanner

import (
	"bytes"
	"cmp"
	"crypto/sha1" //nolint:gosec // git's object names
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"
)

// checkout reads the working tree's files as git would stage them, but for filters.
type checkout struct {
	root         string
	indexWritten time.Time
	// modes and links are false where the file system cannot keep executable bits, or symbolic links.
	modes, links bool
}

func newCheckout(location Location) checkout {
	c := checkout{
		root:  location.WorkTree,
		modes: runtime.GOOS != "windows" && location.coreSwitch("fileMode"),
		links: location.coreSwitch("symlinks"),
	}
	if info, err := os.Stat(filepath.Join(location.GitDir, "index")); err == nil {
		c.indexWritten = info.ModTime()
	}
	return c
}

// current is a path as it is on disk. It names the blob if the file holds the staged or the committed one.
func (c checkout) current(staged indexEntry, committed entry) entry {
	if staged.outsideCheckout || staged.mode == modeSubmodule {
		return staged.entry
	}
	name := filepath.Join(c.root, filepath.FromSlash(staged.path))
	info, err := os.Lstat(name)
	if err != nil || !filepath.IsLocal(staged.path) || info.Mode().Type()&^fs.ModeSymlink != 0 {
		return entry{}
	}
	mode := c.modeOf(info, cmp.Or(staged.entry, committed))
	// As in git, a file written in the same instant as the index cannot be trusted by its time.
	untouched := !staged.intentOnly && info.Size() == staged.size && info.ModTime().Equal(staged.modified) &&
		staged.modified.Before(c.indexWritten)
	switch {
	case untouched || holds(name, info, staged.id, staged.size):
		return entry{mode: mode, id: staged.id}
	case committed.id != staged.id && holds(name, info, committed.id, 0):
		return entry{mode: mode, id: committed.id}
	}
	return entry{mode: mode, onDisk: name}
}

func (c checkout) modeOf(info fs.FileInfo, recorded entry) uint32 {
	switch {
	case !info.Mode().IsRegular() || !c.links && recorded.mode == modeSymlink:
		return modeSymlink
	case !c.modes && recorded.isFile():
		return recorded.mode
	}
	return canonicalMode(uint32(info.Mode().Perm()))
}

// holds reports whether a file has a blob's content. An unreadable one counts as changed, and is reported when loaded.
func holds(name string, info fs.FileInfo, id string, indexedSize int64) bool {
	switch {
	case id == "":
		return false
	case !info.Mode().IsRegular():
		target, err := os.Readlink(name)
		return err == nil && hashesTo(strings.NewReader(target), int64(len(target)), id)
	case info.Size() <= maxFileBytes:
		data, err := os.ReadFile(name)
		plain := bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
		return err == nil && (hashesTo(bytes.NewReader(data), int64(len(data)), id) || hashesTo(bytes.NewReader(plain), int64(len(plain)), id))
	case indexedSize != 0 && uint32(info.Size()) != uint32(indexedSize): // the index keeps 32 bits of a size, and 0 where it does not know
		return false
	}
	file, err := os.Open(name)
	if err != nil {
		return false
	}
	defer file.Close()
	return hashesTo(file, info.Size(), id)
}

func hashesTo(content io.Reader, size int64, id string) bool {
	hash := sha1.New() //nolint:gosec // git's object names
	if len(id) == 2*sha256.Size {
		hash = sha256.New()
	}
	hash.Write(fmt.Appendf(nil, "blob %d\x00", size))
	_, err := io.Copy(hash, content)
	return err == nil && hex.EncodeToString(hash.Sum(nil)) == id
}
