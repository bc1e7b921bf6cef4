package quality

import (
	"strings"

	"github.com/samber/lo"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer"
	mdtext "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// Block is a paragraph, list or the like, as HTML that holds no script, link or image.
type Block struct {
	Line int    `json:"line"`
	HTML string `json:"html"`
}

var markdown = goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough),
	goldmark.WithRendererOptions(renderer.WithNodeRenderers(util.Prioritized(linklessRenderer{}, 0))))

// linklessRenderer keeps the words of links and images, since a repository's document must not make the window load or leave.
type linklessRenderer struct{}

func (linklessRenderer) RegisterFuncs(register renderer.NodeRendererFuncRegisterer) {
	for _, kind := range []ast.NodeKind{ast.KindLink, ast.KindImage, ast.KindAutoLink} {
		register.Register(kind, func(out util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
			markup := lo.Ternary(entering, "<u>", "</u>")
			if link, isAuto := node.(*ast.AutoLink); isAuto && entering {
				markup += string(util.EscapeHTML(link.Label(source)))
			}
			_, err := out.WriteString(markup)
			return ast.WalkContinue, err
		})
	}
}

// Blocks renders the document.
func (d *Document) Blocks() ([]Block, error) {
	source, all := []byte(d.Text), []Block{}
	if d.matter > 0 {
		all = append(all, Block{1, "<pre>" + string(util.EscapeHTML(source[:d.matter])) + "</pre>"})
		blank(source[:d.matter])
	}
	line, counted := 1, 0
	for node := markdown.Parser().Parse(mdtext.NewReader(source)).FirstChild(); node != nil; node = node.NextSibling() {
		if at := node.Pos(); at > counted && at <= len(d.Text) {
			line, counted = line+strings.Count(d.Text[counted:at], "\n"), at
		}
		var out strings.Builder
		if err := markdown.Renderer().Render(&out, source, node); err != nil {
			return nil, err
		}
		all = append(all, Block{line, out.String()})
	}
	return all, nil
}
