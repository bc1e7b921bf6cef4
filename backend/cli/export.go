package cli

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"quorum/backend/app"
	"quorum/backend/base/fault"
	"quorum/backend/base/files"
	"quorum/backend/base/text"
	"quorum/backend/change"
	"quorum/backend/exchange"
	"quorum/backend/metrics/history"
	"quorum/backend/render"
	"quorum/backend/repository"
)

// everyone is what --team means without a name. A team cannot be called so.
const everyone = "*"

// exportFlags is one call of export.
type exportFlags struct {
	style                     render.Style
	filter                    history.Filter
	revision, team, output    string
	staged, current, profiles bool
	months                    int
}

func (p *Program) exportCommand() *cobra.Command {
	var f exportFlags
	command := &cobra.Command{
		Use:   "export [REV | BASE...REV]",
		Short: "Write a card, a team report, profiles or a list of cards as a file",
		Long: `Write a report to hand on. Built-in cards are made as needed; a model is never asked.

pdf, html, md, json   the card of REV (HEAD by default), the team report with --team or dates,
                      one person's profile and OKRs with --author, or everyone's with --profiles
csv, changelog        REV, each commit of BASE...REV, or the commits of a period
codewave              the same commits, as CodeWave's tree of folders
aiwg                  every record of tokens and feedback, as AIWG's files`,
		Example: `  quorum export --output card.pdf
  quorum export main...topic --format md
  quorum export --team --since 3m --output quarter.pdf
  quorum export v1.2...v1.3 --format changelog`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			ctx := command.Context()
			if strings.EqualFold(string(f.style.Format), "aiwg") {
				return p.exportAIWG(ctx, f.output)
			}
			if err := f.settle(args, p.json); err != nil {
				return err
			}
			return p.withProject(ctx, func(project *app.Project) error {
				if err := project.History.CheckEngine(ctx, f.filter.Engine); err != nil {
					return err
				}
				return p.export(ctx, project, f)
			})
		},
	}
	flags := command.Flags()
	flags.StringVar(
		(*string)(&f.style.Format),
		"format",
		"",
		"pdf, html, md, json, csv, changelog, codewave or aiwg (default: by --output's ending, or else pdf)",
	)
	flags.StringVar(&f.output, "output", "", "the file or folder to write to; - is standard output (`PATH`)")
	flags.StringVar(&f.style.Paper, "paper", "", "a4 or letter (default: the setting output.paper)")
	flags.StringVar(&f.team, "team", "", "report on everyone, or on the saved team `NAME`, for 3 months unless dates are given")
	flags.Lookup("team").NoOptDefVal = everyone
	flags.StringVar(&f.filter.Author, "author", "", "the profile and OKRs of `NAME`; with --team or in a list, only their commits")
	flags.BoolVar(&f.profiles, "profiles", false, "the profile and OKRs of everyone, or of the --team")
	flags.IntVar(&f.months, "months", 3, "without --since, cover `N` months")
	flags.StringVar(&f.filter.Since, "since", "", "authored on or after `DATE` (2025-03-31, RFC 3339, or an age such as 30d)")
	flags.StringVar(&f.filter.Until, "until", "", "authored on or before `DATE`")
	flags.StringVar(&f.filter.Path, "path", "", "in a team report, only the commits that touch this file, folder or `GLOB`")
	flags.StringVar(
		&f.filter.Engine,
		"engine",
		"",
		"use the cards of `ENGINE` (default: builtin for a team report, or else the best there is)",
	)
	flags.BoolVar(&f.staged, "staged", false, "the card of the staged work")
	flags.BoolVar(&f.current, "current", false, "the card of all uncommitted work")
	command.MarkFlagsMutuallyExclusive("staged", "current", "team")
	command.MarkFlagsMutuallyExclusive("months", "since")
	return command
}

// settle works out what was left unsaid, and refuses what cannot go together.
func (f *exportFlags) settle(args []string, asJSON bool) error {
	// A flag whose value is optional leaves "--team NAME" as an argument.
	f.revision = cmp.Or(args...)
	if f.team == everyone && f.revision != "" {
		f.team, f.revision = f.revision, ""
	}
	if f.team != everyone {
		f.filter.Team = f.team
	}
	ending := render.Format(strings.ToLower(strings.TrimPrefix(filepath.Ext(f.output), ".")))
	aliases := map[render.Format]render.Format{"markdown": render.Markdown, "htm": render.HTML}
	ending = cmp.Or(aliases[ending], ending)
	switch {
	case f.style.Format != "":
		f.style.Format = render.Format(strings.ToLower(string(f.style.Format)))
		f.style.Format = cmp.Or(aliases[f.style.Format], f.style.Format)
	case slices.Contains(exchange.Formats, ending):
		f.style.Format = ending
	case ending != "" && !isFolder(f.output):
		return fault.New(fault.Usage, "no format goes with the ending of %s; name one with --format", f.output)
	case asJSON:
		f.style.Format = render.JSON
	default:
		f.style.Format = render.PDF
	}
	switch {
	case !slices.Contains(exchange.Formats, f.style.Format):
		return fault.New(fault.Usage, "the format must be pdf, html, md, json, csv, changelog, codewave or aiwg, not %q", f.style.Format)
	case f.revision != "" && (f.staged || f.current):
		return fault.New(fault.Usage, "give a revision, --staged or --current, but only one")
	case f.namesWork() && f.narrows() && (!exchange.ListsCards(f.style.Format) || f.target().Origin != change.FromRange):
		return fault.New(fault.Usage, "a card is of one piece of work, so it takes no --team, --author, --path or dates")
	case f.filter.Path != "" && (exchange.ListsCards(f.style.Format) || f.aboutPeople()):
		return fault.New(fault.Usage, "--path narrows only a team report")
	case f.profiles && exchange.ListsCards(f.style.Format):
		return fault.New(fault.Usage, "profiles are written as pdf, html, md or json")
	case f.months < 1:
		return fault.New(fault.Usage, "--months must be 1 or more, not %d", f.months)
	case f.output == "-" && f.style.Format == exchange.CodeWave:
		return fault.New(fault.Usage, "CodeWave's tree is a folder, so it cannot go to standard output")
	}
	return nil
}

func (f *exportFlags) namesWork() bool { return f.revision != "" || f.staged || f.current }

func (f *exportFlags) narrows() bool {
	return f.team != "" || f.profiles || f.filter.Since+f.filter.Until+f.filter.Author+f.filter.Path != ""
}

func (f *exportFlags) aboutPeople() bool { return f.profiles || f.filter.Author != "" && f.team == "" }

func (f *exportFlags) target() repository.Target {
	switch {
	case f.staged:
		return repository.Target{Origin: change.FromStaged}
	case f.current:
		return repository.Target{Origin: change.FromWorktree}
	}
	return repository.RevisionTarget(cmp.Or(f.revision, "HEAD"))
}

func (p *Program) export(ctx context.Context, project *app.Project, f exportFlags) (err error) {
	var file render.File
	switch {
	case exchange.ListsCards(f.style.Format):
		return p.exportList(ctx, project, f)
	case f.narrows():
		f.filter, err = p.evaluateOutdated(ctx, project, f.filter, f.months)
		if err != nil {
			return err
		}
		if s := f.filter; f.aboutPeople() {
			file, err = project.Profiles.Export(ctx, s, s.Author, f.style)
		} else {
			file, err = project.Trends.ExportTeam(ctx, s, f.style)
		}
	default:
		evaluation, shownErr := project.Reviewer.Shown(ctx, f.target(), f.filter.Engine)
		err = shownErr
		if err == nil {
			file, err = project.Exporter.Card(ctx, evaluation, f.style)
		}
	}
	if err != nil {
		return err
	}
	return p.save(file, f)
}

// save sends text to standard output unless told otherwise, and PDF and HTML to a file in the current folder.
func (p *Program) save(file render.File, f exportFlags) error {
	isText, path := f.style.Format != render.PDF && f.style.Format != render.HTML, f.output
	if path == "-" && f.style.Format == render.PDF && isTerminal(p.Stdout) {
		return fault.New(fault.Usage, "a PDF would garble the terminal; name a file with --output")
	}
	if path == "-" || path == "" && isText {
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
