package cli

import (
	"cmp"
	"fmt"

	"quorum/backend/app"
	"quorum/backend/base/text"
	"quorum/backend/exchange"
)

// alsoWriteTree serves --output and output.directory on the commands that evaluate.
func (p *Program) alsoWriteTree(a *app.App, flag, base string, write func(root string) (exchange.TreeResult, error)) error {
	directory, err := a.Trees.OutputDirectory(base)
	directory = cmp.Or(flag, directory)
	if err != nil || directory == "" {
		return err
	}
	result, err := write(directory)
	if err == nil {
		fmt.Fprintln(p.Stderr, text.Printable(result.Sentence()))
	}
	return err
}
