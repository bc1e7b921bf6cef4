package config

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"quorum/backend/base/fault"
	"quorum/backend/base/text"

	"github.com/samber/lo"
)

// Key reads and writes one field of a set of settings S. Writing checks the value.
type Key[S any] struct {
	Name string
	get  func(*S) any
	set  func(*S, string) error
}

// Table is all the keys of S.
type Table[S any] []Key[S]

// Entry is a key's name with its value.
type Entry struct {
	Key   string
	Value any
}

// String is the value in the form in which it is set.
func (e Entry) String() string {
	switch list := e.Value.(type) {
	case []string:
		return strings.Join(list, ",")
	case []any:
		items := make([]string, len(list))
		for i, item := range list {
			items[i] = fmt.Sprint(item)
		}
		return strings.Join(items, ",")
	}
	return fmt.Sprint(e.Value)
}

// Entries lists every key with its value in settings.
func (t Table[S]) Entries(settings S) []Entry {
	entries := make([]Entry, len(t))
	for i, key := range t {
		entries[i] = Entry{key.Name, key.get(&settings)}
	}
	return entries
}

// Names lists the keys.
func (t Table[S]) Names() []string {
	return lo.Map(t, func(key Key[S], _ int) string { return key.Name })
}

// Set parses a value into settings, which it leaves alone if the value is not allowed.
func (t Table[S]) Set(settings *S, name, value string) error {
	at := slices.IndexFunc(t, func(key Key[S]) bool { return key.Name == name })
	if at < 0 {
		return UnknownKey(name)
	}
	if err := t[at].set(settings, strings.TrimSpace(value)); err != nil {
		return fault.New(fault.Usage, "%s %w", name, err)
	}
	return nil
}

// UnknownKey is the error for a name that no table has.
func UnknownKey(name string) error {
	return fault.WithRemedy(fault.New(fault.Usage, "there is no setting %q", name), "", "`quorum config --list` shows them all")
}

func stringKey[S any](name string, field func(*S) *string, check func(string) error) Key[S] {
	return Key[S]{name, func(s *S) any { return *field(s) }, func(s *S, value string) error {
		if check != nil {
			if err := check(value); err != nil {
				return fmt.Errorf("%w, not %q", err, value)
			}
		}
		*field(s) = value
		return nil
	}}
}

func numberKey[S any, N int | float64](name string, field func(*S) *N, least, most N) Key[S] {
	return Key[S]{name, func(s *S) any { return *field(s) }, func(s *S, value string) error {
		number, err := strconv.ParseFloat(value, 64)
		if inRange := number >= float64(least) && number <= float64(most); err != nil || !inRange || float64(N(number)) != number {
			kind := "a number"
			if _, whole := any(least).(int); whole {
				kind = "a whole number"
			}
			return fmt.Errorf("must be %s from %v to %v, not %q", kind, least, most, value)
		}
		*field(s) = N(number)
		return nil
	}}
}

func listKey[S any](name string, get func(*S) []string, put func(*S, []string), valid func(string) bool, complaint string) Key[S] {
	return Key[S]{name, func(s *S) any { return append([]string{}, get(s)...) }, func(s *S, value string) error {
		items := splitList(value)
		for _, item := range items {
			if !valid(item) {
				return fmt.Errorf("has %q, which %s", item, complaint)
			}
		}
		slices.Sort(items)
		put(s, slices.Compact(items))
		return nil
	}}
}

// choicesKey is a list of some of the known names, in any letter case. what words one of them, such as "a rule".
func choicesKey[S any](name string, field func(*S) *[]string, known []string, what string) Key[S] {
	return Key[S]{name, func(s *S) any { return append([]string{}, *field(s)...) }, func(s *S, value string) (err error) {
		items := splitList(value)
		for i, item := range items {
			items[i], err = choose(item, known, what)
			if err != nil {
				return err
			}
		}
		slices.Sort(items)
		*field(s) = slices.Compact(items)
		return nil
	}}
}

func choose(typed string, known []string, what string) (string, error) {
	if !slices.Contains(known, strings.ToLower(typed)) {
		return "", fmt.Errorf("has %q, which is not %s; the nearest is %s", typed, what, text.Nearest(typed, known))
	}
	return strings.ToLower(typed), nil
}

// splitList cuts at commas and newlines, but not inside a glob's {a,b}.
func splitList(value string) []string {
	var items []string
	depth, start := 0, 0
	for i, c := range value + "\n" {
		switch {
		case c == '{':
			depth++
		case c == '}':
			depth--
		case c == '\n' || c == ',' && depth == 0:
			if item := strings.TrimSpace(value[start:i]); item != "" {
				items = append(items, item)
			}
			start = i + 1
		}
	}
	return items
}
