package fault

// Recover turns a panic into an error. It must be deferred. Unlike jobs.Recover it logs nothing, since the cause may hold users' text.
func Recover(err *error) {
	if cause := recover(); cause != nil {
		*err = OfPanic(cause)
	}
}

// OfPanic is the error for what recover returned.
func OfPanic(cause any) error { return New(Internal, "a bug in Quorum stopped it (%v)", cause) }
