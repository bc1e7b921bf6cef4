package syntax

import "sort"

// splice adds to a file whose runs were skipped all that the earlier version holds in them.
func (f *File) splice(earlier *File, runs []run) {
	f.spliceFunctions(earlier, runs)
	f.spliceSpans(earlier, runs)

	types := merge(f.Types, earlier.Types, runs, func(t *Type) int { return t.Line })
	f.Types = types.items
	for _, part := range types.copied {
		for i := range part.items {
			part.items[i].Line += int(part.linesMoved)
			part.items[i].End += int(part.linesMoved)
		}
	}

	imports := merge(f.Imports, earlier.Imports, runs, func(d *Dependency) int { return d.Line })
	f.Imports = imports.items
	for _, part := range imports.copied {
		for i := range part.items {
			part.items[i].Line += int(part.linesMoved)
		}
	}

	// A seam goes with the line above it, so that a run brings its last seam and not its first.
	seams := merge(f.seams, earlier.seams, runs, func(s *seam) int { return int(s.line) - 1 })
	f.seams = seams.items
	for _, part := range seams.copied {
		for i := range part.items {
			s := &part.items[i]
			s.line += part.linesMoved
			if s.body < part.first.line {
				s.body = part.body
			} else {
				s.body += part.linesMoved
			}
		}
	}
}

func (f *File) spliceFunctions(earlier *File, runs []run) {
	functions := merge(f.Functions, earlier.Functions, runs, func(fn *Function) int { return fn.Start })
	for i, own := range f.Functions {
		functions.items[functions.place(i)].Parent = functions.place(own.Parent)
	}
	for _, part := range functions.copied {
		around, lines := functions.place(f.FunctionAt(part.start())), int(part.linesMoved)
		for i := range part.items {
			fn := &part.items[i]
			fn.Start, fn.HeaderEnd, fn.End = fn.Start+lines, fn.HeaderEnd+lines, fn.End+lines
			fn.from, fn.to = fn.from+part.bytesMoved, fn.to+part.bytesMoved
			fn.Parent = part.parent(fn.Parent, around)
			if fn.Nesting > 0 {
				fn.Deepest += lines
			}
		}
	}
	f.Functions = functions.items
}

func (f *File) spliceSpans(earlier *File, runs []run) {
	spans := merge(f.spans, earlier.spans, runs, func(s *span) int { return int(s.line) })
	for i, own := range f.spans {
		s := &spans.items[spans.place(i)]
		s.parent, s.end = int32(spans.place(int(own.parent))), int32(spans.place(int(own.end)-1)+1)
	}
	for _, part := range spans.copied {
		next, _ := f.StatementRange(part.end(), part.end())
		around := spans.place(int(f.spans[next].parent))
		for i := range part.items {
			s := &part.items[i]
			s.line, s.lastLine = s.line+part.linesMoved, s.lastLine+part.linesMoved
			s.from, s.headEnd, s.to = s.from+part.bytesMoved, s.headEnd+part.bytesMoved, s.to+part.bytesMoved
			s.parent, s.end = int32(part.parent(int(s.parent), around)), s.end+int32(part.placesMoved)
		}
	}
	f.spans = spans.items
}

// merged is a file's own items with those of the runs among them, in order. The copied ones are still as the earlier version had them.
type merged[T any] struct {
	items  []T
	copied []copiedItems[T]
	// places has the new index of each of the file's own.
	places []int32
}

// copiedItems are those of one run. They began at the index oldPlace.
type copiedItems[T any] struct {
	*run
	items                 []T
	oldPlace, placesMoved int
}

func merge[T any](own, earlier []T, runs []run, lineOf func(*T) int) merged[T] {
	indexAt := func(items []T, line int) int {
		return sort.Search(len(items), func(i int) bool { return lineOf(&items[i]) >= line })
	}
	m := merged[T]{copied: make([]copiedItems[T], len(runs)), places: make([]int32, 0, len(own))}
	count := len(own)
	for i, r := range runs {
		from, to := indexAt(earlier, int(r.first.line)), indexAt(earlier, int(r.last.line))
		m.copied[i] = copiedItems[T]{run: &runs[i], items: earlier[from:to], oldPlace: from}
		count += to - from
	}
	if count > 0 {
		m.items = make([]T, 0, count)
	}
	addOwn := func(end int) {
		for _, item := range own[len(m.places):end] {
			m.places = append(m.places, int32(len(m.items)))
			m.items = append(m.items, item)
		}
	}
	for i := range m.copied {
		part := &m.copied[i]
		addOwn(indexAt(own, part.start()))
		at := len(m.items)
		m.items = append(m.items, part.items...)
		part.items, part.placesMoved = m.items[at:], at-part.oldPlace
	}
	addOwn(len(own))
	return m
}

// place is the new index of one of the file's own items. It keeps -1, which stands for none.
func (m *merged[T]) place(own int) int {
	if own < 0 {
		return own
	}
	return int(m.places[own])
}

// parent is the new index of a copied item's parent, which is around unless that was copied too.
func (c *copiedItems[T]) parent(old, around int) int {
	if old < c.oldPlace {
		return around
	}
	return old + c.placesMoved
}
