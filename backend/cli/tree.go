package cli

import (
	"cmp"
	"fmt"

	"quorum/backend/service"
	"quorum/backend/text"
)

// alsoWriteTree serves --output and output.directory on the commands that evaluate.
func (p *Program) alsoWriteTree(s *service.Service, flag, base string, write func(root string) (service.TreeResult, error)) error {
	directory, err := s.OutputDirectory(base)
	if directory = cmp.Or(flag, directory); err != nil || directory == "" {
		return err
	}
	result, err := write(directory)
	if err == nil {
		fmt.Fprintln(p.Stderr, text.Printable(result.Sentence()))
	}
	return err
}
