package cli

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"quorum/backend/base/text"
)

// explainArguments makes the commands under one say what they take, where cobra would only count.
func explainArguments(parent *cobra.Command) {
	for _, command := range parent.Commands() {
		explainArguments(command)
		accepts := command.Args
		if accepts == nil {
			continue
		}
		command.Args = func(_ *cobra.Command, args []string) error {
			if accepts(command, args) == nil {
				return nil
			}
			if command.HasSubCommands() {
				return fmt.Errorf("%s has no command %q", command.Name(), args[0])
			}
			given := make([]string, len(args))
			for i, arg := range args {
				given[i] = strconv.Quote(arg)
			}
			_, takes, _ := strings.Cut(command.Use, " ")
			return fmt.Errorf("%s takes %s, and was given %s", command.Name(), cmp.Or(takes, "no argument"), cmp.Or(text.List(given, 4), "nothing"))
		}
	}
}

var valueKinds = map[string]string{"int": "a whole number", "float64": "a number", "bool": "true or false"}

func explainFlag(command *cobra.Command, err error) error {
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		flag := invalid.GetFlag()
		return fmt.Errorf("--%s takes %s, not %q", flag.Name, cmp.Or(valueKinds[flag.Value.Type()], "another value"), invalid.GetValue())
	}
	if bare, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		return fmt.Errorf("--%s needs a value", bare.GetFlag().Name)
	}
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return err
	}
	name, dashes := unknown.GetSpecifiedName(), "--"
	if short := unknown.GetSpecifiedShortnames(); short != "" {
		name, dashes = short, "-"
	}
	if _, notNumber := strconv.ParseFloat(name, 64); notNumber == nil {
		return fmt.Errorf("%s takes no negative number, such as %s", command.Name(), dashes+name)
	}
	if similar := nearestFlag(command, name); similar != "" {
		return fmt.Errorf("%s has no flag %s; did you mean --%s?", command.Name(), dashes+name, similar)
	}
	return fmt.Errorf("%s has no flag %s", command.Name(), dashes+name)
}

func nearestFlag(command *cobra.Command, typed string) (nearest string) {
	within := min(2, len(typed)/3)
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		if distance := levenshtein.ComputeDistance(typed, flag.Name); distance <= within {
			nearest, within = flag.Name, distance-1
		}
	})
	return nearest
}

// Cobra gives the flags that clash only within its sentence.
var clashingFlags = regexp.MustCompile(`\[([^\]]+)\] were all set$`)

func checkFlagGroups(command *cobra.Command) error {
	err := command.ValidateFlagGroups()
	if err == nil {
		return nil
	}
	if clash := clashingFlags.FindStringSubmatch(err.Error()); clash != nil {
		flags := strings.Fields("--" + strings.ReplaceAll(clash[1], " ", " --"))
		return fmt.Errorf("%s cannot be used together", text.List(flags, len(flags)))
	}
	return err
}
