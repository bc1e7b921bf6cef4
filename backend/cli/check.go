package cli

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"quorum/backend/app"
	"quorum/backend/base/fault"
	"quorum/backend/change"
	"quorum/backend/config"
	"quorum/backend/evaluation/evidence"
	"quorum/backend/repository"
	"quorum/backend/review"
	"quorum/backend/review/gate"
)

type checkFlags struct {
	staged, current bool
	failOn          []string
	failUnder       float64
	format          string
	reports         reportFlags
}

func (p *Program) checkCommand() *cobra.Command {
	var f checkFlags
	command := &cobra.Command{
		Use:   "check [REV | BASE...REV]",
		Short: "Decide whether a change may land, in CI or in a hook",
		Long: "Decide whether a change may land. It exits with 3 on a critical finding or on what the flags name,\n" +
			"and with 1 if it could not read the whole change. It asks no model, and stores nothing.\n" +
			"With no argument it checks what HEAD adds to the base that CI names, or else to the integration branch.",
		Example: `  quorum check
  quorum check --staged
  quorum check main...topic --fail-on major,close-read --format sarif`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			request, err := f.request(command, args)
			if err != nil {
				return err
			}
			if p.json && !command.Flags().Changed("format") {
				f.format = "json"
			}
			return p.withGate(command.Context(), func(g gate.Gate) error { return p.check(command.Context(), g, request, f.format) })
		},
	}
	flags := command.Flags()
	flags.BoolVar(&f.staged, "staged", false, "check the staged work")
	flags.BoolVar(&f.current, "current", false, "check all uncommitted work, new files included")
	flags.StringArrayVar(
		&f.failOn,
		"fail-on",
		nil,
		"also fail on these `CONDITIONS`, with commas between: critical, major, minor or close-read",
	)
	flags.Float64Var(&f.failUnder, "fail-under", 0, "also fail if the score is under `SCORE`")
	flags.StringVar(&f.format, "format", "text", "write `FORMAT`: "+strings.Join(gate.Formats, ", "))
	f.reports.addTo(command)
	command.MarkFlagsMutuallyExclusive("staged", "current")
	return command
}

func (f *checkFlags) request(command *cobra.Command, args []string) (request gate.Request, err error) {
	switch {
	case len(args) > 0 && (f.staged || f.current):
		return request, fault.New(fault.Usage, "give a revision or one of --staged and --current, not both")
	case !slices.Contains(gate.Formats, f.format):
		return request, fault.New(fault.Usage, "--format takes %s, not %q", strings.Join(gate.Formats, ", "), f.format)
	case f.staged:
		request.Target = repository.Target{Origin: change.FromStaged}
	case f.current:
		request.Target = repository.Target{Origin: change.FromWorktree}
	case len(args) > 0:
		request.Target = repository.RevisionTarget(args[0])
	}
	if f.failOn != nil {
		var conditions config.Conditions
		if err := config.ConditionKeys.Set(&conditions, "check.failOn", strings.Join(f.failOn, ",")); err != nil {
			return request, fault.New(fault.Usage, "--fail-on%s", strings.TrimPrefix(err.Error(), "check.failOn"))
		}
		request.FailOn = append([]string{}, conditions.FailOn...)
	}
	if command.Flags().Changed("fail-under") {
		request.FailUnder = &f.failUnder
	}
	request.Reports, err = f.reports.read()
	return request, cmp.Or(checkLeastScore(f.failUnder), err)
}

func checkLeastScore(failUnder float64) error {
	if !(failUnder >= 0 && failUnder <= 10) {
		return fault.New(fault.Usage, "--fail-under must be a score from 1 to 10, not %v", failUnder)
	}
	return nil
}

// withGate works in a home that is empty or cannot be written. There the user has no settings or marks of their own.
func (p *Program) withGate(ctx context.Context, work func(gate.Gate) error) error {
	project, closeAll, err := app.OpenIfStored(ctx, p.Environment, p.repo, func(cause error) {
		p.warn("going on without your own settings and marks: %s", cause)
	})
	if err != nil {
		return err
	}
	return errors.Join(work(project.Gate), closeAll())
}

func (p *Program) check(ctx context.Context, g gate.Gate, request gate.Request, format string) (err error) {
	if request.Target.Origin == "" {
		request.Target, err = g.DefaultTarget(ctx)
		if err != nil {
			return err
		}
	}
	result, err := g.Check(ctx, request)
	if err != nil {
		return err
	}
	for _, warning := range result.Warnings {
		p.warn("%s", gate.Harmless(warning))
	}
	written, err := result.Write(format, p.Version)
	if err == nil {
		_, err = p.Stdout.Write(written)
	}
	return cmp.Or(err, result.Err())
}

type reportFlags struct{ coverage, sarif []string }

func (f *reportFlags) addTo(command *cobra.Command) {
	flags := command.Flags()
	flags.StringArrayVar(
		&f.coverage,
		"coverage",
		nil,
		"score the tests by the coverage in `FILE`: LCOV, Cobertura, JaCoCo or Go's; may be repeated",
	)
	flags.StringArrayVar(&f.sarif, "sarif", nil, "add the results in another tool's SARIF `FILE` that are on changed lines; may be repeated")
}

func (f *reportFlags) read() ([]*evidence.Report, error) {
	reports, err := review.ReadReports(slices.Concat(f.coverage, f.sarif))
	for i, report := range reports {
		if report.IsCoverage && i >= len(f.coverage) {
			return nil, fault.New(fault.Invalid, "%s is a coverage report, not SARIF; give it with --coverage", report.Path)
		}
		if !report.IsCoverage && i < len(f.coverage) {
			return nil, fault.New(fault.Invalid, "%s is SARIF, not a coverage report; give it with --sarif", report.Path)
		}
	}
	return reports, err
}
