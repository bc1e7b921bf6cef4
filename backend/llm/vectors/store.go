package vectors

import (
	"cmp"
	"context"
	"database/sql"
	"slices"

	"quorum/backend/llm/embedding"
	"quorum/backend/store"
)

// waitingText is a text that has no vector yet.
type waitingText struct {
	Text  string
	table int
	row   int64
}

// useEmbedder drops every vector if another model made them, since those cannot be compared.
func (x *Index) useEmbedder(ctx context.Context, name string) error {
	const key = "embedder"
	if current, err := x.DB.Value(ctx, key); err != nil || current == name {
		return err
	}
	return x.DB.Write(ctx, func(tx *store.Tx) {
		for _, table := range x.Tables {
			tx.Exec(table.Clear)
		}
		tx.SetValue(key, name)
	})
}

// countWaiting counts the texts that have no vector.
func (x *Index) countWaiting(ctx context.Context) (total int, err error) {
	for _, table := range x.Tables {
		count := 0
		if err := x.DB.Reader.QueryRowContext(ctx, "SELECT count(*) FROM ("+table.Waiting+")").Scan(&count); err != nil {
			return 0, err
		}
		total += count
	}
	return total, nil
}

// waiting lists up to a number of those, the most useful and the latest first.
func (x *Index) waiting(ctx context.Context, most int) ([]waitingText, error) {
	for i, table := range x.Tables {
		some, err := store.All(ctx, x.DB.Reader, func(row store.Row) (u waitingText, err error) {
			u.table = i
			err = row.Scan(&u.row, &u.Text)
			return u, err
		}, table.Waiting+" ORDER BY 1 DESC LIMIT ?", most)
		if err != nil || len(some) > 0 {
			return some, err
		}
	}
	return nil, nil
}

// save stores one for each text, unless that has changed meanwhile.
func (x *Index) save(ctx context.Context, texts []waitingText, vectors []embedding.Vector) error {
	return x.DB.Write(ctx, func(tx *store.Tx) {
		for i, u := range texts {
			tx.Exec(x.Tables[u.table].Save, []byte(vectors[i]), u.row, u.Text)
		}
	})
}

// Neighbour is a row whose vector is like another.
type Neighbour struct {
	row        int64
	Similarity float64
}

// Nearest reads rows of an id and a vector, and keeps those most like the given one.
func Nearest(ctx context.Context, db *store.DB, to embedding.Vector, most int, query string, args ...any) ([]Neighbour, error) {
	all, err := store.All(ctx, db.Reader, func(row store.Row) (n Neighbour, err error) {
		var vector sql.RawBytes
		err = row.Scan(&n.row, &vector)
		n.Similarity = to.Similarity(embedding.Vector(vector))
		return n, err
	}, query, args...)
	all = slices.DeleteFunc(all, func(n Neighbour) bool { return n.Similarity < embedding.Floor })
	slices.SortStableFunc(all, func(a, b Neighbour) int { return cmp.Compare(b.Similarity, a.Similarity) })
	return all[:min(most, len(all))], err
}

// InOrder lists the rows as JSON, for a join with json_each that keeps their order.
func InOrder(neighbours []Neighbour) string {
	rows := make([]int64, len(neighbours))
	for i, n := range neighbours {
		rows[i] = n.row
	}
	return store.JSON(rows)
}
