package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/pressly/goose/v3"
	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"quorum/backend/base/fault"
	"quorum/backend/base/system"
)

//go:embed migrations/*.sql
var migrations embed.FS

// Open opens the database at path, creating or upgrading it as needed.
func Open(ctx context.Context, path string) (*DB, error) {
	s := &DB{Session: time.Now().UnixNano()}
	file, err := lockFile(path, func(changedOutside bool) error { return s.connect(ctx, path, changedOutside) })
	if err != nil {
		return nil, fault.New(fault.Unavailable, "cannot open the database %s: %w", path, Explain(err))
	}
	s.file = file
	return s, nil
}

func connect(path, options string) (*sql.DB, error) {
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	return sql.Open("sqlite", address.String()+"?_pragma=busy_timeout(15000)&_pragma=foreign_keys(1)&"+options)
}

// OpenReadOnly opens another program's database.
func OpenReadOnly(path string) (*sql.DB, error) { return connect(path, "mode=ro") }

func (s *DB) connect(ctx context.Context, path string, check bool) (err error) {
	s.Reader, err = connect(path, "_pragma=query_only(1)")
	if err != nil {
		return err
	}
	s.Writer, err = connect(
		path,
		"_pragma=journal_mode(WAL)&_pragma=synchronous(NORMAL)&_pragma=cache_size(-16000)&_pragma=wal_autocheckpoint(4000)&_txlock=immediate",
	)
	if err != nil {
		return errors.Join(err, s.Reader.Close())
	}
	s.Writer.SetMaxOpenConns(1)
	if check {
		err = checkWhole(ctx, s.Reader)
	}
	if err == nil {
		err = migrate(ctx, s.Writer, path)
	}
	if err != nil {
		_ = s.Close() // the first error is the one to report
	}
	return err
}

var errDamaged = errors.New("its pages do not add up")

// checkWhole reads every page.
func checkWhole(ctx context.Context, db *sql.DB) error {
	verdict, err := ScanString(db.QueryRowContext(ctx, "PRAGMA quick_check(1)"))
	if err == nil && verdict != "ok" {
		return errDamaged
	}
	return err
}

func migrator(db *sql.DB) (*goose.Provider, error) {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return nil, err
	}
	remasking := goose.NewGoMigration(remaskVersion, &goose.GoFunc{RunTx: remask}, nil)
	return goose.NewProvider(goose.DialectSQLite3, db, files, goose.WithGoMigrations(remasking))
}

// migrate first keeps a copy of an older database beside it, unless path is "".
func migrate(ctx context.Context, db *sql.DB, path string) error {
	provider, err := migrator(db)
	if err != nil {
		return err
	}
	current, latest, err := provider.GetVersions(ctx)
	switch {
	case err != nil || current == latest:
		return err
	case current > latest:
		return fmt.Errorf("a newer Quorum wrote it (format %d; this one reads up to %d), so it was left as it is", current, latest)
	case current > 0 && path != "":
		finish := func(copied *sql.DB) error { return remaskCopy(ctx, copied) }
		if err := copyTo(ctx, db, fmt.Sprint(path, ".format-", current), finish); err != nil {
			return fmt.Errorf("it was not upgraded, since no copy could be kept: %w", Explain(err))
		}
	}
	_, err = provider.Up(ctx)
	if err == nil && current > 0 && current < remaskVersion {
		// What was masked would stay behind in free pages and in the journal.
		_, err = db.ExecContext(ctx, "VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")
	}
	return err
}

// Close closes the database.
func (s *DB) Close() error {
	return s.file.release(func() error { return errors.Join(s.Reader.Close(), s.Writer.Close()) })
}

var (
	writeErrors = []int{codes.SQLITE_IOERR_WRITE, codes.SQLITE_IOERR_FSYNC, codes.SQLITE_IOERR_TRUNCATE, codes.SQLITE_IOERR_SHMSIZE}
	lockErrors  = []int{
		codes.SQLITE_IOERR_LOCK, codes.SQLITE_IOERR_RDLOCK, codes.SQLITE_IOERR_UNLOCK,
		codes.SQLITE_IOERR_SHMOPEN, codes.SQLITE_IOERR_SHMLOCK, codes.SQLITE_IOERR_SHMMAP,
	}
)

const useLocalDisk = "Close Quorum, move its data folder to a local disk, and set XDG_DATA_HOME to the folder that holds it"

// NetworkWarning is "" unless the database is on a network drive, where SQLite's journal is not safe.
func NetworkWarning(path string) string {
	if !system.IsOnNetwork(filepath.Dir(path)) {
		return ""
	}
	return "The database " + path + " is on a network drive, where it can be damaged, most of all if two machines open it. " + useLocalDisk + "."
}

// Explain adds the cause and the remedy to an error that comes from a damaged or held database, or a full disk.
func Explain(err error) error {
	code, detail := 0, 0
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		code, detail = failure.Code()&0xff, failure.Code()
	}
	if _, explained := errors.AsType[explanation](err); explained {
		return err
	}
	switch {
	case code == codes.SQLITE_CORRUPT || code == codes.SQLITE_NOTADB || errors.Is(err, errDamaged):
		damaged := explanation{err, "The file is damaged, and was left as it is. Restore a backup, or move the file away to start afresh"}
		return fault.WithRemedy(damaged, fault.RestoreBackup, "")
	case code == codes.SQLITE_BUSY:
		return explanation{err, "Another program has held the database for 15 seconds. Close it, or let it finish, and try again"}
	case code == codes.SQLITE_FULL:
		return explanation{err, "The disk is full. What was finished is kept, so make room and try again"}
	case slices.Contains(writeErrors, detail):
		return explanation{err, "The file could not be written: the disk may be full, over a quota, or failing. What was finished is kept"}
	case slices.Contains(lockErrors, detail):
		return explanation{err, "The file could not be locked or shared, as happens on a network drive. " + useLocalDisk}
	case code == codes.SQLITE_IOERR:
		return explanation{err, "The file could not be read. Check that its disk is there, and sound"}
	}
	return err
}

type explanation struct {
	cause  error
	remedy string
}

func (e explanation) Error() string { return e.cause.Error() + ". " + e.remedy }

func (e explanation) Unwrap() error { return e.cause }

// OpenInMemory makes a store that lasts until it is closed, for an index of text that should not be kept.
func OpenInMemory(ctx context.Context) (*DB, error) {
	db, err := sql.Open("sqlite", ":memory:")
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1) // each connection would have a database of its own
	if err := migrate(ctx, db, ""); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return &DB{Writer: db, Reader: db}, nil
}
