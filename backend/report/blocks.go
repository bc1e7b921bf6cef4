package report

import (
	"fmt"

	"quorum/backend/render/doc"
)

func muted(format string, args ...any) doc.Paragraph {
	return doc.Paragraph{Text: doc.Sentence(fmt.Sprintf(format, args...)), Muted: true}
}

func prose(sentence string) doc.Paragraph { return doc.Paragraph{Text: doc.Sentence(sentence)} }

func bullets(lead string, items []string) (list doc.Bullets) {
	for _, item := range items {
		list = append(list, doc.Sentence(lead+item))
	}
	return list
}
