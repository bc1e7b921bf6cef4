package rules

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/syntax"
)

var highCoupling = &Rule{
	ID: "high-coupling", Reviewer: card.Architect, Pillars: []card.Metric{card.Complexity},
	Reason: "A file that depends on much of the system changes whenever any of it does.",
	Advice: "Check whether the file has taken on a second job that could live elsewhere.",
	whole:  findCoupledFiles, examine: examineCoupling,
}

const manyModules = 20

func findCoupledFiles(measured *facts.Change) []hit {
	const step = 8
	var hits []hit
	for _, file := range measured.Worked {
		if file.Kind != facts.Source || len(file.After.Imports) <= manyModules || len(file.After.Functions) == 0 {
			continue
		}
		was, now := countModules(file.Before.File), countModules(file.After.File)
		if now <= manyModules || now-was < max(step, now/3) {
			continue
		}
		message := fmt.Sprintf("%s now imports from %d modules, up from %d.", text.FileName(file.Path), now, was)
		if file.Status == change.Added {
			message = fmt.Sprintf("The new %s imports from %d modules.", text.FileName(file.Path), now)
		}
		hits = append(hits, hit{file: file, line: -1, severity: card.Minor, hours: 0.25, message: message})
	}
	return hits
}

func countModules(file *syntax.File) int { return len(facts.Side{File: file}.ImportedModules()) }

// entryPoints name the files whose job is to wire the others together.
var entryPoints = strings.Fields("main index root routes router urls program startup bootstrap container wire registry __init__ lib mod")

func isComponent(file *facts.File) bool {
	return slices.Contains([]string{".tsx", ".jsx", ".vue", ".svelte"}, path.Ext(file.Path)) ||
		slices.ContainsFunc([]string{"@Component(", "@NgModule(", "@Module(", "@Composable", "Widget build("}, func(mark string) bool {
			return strings.Contains(file.New.Text, mark)
		})
}

func examineCoupling(measured *facts.Change, h hit) ruling {
	name, side := text.FileName(h.file.Path), h.file.After
	if stem, _, _ := strings.Cut(strings.ToLower(path.Base(h.file.Path)), "."); slices.Contains(entryPoints, stem) {
		return withdraw("%s is an entry point: bringing the other modules together is its job.", name)
	}
	if origin, moved := facts.NewOrigins(measured).Of(h.file, 0, side.TestsFrom-1); moved || h.file.Moved > len(side.Changed) {
		if !moved {
			return withdraw("Most of what %s gains was moved here, and brought its imports along.", name)
		}
		return withdraw("Most of what %s gains comes from %s, and brought its imports along.", name, describeOrigin(origin)).
			citingOld(origin.File, origin.Line)
	}
	if isComponent(h.file) {
		return lower("%s is a component of the interface: each part that it shows is an import, and putting them together is its job.", name)
	}
	modules := countModules(side.File)
	others := *side.File
	others.Imports = lo.Reject(side.Imports, func(d syntax.Dependency, _ int) bool { return isStandardLibrary(side, d) })
	if standard := modules - countModules(&others); modules-standard <= manyModules {
		return lower("I sorted the imports of %s: %d are from the standard library, which does not change under it.", name, standard)
	}
	neighbours := openNeighbours(measured, h.file)
	alike := lo.Filter(neighbours, func(n *facts.Neighbour, _ int) bool { return 4*countModules(n.File) >= 3*modules })
	if len(alike) >= 2 {
		return lower("That many imports are usual in this folder: %s has %d.", text.FileName(alike[0].Path), countModules(alike[0].File))
	}
	return uphold("%s is no entry point, and its code did not move here. I read %s beside it, and that many imports are not the custom there.",
		name, text.Count(len(neighbours), "file"))
}

var (
	goPackages = strings.Fields(`archive bufio bytes cmp compress context crypto database encoding errors flag fmt hash html io iter log maps
		math mime net os path reflect regexp runtime slices sort strconv strings sync syscall text time unicode`)
	pythonPackages = strings.Fields(`__future__ abc argparse asyncio collections contextlib copy dataclasses datetime enum functools hashlib
		inspect io itertools json logging math os pathlib random re shutil subprocess sys tempfile threading time typing uuid warnings`)
)

func isStandardLibrary(side facts.Side, imported syntax.Dependency) bool {
	root := imported.Module
	if end := strings.IndexAny(root, "./:"); end >= 0 {
		root = root[:end]
	}
	switch side.Language {
	case syntax.C, syntax.CPP:
		return strings.Contains(side.Line(imported.Line), "<")
	case syntax.Go:
		return slices.Contains(goPackages, root)
	case syntax.Python:
		return slices.Contains(pythonPackages, root)
	}
	return slices.Contains([]string{"java", "javax", "kotlin", "scala", "System", "std", "node", "dart"}, root)
}

var newDependency = &Rule{
	ID: "new-dependency", Reviewer: card.Architect,
	Reason: "A dependency is code that the team must trust and keep up to date.",
	Advice: "Check its licence and upkeep, and that nothing already in the project does the job.",
	whole: func(measured *facts.Change) []hit {
		added := measured.AddedDependencies()
		if len(added) == 0 {
			return nil
		}
		first := added[0]
		return []hit{{file: first.File, line: first.Line, severity: card.Info,
			message: fmt.Sprintf("%s gains %s: %s.",
				text.FileName(first.File.Path), text.Count(len(added), "dependency"), facts.DependencyNames(added))}}
	},
}
