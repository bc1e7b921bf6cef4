package config

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"

	"quorum/backend/base/fault"
	"quorum/backend/base/files"
	"quorum/backend/base/text"
	"quorum/backend/llm/budget"
)

// File is the path of a settings file: JSON in which the key a.b is {"a": {"b": ...}}.
// Keys that this version does not know are kept as they are.
type File string

type document map[string]any

// Load reads the settings. A missing or empty file gives the defaults.
func (f File) Load() (Settings, error) {
	settings, _, err := f.read()
	return settings, err
}

// Set changes one setting. It never writes over a file that it cannot read.
func (f File) Set(name, value string) error { return f.SetAll(map[string]string{name: value}) }

// ImportBudget takes the budget from AIWG's context-budget.json.
func (f File) ImportBudget(path string) error {
	data, err := files.Read(path)
	if err != nil {
		return err
	}
	b, err := budget.ParseAIWG(data)
	if err != nil {
		return fault.New(fault.Invalid, "%s: %w", path, err)
	}
	return f.SetAll(map[string]string{
		"llm.contextTokens": fmt.Sprint(b.TotalTokens), "budget.contextFraction": fmt.Sprint(b.ContextFraction),
		"budget.warningThreshold": fmt.Sprint(b.WarningThreshold), "budget.hardLimitThreshold": fmt.Sprint(b.HardLimitThreshold),
	})
}

// SetAll changes several settings, or none if one of the values is not allowed.
func (f File) SetAll(values map[string]string) error {
	settings, saved, err := f.read()
	if err != nil {
		return err
	}
	for name, value := range values {
		if err := Keys.Set(&settings, name, value); err != nil {
			return err
		}
	}
	if err := settings.Budget.Validate(); err != nil {
		return err
	}
	for _, entry := range Keys.Entries(settings) {
		if _, changed := values[entry.Key]; changed {
			saved.put(entry)
		}
	}
	return f.write(saved)
}

// Init writes every setting to the file, with its present value.
func (f File) Init() error {
	settings, saved, err := f.read()
	if err != nil {
		return err
	}
	for _, entry := range Keys.Entries(settings) {
		saved.put(entry)
	}
	return f.write(saved)
}

// Reset returns to the defaults. It keeps the old file, readable or not, and returns where.
func (f File) Reset() (backup string, err error) {
	backup = string(f) + ".bak"
	if err := os.Rename(string(f), backup); errors.Is(err, fs.ErrNotExist) {
		return "", nil
	} else if err != nil {
		return "", fmt.Errorf("cannot reset the settings: %w", err)
	}
	return backup, nil
}

func (f File) read() (Settings, document, error) {
	settings, saved := Defaults(), document{}
	data, err := os.ReadFile(string(f))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return settings, nil, fmt.Errorf("cannot read the settings: %w", err)
	}
	content := text.Decode(data)
	if strings.TrimSpace(content) == "" {
		return settings, saved, nil
	}
	if err := json.Unmarshal([]byte(content), &saved); err != nil || saved == nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			return settings, nil, f.invalid(content, int(syntax.Offset)-1, err)
		}
		return settings, nil, f.invalid(content, 0, errors.New("it must hold one JSON object"))
	}
	for _, key := range Keys {
		section, name, _ := strings.Cut(key.Name, ".")
		values, isObject := saved[section].(map[string]any)
		if !isObject && saved[section] != nil {
			return settings, nil, f.invalid(content, strings.Index(content, `"`+section+`"`), fmt.Errorf("%s must be an object", section))
		}
		if value := values[name]; value != nil {
			if err := Keys.Set(&settings, key.Name, Entry{Value: value}.String()); err != nil {
				return settings, nil, f.invalid(content, strings.Index(content, `"`+name+`"`), err)
			}
		}
	}
	if err := settings.Budget.Validate(); err != nil {
		return settings, nil, f.invalid(content, strings.Index(content, `"budget"`), err)
	}
	return settings, saved, nil
}

func (f File) invalid(content string, offset int, cause error) error {
	line := 1 + strings.Count(content[:max(0, min(offset, len(content)))], "\n")
	err := fault.New(fault.Invalid, "%s, line %d: %s", f, line, cause.Error())
	return fault.WithRemedy(err, fault.ResetSettings, "mend the file, or run `quorum config --reset`")
}

func (d document) put(entry Entry) {
	section, name, _ := strings.Cut(entry.Key, ".")
	values, ok := d[section].(map[string]any)
	if !ok {
		values = map[string]any{}
		d[section] = values
	}
	values[name] = entry.Value
}

func (f File) write(saved document) error {
	data, err := json.MarshalIndent(saved, "", "  ")
	if err != nil {
		return err
	}
	path := string(f)
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target // people link their settings from a dotfiles folder
	}
	err = os.MkdirAll(filepath.Dir(path), 0o700)
	if err == nil {
		err = atomic.WriteFile(path, bytes.NewReader(append(data, '\n')))
	}
	if err != nil {
		return fmt.Errorf("cannot save the settings: %w", err)
	}
	return nil
}
