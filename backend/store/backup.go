package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"

	"quorum/backend/base/fault"
)

// copyTo writes a consistent copy while others go on writing. It takes its name only once it is whole, and finish, if given, has worked on it.
func copyTo(ctx context.Context, db *sql.DB, path string, finish func(*sql.DB) error) error {
	draft := filepath.Join(filepath.Dir(path), ".quorum-"+rand.Text()[:10]+".tmp")
	if err := createPrivate(draft); err != nil {
		return err
	}
	defer os.Remove(draft)
	if _, err := db.ExecContext(ctx, "VACUUM INTO ?", draft); err != nil {
		return err
	}
	copied, err := connect(draft, "")
	if err != nil {
		return err
	}
	if finish != nil {
		err = finish(copied)
	}
	err = errors.Join(err, copied.Close())
	if err != nil {
		return err
	}
	return atomic.ReplaceFile(draft, path)
}

// Backup copies the database to a full path, with some files, by name, in a table of their own.
func (s *DB) Backup(ctx context.Context, path string, files map[string][]byte) error {
	return copyTo(ctx, s.Writer, path, func(db *sql.DB) error {
		_, err := db.ExecContext(ctx, "CREATE TABLE backup_files (name TEXT PRIMARY KEY, content BLOB NOT NULL) STRICT")
		for name, content := range files {
			if err == nil {
				_, err = db.ExecContext(ctx, "INSERT INTO backup_files VALUES (?, coalesce(?, x''))", name, content)
			}
		}
		return err
	})
}

const restoredSuffix = ".restored"

// StageRestore checks a backup, or any copy of the database, and returns the files in it. The next
// process to open the database alone takes it, and keeps the present one beside it.
func StageRestore(ctx context.Context, backup, path string) (files map[string][]byte, err error) {
	source, err := connect(backup, "mode=ro")
	if err != nil {
		return nil, err
	}
	defer source.Close()
	var ours bool
	if err := source.QueryRowContext(ctx, "SELECT count(*) = 2 FROM sqlite_schema WHERE name IN ('goose_db_version', 'current_cards')").
		Scan(&ours); err != nil ||
		!ours {
		return nil, fault.New(fault.Invalid, "it is not a backup of Quorum's, or not a whole one")
	}
	if err := checkWhole(ctx, source); err != nil {
		return nil, fault.New(fault.Invalid, "it is damaged: %s", err.Error())
	}
	files = map[string][]byte{}
	return files, withLock(path, func() error {
		return copyTo(ctx, source, path+restoredSuffix, func(db *sql.DB) error {
			if _, err := db.ExecContext(ctx, "CREATE TABLE IF NOT EXISTS backup_files (name, content)"); err != nil {
				return err
			}
			if err := Each(ctx, db, func(row Row) error {
				name, content := "", []byte(nil)
				err := row.Scan(&name, &content)
				files[name] = content
				return err
			}, "SELECT name, content FROM backup_files"); err != nil {
				return err
			}
			if _, err := db.ExecContext(ctx, "DROP TABLE backup_files"); err != nil {
				return err
			}
			return migrate(ctx, db, "")
		})
	})
}

// applyStagedRestore can be cut off at any step, and then goes on from there under the same name.
func applyStagedRestore(path string) error {
	info, err := os.Stat(path + restoredSuffix)
	if err != nil {
		return nil //nolint:nilerr // nothing is waiting
	}
	aside := path + ".before-" + info.ModTime().Format("20060102-150405.000")
	for _, suffix := range []string{"", "-wal", "-shm"} {
		if exists(path + suffix) {
			if err := os.Rename(path+suffix, aside+suffix); err != nil {
				return err
			}
		}
	}
	return os.Rename(path+restoredSuffix, path)
}
