package syntax

// The languages of which only comments and strings are known.
var (
	Hashed = define(Language{
		Name: "Script", extensions: ".fish .ps1 .pl .pm .r .ex .exs .jl .nim .tcl .awk",
		interpreters: "fish pwsh perl Rscript elixir julia tclsh awk",
		literals:     []literal{spacedComment("#"), doubleQuoted, singleQuoted},
	})
	CStyle = define(Language{
		Name: "C-style", extensions: ".groovy .m .mm .zig .sol .proto .css .scss .less .fs .v .cu",
		literals: []literal{spacedComment("//"), blockComment("/*", "*/"), doubleQuoted, singleQuoted},
	})
	Dashed = define(Language{
		Name: "SQL-style", extensions: ".sql .lua .hs .elm",
		literals: []literal{lineComment("--"), blockComment("/*", "*/"), doubleQuoted, singleQuoted},
	})
	Markup = define(Language{
		Name: "Markup", extensions: ".html .htm .xml .xsl .erb .jinja .j2 .tmpl .hbs .twig .jsp .cshtml .csproj",
		literals: []literal{blockComment("<!--", "-->")},
	})
	Settings = define(Language{
		Name: "Settings", extensions: ".yml .yaml .toml .ini .cfg .conf .properties .env .tf .mk .cmake makefile dockerfile gemfile .gitignore",
		literals: []literal{spacedComment("#")},
	})
	Plain = define(Language{Name: "Text"})
)
