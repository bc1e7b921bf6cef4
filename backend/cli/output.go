package cli

import (
	"bufio"
	"fmt"
	"os"
	"strings"

	"quorum/backend/base/fault"
	"quorum/backend/base/text"
	"quorum/backend/render"
	"quorum/backend/render/doc"
)

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return path == "" || err == nil && info.IsDir() || os.IsPathSeparator(path[len(path)-1])
}

// tell prints a result as JSON, or else as a sentence.
func (p *Program) tell(result any, sentence string) error {
	if p.json {
		return p.printJSON(result, true)
	}
	_, err := fmt.Fprintln(p.Stdout, text.Printable(sentence))
	return err
}

// printBlocks gives a warning in the place of nothing.
func (p *Program) printBlocks(blocks []doc.Block, nothing string) error {
	if len(blocks) == 0 {
		p.warn("%s", nothing)
	}
	out := p.newPrinter()
	out.blocks("", blocks...)
	return out.err
}

func sheetBlocks(sheets []render.Sheet) (blocks []doc.Block) {
	for _, sheet := range sheets {
		if len(sheet.Rows) > 0 {
			blocks = append(blocks, sheet.Blocks()...)
		}
	}
	return blocks
}

func (p *Program) warn(format string, args ...any) {
	fmt.Fprintln(p.Stderr, text.Printable("quorum: "+fmt.Sprintf(format, args...)))
}

func (p *Program) printJSON(value any, indent bool) error {
	encoded, err := text.MarshalJSON(value, indent)
	if err == nil {
		_, err = p.Stdout.Write(encoded)
	}
	return err
}

func (p *Program) askToGoOn(action, refused string) error {
	if !isTerminal(p.Stdin) {
		return fault.New(fault.Usage, "there is no terminal to ask on, so pass --yes to %s", action)
	}
	fmt.Fprint(p.Stderr, "Go on? [y/N] ")
	answer, _ := bufio.NewReader(p.Stdin).ReadString('\n') // no answer is a no
	if !strings.HasPrefix(strings.ToLower(answer), "y") {
		return fault.New(fault.Invalid, "%s", refused)
	}
	return nil
}
