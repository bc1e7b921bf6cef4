package measures

// These measure one file or area, which a key result names. No single commit has a value of them, and no profile lists them.
var (
	FileHealth = &Measure{
		ID: "fileHealth", Name: "the health", Before: "of", Unit: Points, Good: 7.5, Ideal: 9, Step: 0.5,
	}
	LongestFunction = &Measure{
		ID: "longestFunction", Name: "the length of the longest function", Unit: Statements, Good: 30, Ideal: 15, Step: 5,
	}
	TestChanges = &Measure{
		ID: "testChangeCount", Name: "the number of changes that add tests", Before: "for", Unit: Number, Good: 2, Ideal: 3, Step: 2,
	}
	OtherAuthors = &Measure{
		ID: "otherAuthorCount", Name: "the number of other people with three changes or more", Unit: Number, Good: 1, Ideal: 2, Step: 1,
	}
	OthersShare = &Measure{
		ID: "otherAuthorShare", Name: "other people's share of the changes", Unit: Share, Good: 0.3, Ideal: 0.5, Step: 0.25,
	}
)

// OfPlaces lists them.
var OfPlaces = []*Measure{FileHealth, LongestFunction, TestChanges, OtherAuthors, OthersShare}

// NeedsPlace is true of those in OfPlaces.
func (m *Measure) NeedsPlace() bool { return m.of == nil }
