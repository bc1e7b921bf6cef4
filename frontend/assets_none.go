//go:build (!desktop && !dev) || bindings

// Package frontend embeds the built page.
package frontend

import "embed"

// Assets is empty: the command-line build has no page, and Wails generates the bindings before the page has been built.
var Assets embed.FS
