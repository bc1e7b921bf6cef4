//go:build bindings

package main

import "embed"

// Wails generates the bindings before the page that needs them has been built, so there is nothing to embed yet.
var assets embed.FS
