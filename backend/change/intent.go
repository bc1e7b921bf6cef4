package change

// Intent is the kind of work that a change is.
type Intent string

// The kinds of work.
const (
	Feature     Intent = "feature"
	Fix         Intent = "fix"
	Performance Intent = "performance change"
	Refactoring Intent = "refactoring"
	Revert      Intent = "revert"
	Testing     Intent = "test change"
	Writing     Intent = "documentation change"
	Upkeep      Intent = "maintenance change"
	Unstated    Intent = "code change"
)
