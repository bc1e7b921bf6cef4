package card

// SearchScope names what to search.
type SearchScope string

// The stores.
const (
	InDiff SearchScope = "diff"
	InDocs SearchScope = "docs"
	InBoth SearchScope = "both"
)

// Search is the record of one search.
type Search struct {
	AgentName string `json:"agentName"`
	Query     string `json:"query"`
	// Timestamp is in milliseconds since 1970.
	Timestamp             int64       `json:"timestamp"`
	StoreQueried          SearchScope `json:"storeQueried"`
	ResultCount           int         `json:"resultCount"`
	DocResultCount        int         `json:"docResultCount"`
	RelevantFiles         []string    `json:"relevantFiles"`
	AverageRelevanceScore float64     `json:"averageRelevanceScore"`
	FoundResults          bool        `json:"foundResults"`
}
