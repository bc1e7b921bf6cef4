package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"quorum/backend/change"
	"quorum/backend/fault"
	"quorum/backend/files"
	"quorum/backend/service"
	"quorum/backend/text"
)

// everyone is what --team means without a name. A team cannot be called so.
const everyone = "*"

// exportFlags is one call of export.
type exportFlags struct {
	style                  service.Style
	scope                  service.Scope
	revision, team, output string
	staged, current        bool
}

func (p *Program) exportCommand() *cobra.Command {
	var f exportFlags
	command := &cobra.Command{
		Use:   "export [REV | BASE...REV]",
		Short: "Write a card, a team report or a list of cards as a file",
		Long: `Write a report to hand on. Built-in cards are made as needed; a model is never asked.

pdf, html, md, json   the card of REV (HEAD by default), or with --team or a period, the team report
csv, changelog        REV, each commit of BASE...REV, or the commits of a period
codewave              the same commits, as CodeWave's tree of folders`,
		Example: `  quorum export --output card.pdf
  quorum export main...topic --format md
  quorum export --team --since 3m --output quarter.pdf
  quorum export v1.2...v1.3 --format changelog`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if err := f.settle(args, p.json); err != nil {
				return err
			}
			ctx := command.Context()
			return p.withProject(ctx, func(project *service.Project) error {
				if err := project.CheckEngine(ctx, f.scope.Engine); err != nil {
					return err
				}
				return p.export(ctx, project, f)
			})
		},
	}
	flags := command.Flags()
	flags.StringVar((*string)(&f.style.Format), "format", "", "pdf, html, md, json, csv, changelog or codewave (default: by --output's ending, or else pdf)")
	flags.StringVar(&f.output, "output", "", "the file or folder to write to; - is standard output (`PATH`)")
	flags.StringVar(&f.style.Paper, "paper", "", "a4 or letter (default: the setting output.paper)")
	flags.StringVar(&f.team, "team", "", "report on a period: the last 3 months, unless dates are given")
	flags.Lookup("team").NoOptDefVal = everyone
	flags.StringVar(&f.scope.Author, "author", "", "only the commits of `NAME`")
	flags.StringVar(&f.scope.Since, "since", "", "authored on or after `DATE` (2025-03-31, RFC 3339, or an age such as 30d)")
	flags.StringVar(&f.scope.Until, "until", "", "authored on or before `DATE`")
	flags.StringVar(&f.scope.Path, "path", "", "in a team report, only the commits that touch this file, folder or `GLOB`")
	flags.StringVar(&f.scope.Engine, "engine", "", "use the cards of `ENGINE` (default: builtin for a team report, or else the best there is)")
	flags.BoolVar(&f.staged, "staged", false, "the card of the staged work")
	flags.BoolVar(&f.current, "current", false, "the card of all uncommitted work")
	command.MarkFlagsMutuallyExclusive("staged", "current", "team")
	return command
}

// settle works out what was left unsaid, and refuses what cannot go together.
func (f *exportFlags) settle(args []string, asJSON bool) error {
	f.revision = cmp.Or(args...)
	ending := service.Format(strings.ToLower(strings.TrimPrefix(filepath.Ext(f.output), ".")))
	aliases := map[service.Format]service.Format{"markdown": service.Markdown, "htm": service.HTML}
	switch ending = cmp.Or(aliases[ending], ending); {
	case f.style.Format != "":
		f.style.Format = service.Format(strings.ToLower(string(f.style.Format)))
		f.style.Format = cmp.Or(aliases[f.style.Format], f.style.Format)
	case slices.Contains(service.Formats, ending):
		f.style.Format = ending
	case asJSON:
		f.style.Format = service.JSON
	default:
		f.style.Format = service.PDF
	}
	switch {
	case !slices.Contains(service.Formats, f.style.Format):
		return fault.New(fault.Usage, "the format must be pdf, html, md, json, csv, changelog or codewave, not %q", f.style.Format)
	case f.revision != "" && (f.staged || f.current):
		return fault.New(fault.Usage, "give a revision, --staged or --current, but only one")
	case f.namesWork() && f.narrows() && (!f.style.Format.ListsCards() || f.target().Origin != change.FromRange):
		return fault.New(fault.Usage, "a card is of one piece of work, so it takes no --team, --author, --path or dates")
	case f.scope.Path != "" && f.style.Format.ListsCards():
		return fault.New(fault.Usage, "--path narrows only a team report")
	case f.output == "-" && f.style.Format == service.CodeWave:
		return fault.New(fault.Usage, "CodeWave's tree is a folder, so it cannot go to standard output")
	}
	return nil
}

func (f *exportFlags) namesWork() bool { return f.revision != "" || f.staged || f.current }

func (f *exportFlags) narrows() bool {
	return f.team != "" || f.scope != service.Scope{Engine: f.scope.Engine}
}

func (f *exportFlags) target() service.Target {
	switch {
	case f.staged:
		return service.Target{Origin: change.FromStaged}
	case f.current:
		return service.Target{Origin: change.FromWorktree}
	}
	return service.RevisionTarget(cmp.Or(f.revision, "HEAD"))
}

func (p *Program) export(ctx context.Context, project *service.Project, f exportFlags) (err error) {
	var file service.File
	switch {
	case f.style.Format.ListsCards():
		return p.exportList(ctx, project, f)
	case f.narrows():
		if f.scope, err = p.catchUp(ctx, project, f.scope); err == nil {
			file, err = project.ExportTeam(ctx, f.scope, f.style)
		}
	default:
		evaluation, shownErr := project.Shown(ctx, f.target(), f.scope.Engine)
		if err = shownErr; err == nil {
			file, err = project.ExportCard(ctx, evaluation, f.style)
		}
	}
	if err != nil {
		return err
	}
	return p.save(file, f)
}

// catchUp gives a scope without a start the usual one, and makes the built-in cards that it and the period before need.
func (p *Program) catchUp(ctx context.Context, project *service.Project, scope service.Scope) (service.Scope, error) {
	const months = 3
	period, err := service.ParsePeriod(scope.Since, scope.Until, p.Now())
	if err != nil {
		return scope, err
	}
	if scope.Since == "" {
		end := cmp.Or(period.Until, p.Now())
		latest, err := project.LatestActivity(ctx, end)
		if err != nil {
			return scope, err
		}
		if !latest.IsZero() && latest.Before(end.AddDate(0, -months, 0)) && scope.Until == "" {
			end, scope.Until = latest.In(end.Location()), latest.In(end.Location()).Format(time.DateOnly)
			p.warn("there is no commit in the last %d months, so this covers those up to %s", months, scope.Until)
		}
		scope.Since = end.AddDate(0, -months, 1).Format(time.DateOnly)
		if period, err = service.ParsePeriod(scope.Since, scope.Until, p.Now()); err != nil {
			return scope, err
		}
	}
	backlog, err := project.Backlog(ctx, service.Period{Since: period.Before(p.Now()).Since, Until: period.Until})
	if err != nil {
		return scope, err
	}
	return scope, p.runWithBar(ctx, backlog, 0, nil)
}

func (p *Program) exportList(ctx context.Context, project *service.Project, f exportFlags) error {
	cards, err := p.chooseCards(ctx, project, f)
	if err != nil {
		return err
	}
	if f.style.Format == service.CodeWave {
		directory, err := project.OutputDirectory(project.Root())
		if err != nil {
			return err
		}
		result, err := project.WriteTree(ctx, cmp.Or(f.output, directory, ".evaluated-commits"), cards)
		if err != nil {
			return err
		} else if result.Written+result.Unreviewed == 0 {
			return service.ErrNoCards
		}
		return p.tell(result, result.Sentence())
	}
	var covers []string
	for _, part := range [][2]string{{"in", f.revision}, {"since", f.scope.Since}, {"until", f.scope.Until}} {
		if part[1] != "" {
			covers = append(covers, part[0]+" "+part[1])
		}
	}
	file, err := project.ExportList(cards, strings.Join(covers, ", "), f.style.Format)
	if err != nil {
		return err
	}
	return p.save(file, f)
}

func (p *Program) chooseCards(ctx context.Context, project *service.Project, f exportFlags) (service.Cards, error) {
	if f.namesWork() && f.target().Origin != change.FromRange {
		evaluation, err := project.Shown(ctx, f.target(), f.scope.Engine)
		return service.One(evaluation), err
	}
	period, err := service.ParsePeriod(f.scope.Since, f.scope.Until, p.Now())
	if err != nil {
		return nil, err
	}
	selection := service.Selection{Branch: f.revision, Period: period}
	if f.scope.Author != "" {
		selection.Authors = []string{f.scope.Author}
	}
	if !f.namesWork() && !f.narrows() && f.style.Format != service.Changelog && project.HasCards(ctx) {
		backlog, err := project.Backlog(ctx, period)
		if err == nil && len(backlog.Pending) > 0 {
			p.warn("this covers the stored cards; `quorum batch --all` adds the %s without an up-to-date one", text.Count(len(backlog.Pending), "commit"))
		}
		return project.Cards(ctx, selection, f.scope.Engine), err
	}
	commits, err := project.Select(ctx, selection)
	if err != nil {
		return nil, err
	}
	batch, err := project.NewBatch(ctx, commits, service.Options{})
	if err != nil {
		return nil, err
	}
	return project.CardsOf(ctx, commits, f.scope.Engine), p.runWithBar(ctx, batch, 0, nil)
}

// save sends text to standard output unless told otherwise, and PDF and HTML to a file in the current folder.
func (p *Program) save(file service.File, f exportFlags) error {
	isText, path := f.style.Format != service.PDF && f.style.Format != service.HTML, f.output
	if path == "-" && f.style.Format == service.PDF && isTerminal(p.Stdout) {
		return fault.New(fault.Usage, "a PDF would garble the terminal; name a file with --output")
	} else if path == "-" || path == "" && isText {
		_, err := p.Stdout.Write(file.Data)
		return err
	}
	if info, err := os.Stat(path); path == "" || err == nil && info.IsDir() || os.IsPathSeparator(path[len(path)-1]) {
		path = filepath.Join(path, file.Name)
	}
	if err := files.Write(path, file.Data); err != nil {
		return err
	}
	return p.tell(map[string]string{"path": path}, "Wrote "+text.Code(path)+".")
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
