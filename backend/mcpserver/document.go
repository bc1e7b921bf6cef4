package mcpserver

import (
	"context"
	"quorum/backend/app"
	"quorum/backend/documents"
	"quorum/backend/documents/quality"
)

type documentInput struct {
	Path string `json:"path" jsonschema:"a Markdown file's path from the top of the repository"`
	Type string `json:"type,omitempty" jsonschema:"adr, use-case, test-plan, sad or one of the user's own; detected if it is left out"`
}

type documentAnswer struct {
	Path         string          `json:"path"`
	Type         *string         `json:"type" jsonschema:"null for a document of no known type, which has no score"`
	Score        *float64        `json:"score" jsonschema:"of 100"`
	Grade        *string         `json:"grade"`
	Missing      []quality.Check `json:"missing"`
	Antipatterns []quality.Check `json:"antipatterns"`
	Omitted      int             `json:"omitted"`
}

func (a *documentAnswer) shorten() bool {
	return dropLast(&a.Missing, &a.Omitted) || dropLast(&a.Antipatterns, &a.Omitted)
}

func assessDocument(_ context.Context, project *app.Project, in documentInput) (*documentAnswer, error) {
	path, err := inside(project, in.Path)
	if err != nil {
		return nil, err
	}
	page, err := project.Documents.Page(documents.Preview{Path: path, Type: in.Type})
	a := page.Assessment
	return &documentAnswer{Path: path, Type: a.Type, Score: a.Score, Grade: a.Grade, Missing: a.Missing, Antipatterns: a.Antipatterns}, err
}
