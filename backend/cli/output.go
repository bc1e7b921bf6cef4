package cli

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"quorum/backend/fault"
	"quorum/backend/files"
	"quorum/backend/service"
	"quorum/backend/text"
)

// save sends text to standard output unless told otherwise, and PDF and HTML to a file in the current folder.
func (p *Program) save(file service.File, f exportFlags) error {
	isText, path := f.style.Format != service.PDF && f.style.Format != service.HTML, f.output
	if path == "-" && f.style.Format == service.PDF && isTerminal(p.Stdout) {
		return fault.New(fault.Usage, "a PDF would garble the terminal; name a file with --output")
	} else if path == "-" || path == "" && isText {
		_, err := p.Stdout.Write(file.Data)
		return err
	}
	if isFolder(path) {
		path = filepath.Join(path, file.Name)
	}
	if err := files.Write(path, file.Data); err != nil {
		return err
	}
	return p.tell(map[string]string{"path": path}, "Wrote "+text.Code(path)+".")
}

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
