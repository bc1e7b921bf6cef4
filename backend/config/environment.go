package config

import (
	"log/slog"
	"time"
)

// Environment is what Quorum takes from the world around it.
type Environment struct {
	Paths Paths
	Now   func() time.Time
	Log   *slog.Logger
}
