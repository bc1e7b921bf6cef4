package card

// CloseReadReason says why a person should look at a change.
type CloseReadReason string

// The reasons. HighRisk depends on the repository's other changes, so it is laid over a stored card and never stored in it.
const (
	GuardWeakened CloseReadReason = "a guard is weakened"
	DataLoss      CloseReadReason = "data can be lost"
	AccessWidens  CloseReadReason = "access widens"
	CheckSoftened CloseReadReason = "a check is softened"
	ContractBreak CloseReadReason = "the contract breaks"
	HighRisk      CloseReadReason = "risk is high"
)

// CloseRead says that a person should look, and where. It blames nobody, costs no points and is in no profile.
// Line counts from 1 and is 0 for a whole file. File is empty for the whole change.
type CloseRead struct {
	Reason  CloseReadReason `json:"reason"`
	File    string          `json:"file"`
	Line    int             `json:"line"`
	Side    Side            `json:"side"`
	Message string          `json:"message"`
	Excerpt []ExcerptLine   `json:"excerpt"`
}
