//go:build desktop || dev || bindings

package window

import (
	"context"
	"fmt"
	"log/slog"
	"runtime"
	"strings"

	"github.com/wailsapp/wails/v2"
	"github.com/wailsapp/wails/v2/pkg/menu"
	"github.com/wailsapp/wails/v2/pkg/options"
	"github.com/wailsapp/wails/v2/pkg/options/assetserver"
	"github.com/wailsapp/wails/v2/pkg/options/linux"

	"quorum/backend/base/fault"
	"quorum/backend/base/files"
	"quorum/backend/config"
	"quorum/backend/desktop"
)

// Run shows the window until it is closed.
func Run(ctx context.Context, env config.Environment, spec Spec) (err error) {
	// Wails panics when GTK finds no display. Catching that also covers a display that is named but dead.
	defer func() {
		if cause := recover(); cause != nil && strings.Contains(fmt.Sprint(cause), "GTK") {
			err = fault.New(
				fault.Unavailable,
				"there is no display to open the window on (check DISPLAY or WAYLAND_DISPLAY); the commands need none, see `quorum --help`",
			)
		} else if cause != nil {
			panic(cause)
		}
	}()
	log := files.NewLog(env.Paths.Log)
	defer log.Close()
	env.Log = slog.New(slog.NewTextHandler(log, nil))
	if err := env.Paths.MakePrivate(); err != nil {
		env.Log.Warn("making the folders private", "error", err)
	}

	session := desktop.NewSession(ctx, env)
	memory := recallWindow(env.Paths.Window, env.Log)
	window := &options.App{
		Title: "Quorum", Width: memory.last.Width, Height: memory.last.Height, MinWidth: config.MinWindowWidth, MinHeight: config.MinWindowHeight,
		AssetServer: &assetserver.Options{Assets: spec.Assets},
		OnStartup: func(window context.Context) {
			forbidNavigation()
			memory.restore(window)
			session.Start(host{window})
		},
		ErrorFormatter: desktop.FormatError,
		OnBeforeClose:  memory.closing, Bind: spec.Bind(session),
		OnShutdown: func(context.Context) {
			if err := session.Close(); err != nil {
				env.Log.Error("closing the database", "error", err)
			}
		},
		// A web view goes to whatever file or link is dropped on it.
		DragAndDrop: &options.DragAndDrop{DisableWebViewDrop: true},
		Linux:       &linux.Options{Icon: spec.Icon, ProgramName: "quorum", WebviewGpuPolicy: linux.WebviewGpuPolicyNever},
	}
	if runtime.GOOS == "darwin" {
		// Without an Edit menu, macOS does not paste.
		window.Menu = menu.NewMenuFromItems(menu.AppMenu(), menu.EditMenu(), menu.WindowMenu())
	}
	return wails.Run(window)
}
