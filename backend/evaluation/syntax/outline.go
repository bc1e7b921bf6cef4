package syntax

import "strings"

// Outline is how the lines of a file of settings nest: by indentation, and under [sections].
// That is all the structure needed of YAML, JSON, XML, HCL, TOML and INI as people write them.
type Outline struct {
	parents []int32
}

// Outline reads the file's nesting.
func (f *File) Outline() *Outline {
	type open struct{ line, indent int }
	o := &Outline{parents: make([]int32, len(f.Lines))}
	stack := []open{{-1, -2}}
	for i, line := range f.Lines {
		content := strings.TrimLeft(line, " \t")
		indent := len(line) - len(content)
		switch {
		case f.Kinds[i] <= Comment:
			o.parents[i] = int32(stack[len(stack)-1].line)
			continue
		case strings.HasPrefix(content, "- "):
			indent++ // YAML lets a list stand level with its key
		case indent == 0 && content[0] == '[' && strings.Contains(content, "]"):
			indent = -1
		}
		for stack[len(stack)-1].indent >= indent {
			stack = stack[:len(stack)-1]
		}
		o.parents[i] = int32(stack[len(stack)-1].line)
		stack = append(stack, open{i, indent})
	}
	return o
}

// Parent is the line that a line is nested in, or -1.
func (o *Outline) Parent(line int) int { return int(o.parents[line]) }

// Children lists the lines directly under a line, as far as a reader would look.
func (o *Outline) Children(line int) []int {
	const reach = 80
	var children []int
	for at := line + 1; at < min(len(o.parents), line+reach) && o.Parent(at) >= line; at++ {
		if o.Parent(at) == line {
			children = append(children, at)
		}
	}
	return children
}

// Uncommented is line i without its comments and outer space. Unlike Code, it has its strings as they were written.
func (f *File) Uncommented(i int) string {
	line, masked := f.Lines[i], f.maskedLine(i)
	if strings.IndexByte(masked, commentByte) < 0 {
		return strings.TrimSpace(line)
	}
	kept := make([]byte, 0, len(line))
	for at := range len(line) {
		if masked[at] != commentByte {
			kept = append(kept, line[at])
		}
	}
	return strings.TrimSpace(string(kept))
}
