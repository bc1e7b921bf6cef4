//go:build (desktop || dev) && !bindings

// Package frontend embeds the built page.
package frontend

import "embed"

// Assets is the built page.
//
//go:embed all:dist
var Assets embed.FS
