package cardview

import (
	"quorum/backend/card"
	"quorum/backend/documents"
	"quorum/backend/documents/quality"
	"quorum/backend/render"
	"quorum/backend/render/doc"
)

// DocumentChanges lists what a change did to its documents' scores.
func DocumentChanges(card *card.Card) (blocks []doc.Block) {
	for _, changed := range card.Documents {
		item := documents.AssessmentBlocks([]quality.Assessment{changed.After})[0].(doc.Item)
		before := "new"
		if changed.Before != nil {
			before = render.Exact(*changed.Before)
		}
		item.Tag, item.Blocks = before+" → "+item.Tag, item.Blocks[1:]
		blocks = append(blocks, item)
	}
	return blocks
}
