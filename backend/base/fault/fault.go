// Package fault defines errors that carry a code for programs and a sentence for people.
package fault

import (
	"errors"
	"fmt"
)

// Code says what kind of thing went wrong.
type Code string

// The kinds of error.
const (
	Internal    Code = "internal"    // a bug, or a failure of the machine
	Usage       Code = "usage"       // the request itself is malformed
	Invalid     Code = "invalid"     // the input cannot be read as what it should be
	NotFound    Code = "not-found"   // the thing asked for does not exist
	Unavailable Code = "unavailable" // it exists, but not on this machine
	Conflict    Code = "conflict"    // someone else has changed it since it was read
	Gate        Code = "gate"        // the work was done and fell below a threshold
)

// Error is an error whose text is fit to show to a user.
type Error struct {
	Code Code
	err  error
}

// New formats an error as fmt.Errorf does and gives it a code.
func New(code Code, format string, args ...any) error {
	return &Error{Code: code, err: fmt.Errorf(format, args...)}
}

func (e *Error) Error() string { return e.err.Error() }

func (e *Error) Unwrap() error { return e.err }

// Is reports whether the outermost coded error in err's chain has the given code.
func Is(err error, code Code) bool {
	coded, ok := errors.AsType[*Error](err)
	return ok && coded.Code == code
}
