package evidence

import (
	"encoding/xml"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/samber/lo"
	"golang.org/x/tools/cover"
)

func parseLCOV(content string) (files []*reportedFile, err error) {
	number := 0
	for line := range strings.Lines(content) {
		number++
		tag, value, _ := strings.Cut(strings.TrimSpace(line), ":")
		switch tag {
		case "SF":
			files = append(files, &reportedFile{paths: []string{value}})
		case "DA":
			fields := append(strings.Split(value, ","), "")
			at, atErr := strconv.Atoi(strings.TrimSpace(fields[0]))
			hits, hitsErr := strconv.ParseFloat(strings.TrimSpace(fields[1]), 64)
			if atErr != nil || hitsErr != nil || files == nil {
				return nil, fmt.Errorf("line %d should be DA:LINE,COUNT, under an SF line", number)
			}
			file := files[len(files)-1]
			file.spans = append(file.spans, span{first: at, last: at, ran: hits > 0})
		}
	}
	return files, nil
}

func parseGoProfile(content string) (files []*reportedFile, err error) {
	// Profiles are often joined with cat, which repeats their first line.
	lines := lo.Compact(strings.Split(content, "\n"))
	blocks := slices.DeleteFunc(lines[1:], func(line string) bool { return strings.HasPrefix(line, "mode:") })
	profiles, err := cover.ParseProfilesFromReader(strings.NewReader(lines[0] + "\n" + strings.Join(blocks, "\n")))
	for _, profile := range profiles {
		file := &reportedFile{paths: []string{profile.FileName}}
		for _, block := range profile.Blocks {
			if block.NumStmt > 0 {
				file.spans = append(file.spans, span{block.StartLine, block.EndLine, block.Count > 0, true})
			}
		}
		files = append(files, file)
	}
	return files, err
}

// xmlReport has the fields of both Cobertura, whose root is coverage, and JaCoCo, whose root is report.
type xmlReport struct {
	XMLName xml.Name
	Sources []string `xml:"sources>source"`
	Classes []struct {
		File  string `xml:"filename,attr"`
		Lines []struct {
			Number int     `xml:"number,attr"`
			Hits   float64 `xml:"hits,attr"`
		} `xml:"lines>line"`
	} `xml:"packages>package>classes>class"`
	jacocoGroup
}

type jacocoGroup struct {
	Groups   []jacocoGroup `xml:"group"`
	Name     string        `xml:"name,attr"`
	Packages []struct {
		Name  string `xml:"name,attr"`
		Files []struct {
			Name  string `xml:"name,attr"`
			Lines []struct {
				Number  int `xml:"nr,attr"`
				Covered int `xml:"ci,attr"`
			} `xml:"line"`
		} `xml:"sourcefile"`
	} `xml:"package"`
}

func parseXML(content string) (files []*reportedFile, err error) {
	decoder := xml.NewDecoder(strings.NewReader(content))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	var report xmlReport
	if err := decoder.Decode(&report); err != nil {
		return nil, err
	}
	for _, class := range report.Classes {
		file := &reportedFile{paths: []string{class.File}}
		for _, source := range report.Sources {
			file.paths = append(file.paths, strings.TrimSpace(source)+"/"+class.File)
		}
		for _, line := range class.Lines {
			file.spans = append(file.spans, span{first: line.Number, last: line.Number, ran: line.Hits > 0})
		}
		files = append(files, file)
	}
	files = append(files, report.files()...)
	if files == nil {
		return nil, fmt.Errorf("its <%s> holds no files in Cobertura's or JaCoCo's form", report.XMLName.Local)
	}
	return files, nil
}

func (g jacocoGroup) files() (files []*reportedFile) {
	for _, group := range g.Groups {
		files = append(files, group.files()...)
	}
	for _, pkg := range g.Packages {
		for _, source := range pkg.Files {
			file := &reportedFile{paths: []string{pkg.Name + "/" + source.Name}}
			for _, line := range source.Lines {
				file.spans = append(file.spans, span{first: line.Number, last: line.Number, ran: line.Covered > 0})
			}
			files = append(files, file)
		}
	}
	return files
}
