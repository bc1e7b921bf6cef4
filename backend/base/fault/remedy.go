package fault

import "errors"

// Remedy is the way on from an error. The window offers it as a button, and the terminal as a command.
type Remedy struct {
	// Action tells the window which button to show. It is "" for a remedy that only the terminal needs.
	Action string
	// Command follows the error's own sentence in the terminal.
	Command string
}

// The actions that the window knows.
const (
	OpenSettings  = "settings"
	ResetSettings = "resetSettings"
	ShowCommits   = "commits"
	RestoreBackup = "restore"
	EvaluateAgain = "evaluateAgain"
)

type remedied struct {
	error
	remedy Remedy
}

func (r remedied) Unwrap() error { return r.error }

// WithRemedy attaches a remedy, and leaves the error's text as it is.
func WithRemedy(err error, action, command string) error {
	return remedied{err, Remedy{action, command}}
}

// RemedyOf is the zero Remedy if there is none.
func RemedyOf(err error) Remedy {
	found, _ := errors.AsType[remedied](err)
	return found.remedy
}

// InTerminal words an error with the command that mends it.
func InTerminal(err error) string {
	if command := RemedyOf(err).Command; command != "" {
		return err.Error() + "; " + command
	}
	return err.Error()
}
