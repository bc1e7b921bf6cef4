package cli

import (
	"bufio"
	"context"
	"fmt"
	"os"

	"golang.org/x/term"

	"quorum/backend/app"
)

// configureModel stores the key, tests the connection, or else lists the models.
func (p *Program) configureModel(ctx context.Context, a *app.App, setKey, test bool) error {
	var lines []string
	var err error
	switch {
	case setKey:
		return a.Models.SetKey(p.readKey())
	case test:
		lines = make([]string, 1)
		lines[0], err = a.Models.TestConnection(ctx)
	default:
		lines, err = a.Models.List(ctx)
	}
	if err != nil {
		return err
	}
	if p.json {
		return p.printJSON(lines, true)
	}
	out := p.newPrinter()
	for _, line := range lines {
		out.line(out.paint(plain, line))
	}
	return out.err
}

// readKey takes no argument, which would show in the list of processes and the shell's history.
// Input that ends early gives what came before it.
func (p *Program) readKey() string {
	if file, ok := p.Stdin.(*os.File); ok && isTerminal(file) {
		fmt.Fprint(p.Stderr, "API key: ")
		key, _ := term.ReadPassword(int(file.Fd()))
		fmt.Fprintln(p.Stderr)
		return string(key)
	}
	key, _ := bufio.NewReader(p.Stdin).ReadString('\n')
	return key
}
