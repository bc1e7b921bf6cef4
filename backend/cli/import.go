package cli

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"quorum/backend/app"
	"quorum/backend/base/fault"
	"quorum/backend/base/text"
	"quorum/backend/change"
	"quorum/backend/exchange"
)

func (p *Program) importCommand() *cobra.Command {
	var takeSettings bool
	command := &cobra.Command{
		Use:   "import PATH",
		Short: "Read CodeWave's .evaluated-commits folder, or AIWG's .aiwg",
		Long: "Read CodeWave's .evaluated-commits folder into this repository's cards, or the records and budget of an .aiwg folder.\n" +
			"Importing again adds nothing twice.",
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return p.withApp(command.Context(), func(a *app.App) error {
				var project *app.Project
				result, err := exchange.Import(command.Context(), args[0], a.AIWG, func() (_ exchange.Importer, err error) {
					project, err = a.OpenProject(command.Context(), p.repo)
					if err != nil {
						return exchange.Importer{}, err
					}
					return project.Importer, nil
				})
				if project != nil {
					project.Close()
				}
				return errors.Join(p.printImport(result, err), p.offerSettings(result.Settings, takeSettings))
			})
		},
	}
	command.Flags().BoolVar(&takeSettings, "settings", false, "also take over .codewave.config.json, without asking")
	return command
}

func (p *Program) offerSettings(offer *exchange.SettingsOffer, isAccepted bool) error {
	if offer == nil {
		return nil
	}
	p.warn("%s", offer.Sentence)
	isAccepted = isAccepted || p.askToGoOn("take them over", "declined") == nil
	if !isAccepted {
		p.warn("the settings are unchanged; pass --settings to take them over")
		return nil
	}
	if err := p.Paths.Settings.SetAll(offer.Values); err != nil {
		return err
	}
	p.warn("they are taken over")
	return nil
}

func (p *Program) printImport(result exchange.ImportResult, err error) error {
	if err != nil {
		return err
	}
	for _, problem := range result.Problems {
		p.warn("%s", problem)
	}
	if len(result.Problems) > 0 {
		err = fault.New(fault.Invalid, "%s could not be read; the rest was imported", text.Count(len(result.Problems), "file"))
	}
	summary := result.Summary
	if len(result.Missing) > 0 {
		summary += "\nThis repository lacks these commits. Their cards are stored; fetch them and import again to join the two."
	}
	for _, missing := range result.Missing {
		summary += "\n  " + cmp.Or(change.ShortHash(missing.Commit), missing.Directory) + "  " + missing.Subject
	}
	printErr := p.tell(result, summary)
	return cmp.Or(printErr, err)
}
