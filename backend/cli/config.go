package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"quorum/backend/app"
	"quorum/backend/base/fault"
	"quorum/backend/config"
)

func (p *Program) configCommand() *cobra.Command {
	var initialise, reset, setKey, models, test, writeTeam, updatePrices bool
	var get, budgetFile, pricesFrom string
	var assignments []string
	command := &cobra.Command{
		Use:   "config",
		Short: "Show or change the settings",
		Long:  "Show or change the settings. Keys that start with \"repository.\" belong to the repository named by --repo.",
		Example: `  quorum config --set agents.maxRounds=2
  quorum config --set repository.disabledRules=debt-marker,long-function
  quorum config --set 'repository.files.generated=api/client/**'`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			switch ctx, file := command.Context(), p.Paths.Settings; {
			case initialise:
				if err := file.Init(); err != nil {
					return err
				}
				_, err := fmt.Fprintln(p.Stdout, file)
				return err
			case reset:
				backup, err := file.Reset()
				if backup != "" {
					p.warn("the settings are the defaults again; the old ones are in %s", backup)
				}
				return err
			case setKey || models || test:
				return p.withApp(ctx, func(a *app.App) error { return p.configureModel(ctx, a, setKey, test) })
			case updatePrices || pricesFrom != "":
				return p.withApp(ctx, func(a *app.App) error {
					sentence, err := a.Models.RenewPrices(ctx, pricesFrom)
					if err != nil {
						return err
					}
					return p.tell(map[string]string{"summary": sentence}, sentence)
				})
			case writeTeam:
				return p.withProject(ctx, func(project *app.Project) error {
					sentence, err := project.WriteTeamFile(ctx)
					if err != nil {
						return err
					}
					return p.tell(map[string]string{"summary": sentence}, sentence)
				})
			case budgetFile != "":
				return file.ImportBudget(budgetFile)
			case len(assignments) > 0:
				return p.assign(ctx, assignments)
			case command.Flags().Changed("get"):
				return p.printSetting(ctx, get)
			default:
				return p.printSettings(ctx)
			}
		},
	}
	flags := command.Flags()
	flags.BoolVar(&initialise, "init", false, "write the settings file with every key in it, and print its path")
	flags.Bool("list", false, "print every setting (the default)")
	flags.StringVar(&get, "get", "", "print the value of `KEY`")
	flags.StringArrayVar(&assignments, "set", nil, "change a setting, as `KEY=VALUE`; may be repeated")
	flags.BoolVar(&reset, "reset", false, "return to the defaults, keeping the old file as a backup")
	flags.BoolVar(&setKey, "set-key", false, "read the provider's API key from standard input and keep it; an empty one is removed")
	flags.BoolVar(&models, "models", false, "list the provider's models")
	flags.BoolVar(&test, "test", false, "ask the model one short question")
	flags.StringVar(&budgetFile, "import-budget", "", "take the budget from AIWG's context-budget.json in `FILE`")
	flags.BoolVar(&writeTeam, "write-team", false, "put your settings and mutes for this repository into its "+config.TeamFile)
	flags.BoolVar(&updatePrices, "update-prices", false, "renew the models' prices from LiteLLM's public list")
	flags.StringVar(&pricesFrom, "prices-from", "", "renew them from a copy of that list, at a `URL` or in a file")
	command.MarkFlagsMutuallyExclusive(
		"update-prices",
		"write-team",
		"init",
		"list",
		"get",
		"set",
		"reset",
		"set-key",
		"models",
		"test",
		"import-budget",
	)
	return command
}

func (p *Program) assign(ctx context.Context, assignments []string) error {
	for _, assignment := range assignments {
		key, value, found := strings.Cut(assignment, "=")
		var err error
		key = strings.TrimSpace(key)
		switch {
		case !found:
			err = fault.New(fault.Usage, "--set takes KEY=VALUE, not %q", assignment)
		case strings.HasPrefix(key, config.RepositoryPrefix):
			err = p.withProject(ctx, func(project *app.Project) error { return project.Repo.Set(ctx, key, value) })
		default:
			err = p.Paths.Settings.Set(key, value)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (p *Program) entries(ctx context.Context, ofRepository bool) (entries []config.Entry, err error) {
	if !ofRepository {
		settings, err := p.Paths.Settings.Load()
		return config.Keys.Entries(settings), err
	}
	err = p.withProject(ctx, func(project *app.Project) error {
		settings, err := project.Repo.Settings(ctx)
		entries = config.RepositoryKeys.Entries(settings)
		return err
	})
	return entries, err
}

func (p *Program) printSetting(ctx context.Context, key string) error {
	entries, err := p.entries(ctx, strings.HasPrefix(key, config.RepositoryPrefix))
	at := slices.IndexFunc(entries, func(entry config.Entry) bool { return entry.Key == key })
	switch {
	case err != nil:
		return err
	case at < 0:
		return config.UnknownKey(key)
	case p.json:
		return p.printJSON(entries[at].Value, false)
	}
	out := p.newPrinter()
	out.line(out.paint(plain, entries[at].String()))
	return out.err
}

func (p *Program) printSettings(ctx context.Context) error {
	entries, err := p.entries(ctx, false)
	if err != nil {
		return err
	}
	own, err := p.entries(ctx, true)
	if err != nil && !fault.Is(err, fault.NotFound) {
		return err
	}
	out, values := p.newPrinter(), map[string]any{}
	for _, entry := range append(entries, own...) {
		values[entry.Key] = entry.Value
		if !p.json {
			out.line(entry.Key, "=", out.paint(plain, entry.String()))
		}
	}
	if p.json {
		return p.printJSON(values, true)
	}
	return out.err
}
