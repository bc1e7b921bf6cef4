package main

import (
	"context"
	_ "embed"

	"quorum/backend/base/fault"
	"quorum/backend/base/system"
	"quorum/backend/config"
	"quorum/backend/desktop"
	"quorum/backend/desktop/bindings"
	"quorum/backend/desktop/window"
	"quorum/frontend"
)

//go:embed build/appicon.png
var icon []byte

// openWindow runs the window until it is closed, on dir if that is not "".
func openWindow(ctx context.Context, env config.Environment, dir string) error {
	system.LeaveOwnConsole()
	err := window.Run(ctx, env, window.Spec{
		Assets: frontend.Assets,
		Icon:   icon,
		Bind:   func(session *desktop.Session) []any { return bind(session, dir) },
	})
	if err != nil {
		system.Alert(fault.InTerminal(err))
	}
	return err
}

// bind lists what the page can call: one type for each feature.
func bind(session *desktop.Session, dir string) []any {
	shared := bindings.Shared{Ctx: session.Context(), Session: session}
	return []any{
		&bindings.Repositories{Shared: shared, StartDir: dir},
		&bindings.Overview{Shared: shared},
		&bindings.CodeMap{Shared: shared},
		&bindings.Commits{Shared: shared},
		&bindings.Review{Shared: shared},
		&bindings.Trends{Shared: shared},
		&bindings.People{Shared: shared},
		&bindings.Plans{Shared: shared},
		&bindings.Agents{Shared: shared},
		&bindings.Documents{Shared: shared},
		&bindings.Models{Shared: shared},
		&bindings.Exchange{Shared: shared},
		&bindings.Settings{Shared: shared},
	}
}
