package store

// These let the tests write a database in an earlier format.
var (
	Migrations = migrations
	Connect    = connect
	Migrator   = migrator
)
