//go:build unix

// Bench times the command line beside git on one repository, or on a history that it generates. See docs/speed.md.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

func main() {
	program := flag.String("quorum", "./quorum", "the `PROGRAM` to time")
	repo := flag.String("repo", "", "the repository's `FOLDER`")
	commits := flag.Int("generate", 0, "first make a history of `N` commits there, or in a scratch folder")
	runs := flag.Int("runs", 3, "take the median of `N` runs")
	flag.Parse()
	if *repo == "" && *commits <= 0 || *runs < 1 {
		log.Fatal("name a repository, as in `make bench REPO=path`, or a size, as in `make bench COMMITS=10000`")
	}
	if err := bench(*program, *repo, *commits, *runs); err != nil {
		log.Fatal(err)
	}
}

// usage is what one process took.
type usage struct {
	wall, cpu time.Duration
	megabytes int64
}

func bench(program, repo string, commits, runs int) error {
	scratch, err := os.MkdirTemp("", "quorum-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	repo = cmp.Or(repo, filepath.Join(scratch, "generated"))
	if commits > 0 {
		if err := generate(repo, commits); err != nil {
			return err
		}
	}
	counted, err := exec.Command("git", "-C", repo, "rev-list", "--count", "--no-merges", "HEAD").Output()
	commits, _ = strconv.Atoi(strings.TrimSpace(string(counted)))
	if err != nil || commits == 0 {
		return fmt.Errorf("git finds no commits in %s", repo)
	}
	home := filepath.Join(scratch, "home")
	batch := []string{program, "--repo", repo, "batch", "--all"}
	steps := [][]string{{"git", "-C", repo, "log", "-p", "--no-merges"}, batch, batch}
	taken := make([][]usage, len(steps))
	for range runs {
		if err := os.RemoveAll(home); err != nil {
			return err
		}
		for i, step := range steps {
			used, err := measure(home, step)
			taken[i] = append(taken[i], used)
			if err != nil {
				return err
			}
		}
	}
	fmt.Printf("%d commits, on %d cores; the median of %d runs\n", commits, runtime.NumCPU(), runs)
	for i, name := range []string{"git log -p --no-merges", "batch --all", "batch --all again"} {
		u := median(taken[i])
		fmt.Printf(
			"%-24s %7.2f s  %5.2f times git  %6.2f ms a commit  %7.2f s of CPU  %4d MB\n",
			name,
			u.wall.Seconds(),
			u.wall.Seconds()/median(taken[0]).wall.Seconds(),
			1000*u.wall.Seconds()/float64(commits),
			u.cpu.Seconds(),
			u.megabytes,
		)
	}
	database, err := os.Stat(filepath.Join(home, "quorum", "quorum.db"))
	if err == nil {
		fmt.Printf("%-24s %7.1f MB, %.1f KB a commit\n", "database", float64(database.Size())/1e6, float64(database.Size())/1e3/float64(commits))
	}
	return err
}

func measure(home string, step []string) (usage, error) {
	command := exec.Command(step[0], step[1:]...)
	command.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + home, "XDG_DATA_HOME=" + home}
	var stderr strings.Builder
	command.Stderr = &stderr
	started := time.Now()
	if err := command.Run(); err != nil {
		return usage{}, fmt.Errorf("%s: %w\n%s", strings.Join(step, " "), err, stderr.String())
	}
	state, peak := command.ProcessState, int64(0)
	if used, known := state.SysUsage().(*syscall.Rusage); known {
		peak = used.Maxrss
	}
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	return usage{time.Since(started), state.UserTime() + state.SystemTime(), peak / 1e6}, nil
}

// median goes by the time on the clock, and keeps the highest peak of memory.
func median(all []usage) usage {
	sorted := slices.SortedFunc(slices.Values(all), func(a, b usage) int { return cmp.Compare(a.wall, b.wall) })
	middle := sorted[len(sorted)/2]
	for _, u := range all {
		middle.megabytes = max(middle.megabytes, u.megabytes)
	}
	return middle
}
