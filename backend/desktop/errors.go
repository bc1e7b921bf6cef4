package desktop

import (
	"quorum/backend/base/fault"
	"quorum/backend/store"
)

// FormatError hands an error to the page as JSON in a string, which is all that Wails carries. shared/errors.ts reads it.
func FormatError(err error) any {
	return store.JSON(map[string]any{
		"message":    err.Error(),
		"remedy":     fault.RemedyOf(err).Action,
		"isConflict": fault.Is(err, fault.Conflict),
	})
}
