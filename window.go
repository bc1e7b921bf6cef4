//go:build desktop || dev || bindings

package main

import (
	"context"
	_ "embed"
	"fmt"
	"log/slog"
	"runtime"
	"strings"

	"github.com/wailsapp/wails/v2"
	"github.com/wailsapp/wails/v2/pkg/menu"
	"github.com/wailsapp/wails/v2/pkg/options"
	"github.com/wailsapp/wails/v2/pkg/options/assetserver"
	"github.com/wailsapp/wails/v2/pkg/options/linux"

	"quorum/backend/fault"
	"quorum/backend/service"
)

//go:embed build/appicon.png
var icon []byte

func openWindow(ctx context.Context, env service.Environment, dir string) (err error) {
	// Wails panics when GTK finds no display. Catching that also covers a display that is named but dead.
	defer func() {
		if cause := recover(); cause != nil && strings.Contains(fmt.Sprint(cause), "GTK") {
			err = fault.New(fault.Unavailable, "there is no display to open the window on (check DISPLAY or WAYLAND_DISPLAY); the commands need none, see `quorum --help`")
		} else if cause != nil {
			panic(cause)
		}
	}()
	log := service.NewLog(env.Paths.Log)
	defer log.Close()
	env.Log = slog.New(slog.NewTextHandler(log, nil))

	app := newApp(ctx, env, dir)
	window := &options.App{
		Title: "Quorum", Width: 1360, Height: 860, MinWidth: 960, MinHeight: 600,
		AssetServer: &assetserver.Options{Assets: assets},
		OnStartup:   app.start, OnShutdown: app.stop, Bind: []any{app},
		Linux: &linux.Options{Icon: icon, ProgramName: "quorum", WebviewGpuPolicy: linux.WebviewGpuPolicyNever},
	}
	if runtime.GOOS == "darwin" {
		// Without an Edit menu, macOS does not paste.
		window.Menu = menu.NewMenuFromItems(menu.AppMenu(), menu.EditMenu(), menu.WindowMenu())
	}
	return wails.Run(window)
}
