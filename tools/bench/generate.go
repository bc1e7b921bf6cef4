//go:build unix

package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
	"time"
)

// generate makes a history in which 50 people edit one to three of 2,000 Go files at a time, some far more often than others.
// The first commit brings them all, so that a commit is as much work in a short history as in a long one.
func generate(folder string, commits int) error {
	if _, err := os.Stat(folder); err == nil {
		return fmt.Errorf("%s exists already", folder)
	}
	if err := exec.Command("git", "init", "--quiet", "--bare", "--initial-branch=main", folder).Run(); err != nil {
		return err
	}
	importer := exec.Command("git", "-C", folder, "fast-import", "--quiet")
	stream, err := importer.StdinPipe()
	if err != nil {
		return err
	}
	if err := importer.Start(); err != nil {
		return err
	}
	buffered := bufio.NewWriter(stream)
	writeHistory(buffered, commits)
	if err := errors.Join(buffered.Flush(), stream.Close(), importer.Wait()); err != nil {
		return err
	}
	// fast-import's deltas are poor, and a clone's are not.
	return exec.Command("git", "-C", folder, "repack", "-adfq").Run()
}

func writeHistory(out io.Writer, commits int) {
	const files, people, perFile = 2000, 50, 20
	random := rand.New(rand.NewPCG(1, 1)) //nolint:gosec // the history should be the same each time
	verbs, functions := []string{"Add", "Fix", "Refactor", "Extend"}, make([][]string, files)
	function := func(step, limit int) string {
		return fmt.Sprintf(
			"// Step%d prices an order.\nfunc Step%[1]d(order Order) (int, error) {\n\tif order.Count > %d {\n\t\treturn 0, errTooMany\n\t}\n"+
				"\treturn order.Price * %d, nil\n}\n\n",
			step,
			limit,
			random.IntN(99),
		)
	}
	write := func(file int) {
		content := "package shop\n\n" + strings.Join(functions[file], "")
		fmt.Fprintf(out, "M 644 inline part%d/area%d/file%d.go\ndata %d\n%s\n", file%10, file/10%10, file, len(content), content)
	}
	start := time.Now().Truncate(24*time.Hour).Unix() - int64(commits)*3600
	for n := range commits {
		person := random.IntN(people)
		message := fmt.Sprintf("%s the handling of case %d", verbs[random.IntN(len(verbs))], n)
		fmt.Fprintf(
			out,
			"commit refs/heads/main\ncommitter Test Person %d <person%[1]d@example.com> %d +0000\ndata %d\n%s\n",
			person,
			start+int64(n)*3600,
			len(message),
			message,
		)
		for file := 0; n == 0 && file < files; file++ {
			for step := range perFile {
				functions[file] = append(functions[file], function(step, file))
			}
			write(file)
		}
		for range 1 + random.IntN(3) {
			file, step := int(files*random.Float64()*random.Float64()), random.IntN(perFile)
			functions[file][step] = function(step, n)
			write(file)
		}
	}
}
