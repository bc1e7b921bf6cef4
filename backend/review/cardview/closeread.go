package cardview

import (
	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/render"
	"quorum/backend/render/doc"
)

const closeReadNote = "A close read asks a person to look. It blames nobody, costs no points and is in no profile."

// CloseReads is the section that lists up to so many of a card's close reads. It has no blocks if there are none.
func (v View) CloseReads(most int) doc.Section {
	reads, section := v.Card.CloseRead, doc.Section{Title: "Close reads"}
	for _, read := range reads[:min(most, len(reads))] {
		section.Blocks = append(section.Blocks, CloseReadItem(read))
	}
	if len(reads) > most {
		section.Blocks = append(section.Blocks, render.Muted("Left out: %s.", text.Count(len(reads)-most, "more close read")))
	}
	if len(reads) > 0 {
		section.Blocks = append(section.Blocks, render.Muted(closeReadNote))
	}
	return section
}

// CloseReadText is a close read as plain text: its reason, and then what was seen.
func CloseReadText(read card.CloseRead) string {
	return text.Capitalize(string(read.Reason)) + ". " + read.Message
}

// CloseReadItem is a close read as an item of a report.
func CloseReadItem(read card.CloseRead) doc.Item {
	return doc.Item{
		Tone: doc.Fair, Tag: text.Capitalize(string(read.Reason)), Place: place(read.File, read.Line, read.Side),
		Blocks: []doc.Block{render.Prose(read.Message), excerpt(read.Excerpt, read.Line, doc.Fair)},
	}
}
