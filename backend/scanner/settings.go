package scanner

import (
	"os"
	"path/filepath"
	"quorum/backend/base/files"
	"quorum/backend/base/text"
	"quorum/backend/change/attributes"
	"regexp"
	"slices"
	"strings"

	gitconfig "github.com/go-git/go-git/v5/plumbing/format/config"
	"github.com/samber/lo"
)

// gitSettings are those of the sections mailmap and blame, by their lower-case keys, with every value that each is given.
type gitSettings map[string][]string

func (s gitSettings) last(key string) string { return lo.LastOrEmpty(s[key]) }

// settings asks git, which knows the user's own file and includes, and again only when the repository's file changes.
func (r *Repository) settings() gitSettings {
	own := readOptional(filepath.Join(r.CommonDir, "config"))
	found, _ := r.gitSettings.Get(own, func() (gitSettings, error) {
		if !gitInstalled() {
			return settingsIn(own), nil
		}
		found := gitSettings{}
		listed, _ := runPlumbing(r.Location, "config", "-z", "--get-regexp", `^(mailmap|blame)\.`) // it fails if there are none
		for entry := range strings.SplitSeq(listed, "\x00") {
			key, value, _ := strings.Cut(entry, "\n")
			found[key] = append(found[key], value)
		}
		return found, nil
	})
	return found
}

func settingsIn(content string) gitSettings {
	found, parsed := gitSettings{}, gitconfig.New()
	_ = gitconfig.NewDecoder(strings.NewReader(content)).Decode(parsed) // what came before a fault still counts
	for _, section := range parsed.Sections {
		for _, option := range section.Options {
			key := strings.ToLower(section.Name + "." + option.Key)
			found[key] = append(found[key], option.Value)
		}
	}
	return found
}

// readNamed reads a file that a setting names. It is "" if there is none.
func (r *Repository) readNamed(path string) string {
	path = files.ExpandHome(path)
	if !filepath.IsAbs(path) {
		path = filepath.Join(r.Root(), path)
	}
	return text.Decode([]byte(readOptional(path)))
}

// readAtTop reads a file from the working tree, or else from HEAD. It follows no link, since a commit could aim one anywhere.
func (r *Repository) readAtTop(name string) string {
	if info, err := os.Lstat(filepath.Join(r.WorkTree, name)); r.WorkTree != "" && err == nil && info.Mode().IsRegular() {
		return r.readNamed(name)
	}
	return r.readBlob("HEAD:" + name)
}

// readBlob takes REV:PATH, or a blob's id. It is "" if there is no such text.
func (r *Repository) readBlob(name string) string {
	revision, file, hasPath := strings.Cut(name, ":")
	if !hasPath {
		if !fullHash.MatchString(name) {
			return ""
		}
		content, _ := r.Text(name)
		return content
	}
	commit, err := r.Resolve(revision)
	if err != nil {
		return ""
	}
	content, _ := r.FileAt(commit.Hash, file)
	return content
}

// OwnAttributes is the clone's info/attributes.
func (r *Repository) OwnAttributes() string {
	return readOptional(filepath.Join(r.CommonDir, "info", "attributes"))
}

// WithOwnAttributes adds that file, if there is one, to those of a tree.
func (r *Repository) WithOwnAttributes(texts map[string]string) map[string]string {
	if own := r.OwnAttributes(); own != "" {
		texts[attributes.Own] = own
	}
	return texts
}

var fullHash = regexp.MustCompile(`(?im)^[ \t]*([0-9a-f]{64}|[0-9a-f]{40})[ \t]*(?:#|\r?$)`)

// IgnoredRevisions lists, in order, the commits that blame is told to look past:
// by .git-blame-ignore-revs, as the hosts do, and by blame.ignoreRevsFile.
func (r *Repository) IgnoredRevisions() (hashes []string) {
	listed := r.readAtTop(".git-blame-ignore-revs")
	for _, path := range r.settings()["blame.ignorerevsfile"] {
		listed += "\n" + r.readNamed(strings.TrimPrefix(path, ":(optional)"))
	}
	for _, match := range fullHash.FindAllStringSubmatch(listed, -1) {
		hashes = append(hashes, strings.ToLower(match[1]))
	}
	slices.Sort(hashes)
	return slices.Compact(hashes)
}
