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

const (
	// A backup is checked and upgraded under the first name, and has the second only while it is being moved into place.
	draftSuffix    = ".restoring"
	restoredSuffix = ".restored"
)

// Restore puts a backup, or any copy of the database, in the place of the database, and keeps the present one beside it.
// restoreFiles is given the files in the backup. If anything fails, undo is called and all is as it was.
func Restore(ctx context.Context, backup, path string, restoreFiles func(map[string][]byte) (undo func(), err error)) error {
	return withLock(path, func() error {
		if InUse(path) {
			return fault.New(fault.Unavailable, "another Quorum has the database open; close its window, or let its command end, and try again")
		}
		defer os.Remove(path + draftSuffix)
		files, err := unpackBackup(ctx, backup, path+draftSuffix)
		if err != nil {
			return err
		}
		undo, err := restoreFiles(files)
		if err == nil {
			err = swapIn(path)
		}
		if err != nil {
			undo()
		}
		return err
	})
}

// unpackBackup writes a backup's database, in today's format, and returns the files that came with it.
func unpackBackup(ctx context.Context, backup, draft string) (map[string][]byte, error) {
	source, err := connect(backup, "mode=ro")
	if err != nil {
		return nil, err
	}
	defer source.Close()
	const hasOurTables = "SELECT count(*) = 2 FROM sqlite_schema WHERE name IN ('goose_db_version', 'current_cards')"
	isOurs, err := ScanValue[bool](source.QueryRowContext(ctx, hasOurTables))
	if err != nil || !isOurs {
		return nil, fault.New(fault.Invalid, "it is not a backup of Quorum's, or not a whole one")
	}
	if err := checkWhole(ctx, source); err != nil {
		return nil, fault.New(fault.Invalid, "it is damaged: %s", err.Error())
	}
	files := map[string][]byte{}
	return files, copyTo(ctx, source, draft, func(db *sql.DB) error {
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
}

var databaseSuffixes = []string{"", "-wal", "-shm"}

// swapIn moves the present files back if the draft cannot take their place.
func swapIn(path string) error {
	if err := os.Rename(path+draftSuffix, path+restoredSuffix); err != nil {
		return err
	}
	aside := asideName(path, ".before-")
	err := moveIntoPlace(path, aside)
	if err != nil {
		_ = os.Remove(path + restoredSuffix)
		for _, suffix := range databaseSuffixes {
			_ = os.Rename(aside+suffix, path+suffix) // some were never moved
		}
	}
	return err
}

// asideName comes from the restored file's time, so that a move which was cut off goes on under the same name.
func asideName(path, label string) string {
	info, err := os.Stat(path + restoredSuffix)
	if err != nil {
		return path + label
	}
	return path + label + info.ModTime().Format("20060102-150405.000")
}

func moveIntoPlace(path, aside string) error {
	for _, suffix := range databaseSuffixes {
		if exists(path + suffix) {
			if err := os.Rename(path+suffix, aside+suffix); err != nil {
				return err
			}
		}
	}
	return os.Rename(path+restoredSuffix, path)
}

// finishRestore ends a restore that was cut off with no database in place. One that had not begun to move is set aside,
// since the database may by now hold newer work.
func finishRestore(path string) error {
	switch {
	case !exists(path + restoredSuffix):
		return nil
	case exists(path):
		return os.Rename(path+restoredSuffix, asideName(path, ".not-restored-"))
	}
	return moveIntoPlace(path, asideName(path, ".before-"))
}
