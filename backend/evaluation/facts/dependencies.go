package facts

import (
	"path"
	"strings"
	"sync"

	"github.com/samber/lo"

	"quorum/backend/base/regex"
	"quorum/backend/base/text"
)

// DependencyChange is a package that a manifest gained or lost. A new version of a known one is neither.
type DependencyChange struct {
	File *File
	Name string
	// Line is on the old side for a removal.
	Line    int
	Removed bool
	// ForDevelopment is set where the manifest keeps it out of what ships.
	ForDevelopment bool
}

// manifest says how to spot a dependency in one kind of file.
type manifest struct {
	// entry captures the name. If section is set, the nearest line above that it matches must also match inside.
	entry, section, inside *regex.Regex
}

var (
	quotedRequirement = regex.New(`^\s*["']([A-Za-z][\w.-]*)(?:\[[\w,-]*\])?\s*(?:[<>=~!;].*)?["'],?\s*$`)
	gradleManifest    = manifest{entry: regex.New(`^\s*\w*(?:mplementation|api|ompileOnly|untimeOnly)\W+([\w.-]+:[\w.-]+)`)}
	jsonManifest      = manifest{
		regex.New(`^\s*"([@\w./-]+)"\s*:\s*"`),
		regex.New(`[{}\]]\s*,?\s*$`),
		regex.New(`(?i)"\w*(dependencies|require(-dev)?)"`),
	}
	manifests = map[string][]manifest{
		"go.mod":           {{entry: regex.New(`^\s*(?:require\s+)?([\w.-]+\.[\w./~-]+)\s+v\S+\s*$`)}},
		"package.json":     {jsonManifest},
		"composer.json":    {jsonManifest},
		"requirements.txt": {{entry: regex.New(`^([A-Za-z][\w.-]*)\s*(?:[<>=~!;\[].*)?$`)}},
		"cargo.toml": {
			{regex.New(`^([\w-]+)(?:\.workspace)?\s*=`), regex.New(`^\[`), regex.New(`dependencies\]`)},
		},
		"pyproject.toml": {
			{quotedRequirement, regex.New(`=\s*\[\s*$`), regex.New(`^dependencies\b`)},
			{regex.New(`^([\w-]+)\s*=`), regex.New(`^\[`), regex.New(`poetry.*dependencies\]`)},
		},
		"setup.py": {{quotedRequirement, regex.New(`[=:]\s*\[\s*$`), regex.New(`install_requires`)}},
		"pom.xml": {
			{
				regex.New(`<artifactId>([^<]+)<`),
				regex.New(`<(dependency|plugin|parent|project|exclusion)\b`),
				regex.New(`<dependency`),
			},
		},
		"build.gradle":     {gradleManifest},
		"build.gradle.kts": {gradleManifest},
		"gemfile":          {{entry: regex.New(`^\s*gem\s+["']([\w-]+)`)}},
		".gemspec":         {{entry: regex.New(`add_\w*dependency\W+([\w-]+)`)}},
		".csproj":          {{entry: regex.New(`<PackageReference\s+Include="([^"]+)"`)}},
		"package.swift":    {{entry: regex.New(`\.package\(.*url:\s*"[^"]*/([\w.-]+?)(?:\.git)?"`)}},
		"cmakelists.txt":   {{entry: regex.New(`find_package\(\s*(\w+)`)}},
	}
	developmentOnly = regex.New(`(?i)\bdev(-|dependencies|elopment|\b)|^\s*test|<scope>test`)
)

func dependencyChanges(files []*File) []DependencyChange {
	return lo.FlatMap(files, func(file *File, _ int) []DependencyChange { return file.Dependencies() })
}

func (f *File) manifestFormats() []manifest {
	name := strings.ToLower(path.Base(f.Path))
	if formats := manifests[name]; formats != nil {
		return formats
	}
	return manifests[path.Ext(name)]
}

// ListsDependencies reports whether the file is a manifest.
func (f *File) ListsDependencies() bool { return f.manifestFormats() != nil }

// Dependencies lists the packages that a manifest gains and loses.
func (f *File) Dependencies() []DependencyChange {
	var changes []DependencyChange
	for _, format := range f.manifestFormats() {
		changes = append(changes, format.onlyIn(f, f.After, f.Before, false)...)
		changes = append(changes, format.onlyIn(f, f.Before, f.After, true)...)
	}
	return changes
}

// onlyIn lists the dependencies on one side's changed lines that the other side never names.
func (m manifest) onlyIn(file *File, side, other Side, removed bool) []DependencyChange {
	const scopeReach = 3
	var changes []DependencyChange
	otherText := sync.OnceValue(func() string { return strings.ToLower(other.Text) })
	for _, line := range side.Changed {
		match := m.entry.FindStringSubmatch(side.Line(line))
		if match == nil || namesPackage(otherText(), strings.ToLower(match[1])) {
			continue
		}
		context, _, _ := strings.Cut(side.Line(line), match[1])
		if m.section != nil {
			above := line - 1
			for above >= 0 && !m.section.MatchString(side.Line(above)) {
				above--
			}
			if above < 0 || !m.inside.MatchString(side.Line(above)) {
				continue
			}
			context = side.Line(above)
			if path.Ext(file.Path) == ".xml" {
				context = strings.Join(side.Lines[line:min(len(side.Lines), line+scopeReach)], "")
			}
		}
		inExample := exampleFolders.hasAny(strings.Split(file.Module(), "/")) || docsFolders[file.Module()] || file.Kind == Test
		changes = append(changes, DependencyChange{file, match[1], line, removed, inExample || developmentOnly.MatchString(context)})
	}
	return changes
}

// namesPackage is true for "react" in `"react": "19"`, and false for it in `"react-dom": "19"`.
func namesPackage(text, name string) bool {
	continuesName := func(s string) bool { return strings.ContainsAny(s, "abcdefghijklmnopqrstuvwxyz0123456789-_") }
	pieces := strings.Split(text, name)
	for i := 1; i < len(pieces); i++ {
		before, after := pieces[i-1], pieces[i]
		if !continuesName(before[max(0, len(before)-1):]) && !continuesName(after[:min(1, len(after))]) {
			return true
		}
	}
	return false
}

// AddedDependencies lists the packages that the product gains. Those for development only are left out.
func (c *Change) AddedDependencies() []DependencyChange {
	return lo.Filter(c.Dependencies, func(d DependencyChange, _ int) bool { return !d.Removed && !d.ForDevelopment })
}

// DroppedDependencies lists the packages that the product loses.
func (c *Change) DroppedDependencies() []DependencyChange {
	return lo.Filter(c.Dependencies, func(d DependencyChange, _ int) bool { return d.Removed && !d.ForDevelopment })
}

// DependencyNames lists some packages for a sentence.
func DependencyNames(dependencies []DependencyChange) string {
	return text.List(lo.Map(dependencies, func(d DependencyChange, _ int) string { return text.Code(d.Name) }), 4)
}

var className = regex.New(`\.[A-Z*].*`)

// ImportedModules counts classes imported from one package as one module.
func (s Side) ImportedModules() map[string]bool {
	modules := map[string]bool{}
	for _, dependency := range s.Imports {
		if s.Language.Family == "JVM" {
			dependency.Module = className.ReplaceAllString(dependency.Module, "")
		}
		modules[dependency.Module] = true
	}
	return modules
}
