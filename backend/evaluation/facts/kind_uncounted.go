package facts

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"quorum/backend/evaluation/syntax"
)

var (
	lockNames = setOf(`go.sum go.work.sum package-lock.json npm-shrinkwrap.json pnpm-lock.yaml packages.lock.json
		package.resolved gradle.lockfile bun.lockb .terraform.lock.hcl pylock.toml cartfile.resolved`)

	// vendorFolders always hold other people's code. "vendor" and "Pods" only may.
	vendorFolders = setOf("vendored _vendor node_modules bower_components third_party third-party thirdparty 3rdparty godeps .yarn site-packages")
	// featureFolders are divided by the product's own subjects, of which a vendor can be one.
	featureFolders = setOf("models controllers services components pages screens features routes api domain handlers entities")
	vendorPackage  = regexp.MustCompile(`(?m)^\s*(?:package|namespace|module)\s+(?:[\w.\\]+[.\\][Vv]endor\b|[Vv]endor\s*[;{]?\s*$)`)

	assetFolders  = setOf("assets static public webapp wwwroot")
	releaseNumber = regexp.MustCompile(`\d+\.\d+\.\d+`)

	generatedFolders = setOf("deno_dist __generated__ .next __pycache__")
	generatedEndings = strings.Fields(`.min.js .min.css .js.map .css.map .pb.go .pb.cc .pb.h _pb2.py _pb2_grpc.py .pb.gw.go
		.designer.cs .g.cs .g.dart .freezed.dart .mocks.dart _generated.go .generated.ts .gen.go .gen.ts .pbxproj`)
	generatedMarker = regexp.MustCompile(`(?im)^\W*(code generated .*do not edit|@generated|<auto-?generated|generated code\W+do not (edit|modify)|` +
		`(this (file|code) (is|was|has been) )?(auto-?|automatically )generated\b|(this (file|code) (is|was) )?generated (by|from) .*(do not (edit|modify)))`)

	snapshotExtensions = setOf(".snap .golden .ambr .snapshot .approved .expected")
	// These say that a file is a test's expected output only among tests.
	outputExtensions = setOf(".stderr .stdout .gold .baseline")
	outputFolders    = setOf("snapshots golden goldens expected baselines")
)

func (s *specimen) isVendored() bool {
	for i, folder := range s.folders {
		if vendorFolders[folder] || (folder == "vendor" || folder == "vendors" && assetFolders.hasAny(s.folders[:i])) && !s.isAboutVendors(i) || folder == "pods" && s.isInCocoaPods(i) {
			return true
		}
	}
	return s.isCopiedLibrary()
}

// isCopiedLibrary knows a library that was dropped among a site's assets by the banner that its release has.
func (s *specimen) isCopiedLibrary() bool {
	if s.extension != ".js" && s.extension != ".css" || !assetFolders.hasAny(s.folders) {
		return false
	}
	banner, _, _ := strings.Cut(s.head(), "*/")
	return strings.HasPrefix(banner, "/*") && (strings.HasPrefix(banner, "/*!") || strings.Contains(banner, "@license")) && releaseNumber.MatchString(banner)
}

// isAboutVendors reports whether the folder "vendor" at an index is a part of the product, as a shop has.
func (s *specimen) isAboutVendors(index int) bool {
	const mentions = 2
	if index > 0 && featureFolders[s.folders[index-1]] {
		return true
	}
	if !s.isProgram() {
		return false
	}
	if index > 0 && strings.Contains(s.head(), "endor") && vendorPackage.MatchString(s.head()) {
		return true
	}
	// A package manager gives each library a folder of its own.
	if index < len(s.folders)-1 || containsAny(s.head(), []string{"Copyright", "@license", "endored"}) {
		return false
	}
	return strings.Count(s.head(), "Vendor")+strings.Count(s.head(), "vendor_") >= mentions || s.language == syntax.Go && vendorPackage.MatchString(s.head())
}

// isInCocoaPods reports whether the folder at an index is the one that CocoaPods fills.
func (s *specimen) isInCocoaPods(index int) bool {
	folder := s.folderPath(index)
	if path.Base(folder) != "Pods" {
		return false
	}
	if s.has(path.Join(path.Dir(folder), "Podfile")) {
		return true
	}
	isApples := !s.isProgram() && s.extension != ".yaml" && s.extension != ".yml" ||
		s.language == syntax.Swift || s.language.Family == "C" || s.language == syntax.Shell
	return isApples && !shippedFolders.hasAny(s.folders[:index]) && !slices.Contains(s.folders[:index], "sources")
}

// isVendorFolder goes by a folder's path alone.
func isVendorFolder(folder string) bool {
	name := path.Base(folder)
	return vendorFolders[name] || name == "Pods" || name == "vendor" && !featureFolders[path.Base(path.Dir(folder))]
}

func (s *specimen) isSnapshot() bool {
	inner := path.Ext(strings.TrimSuffix(s.name, s.extension))
	switch {
	case snapshotExtensions[s.extension] || slices.Contains(s.folders, "__snapshots__"):
		return true
	case inner == ".golden" || inner == ".approved" || inner == ".verified" || inner == ".expected" || inner == ".snap":
		return !s.isProgram() || s.isInTestFolder() || testDataFolders.hasAny(s.folders)
	case !outputExtensions[s.extension] && !outputFolders.hasAny(s.folders):
		return false
	}
	return testDataFolders.hasAny(s.folders) || !s.isProgram() && s.isInTestFolder()
}

func (s *specimen) isGenerated() bool {
	const headerBytes, minifiedLine = 1200, 500
	if generatedFolders.hasAny(s.folders) || s.isBuildOutput() {
		return true
	}
	if slices.ContainsFunc(generatedEndings, func(ending string) bool { return strings.HasSuffix(s.name, ending) }) {
		return true
	}
	// Go's generators all sign their files, so one that is not signed was written by hand.
	if slices.Contains(s.folders, "generated") && (s.language != syntax.Go || !s.isWhole()) && !testName.MatchString(path.Base(s.path)) {
		return true
	}
	text := s.content.Text
	mayHaveLongLines := docsExtensions[s.extension] || s.language == syntax.Notebook
	if !mayHaveLongLines && len(text) > 10*minifiedLine && len(text)/len(s.content.Lines) > minifiedLine {
		return true
	}
	header := text[:min(len(text), headerBytes)]
	return (strings.Contains(header, "enerated") || strings.Contains(header, "ENERATED")) && generatedMarker.MatchString(header)
}

// isBuildOutput tells a bundler's "dist" from a package about distributions or distances, whose languages no bundler writes.
func (s *specimen) isBuildOutput() bool {
	index := slices.Index(s.folders, "dist")
	if index < 0 || index > 0 && s.folders[index-1] == "src" {
		return false
	}
	return !s.isProgram() || s.language == syntax.JavaScript || strings.Contains(s.name, ".d.")
}
