package rules

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/samber/lo"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/syntax"
)

var tangledScope = &Rule{
	ID: "tangled-scope", Reviewer: card.Analyst, Pillars: []card.Metric{card.Quality},
	Reason: "Separate tasks in one commit cannot be reviewed or reverted separately.",
	Advice: "Make one commit for each task.",
	whole:  checkTangled, examine: examineTangled,
}

var joinsTwoTasks = re(`(?i)(?:\band|\balso|[;,+&]) (?:also )?(?:fix|add|refactor|remove|rename|update|implement|bump)(?:e?d)? \w`)

func isProductCode(file *facts.File) bool { return file.IsSourceCode() && file.Role == "" }

func checkTangled(measured *facts.Change) []hit {
	const minModules, minLines = 3, 60
	commit := &measured.Change.Commit
	if measured.Change.Origin == change.FromRange || commit.IsMerge() || measured.SourceLines() < minLines {
		return nil
	}
	modules := facts.Modules(measured.Select(isProductCode))
	if len(modules) < minModules || !joinsTwoTasks.MatchString(commit.Subject()) {
		return nil
	}
	for i, module := range modules {
		modules[i] = text.Code(module)
	}
	message := fmt.Sprintf(
		"The subject names more than one task, and the code changes in %d folders: %s.",
		len(modules),
		text.List(modules, 3),
	)
	return []hit{{severity: card.Minor, message: message}}
}

// examineTangled looks for a part of the change that could have been committed alone.
func examineTangled(measured *facts.Change, _ hit) ruling {
	const sizeable, mostFiles = 15, 60
	files := measured.Select(isProductCode)
	if len(files) > mostFiles {
		return lower("With %d files of source, I cannot tell whether the tasks could have been parted.", len(files))
	}
	parts := slices.DeleteFunc(connectedParts(files), func(part []*facts.File) bool {
		return lo.SumBy(part, func(file *facts.File) int { return file.After.ChangedCode() }) < sizeable
	})
	if len(parts) < 2 {
		return withdraw("The changed files use one another's changed functions, so neither task stands without the other.")
	}
	apart := parts[1][0]
	return uphold(
		"The change to %s shares no function or folder with the change to %s.",
		text.FileName(apart.Path),
		text.FileName(parts[0][0].Path),
	)
}

// connectedParts groups files that share a folder, or of which one names a function that another changed.
func connectedParts(files []*facts.File) [][]*facts.File {
	var parts [][]*facts.File
	for _, file := range files {
		joined := []*facts.File{file}
		parts = slices.DeleteFunc(parts, func(part []*facts.File) bool {
			linked := slices.ContainsFunc(part, func(other *facts.File) bool {
				return file.Module() == other.Module() || usesChangeOf(file, other) || usesChangeOf(other, file)
			})
			if linked {
				joined = append(joined, part...)
			}
			return linked
		})
		parts = append(parts, joined)
	}
	return parts
}

func usesChangeOf(user, used *facts.File) bool {
	for _, fn := range used.Functions {
		version := cmp.Or(fn.After, fn.Before)
		if syntax.HasWord(user.Old.Text, version.Name) || syntax.HasWord(user.New.Text, version.Name) {
			return true
		}
	}
	return slices.ContainsFunc(used.After.Types, func(declared syntax.Type) bool { return user.After.Mentions(declared.Name) })
}
