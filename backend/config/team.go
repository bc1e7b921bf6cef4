package config

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"
	"go.yaml.in/yaml/v3"

	"quorum/backend/base/fault"
	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/evaluation/rules"
)

// TeamFile is the name of a team's settings, at the root of its repository.
const TeamFile = ".quorum.yaml"

// Team is what a team's file holds. It has no field for a provider, an address, a key or a program: a repository may be a stranger's.
type Team struct {
	Repository RepositorySettings
	Check      Conditions
	Mutes      []Mute
}

// Conditions say when the gate fails, beside a critical finding. FailUnder is 0 for any score.
type Conditions struct {
	FailOn    []string
	FailUnder float64
}

// CloseReads is the condition that any close read fails the gate. The others are severities.
const CloseReads = "close-read"

var conditionNames = []string{string(card.Critical), string(card.Major), string(card.Minor), CloseReads}

// ConditionKeys are the names under which Conditions are read.
var ConditionKeys = Table[Conditions]{
	choicesKey("check.failOn", func(c *Conditions) *[]string { return &c.FailOn }, conditionNames, "a condition"),
	numberKey("check.failUnder", func(c *Conditions) *float64 { return &c.FailUnder }, 0, 10),
}

// Mute switches a rule off under one folder.
type Mute struct{ Folder, Rule string }

const muteKey = "mute"

// ParseTeam reads a team's file. An error names the line.
func ParseTeam(content string) (team Team, err error) {
	root, err := parseYAML(content)
	if err == nil {
		err = team.read("", root)
	}
	if err != nil {
		return team, fault.New(fault.Invalid, "%s, %s", TeamFile, strings.TrimPrefix(err.Error(), "yaml: "))
	}
	return team, nil
}

// parseYAML gives an empty mapping for a file with nothing but comments in it.
func parseYAML(content string) (*yaml.Node, error) {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(content), &document); err != nil {
		return nil, err
	}
	if len(document.Content) == 0 || isNull(document.Content[0]) {
		return &yaml.Node{Kind: yaml.MappingNode, HeadComment: strings.Trim(content, "-\r\n ")}, nil
	}
	root := document.Content[0]
	root.HeadComment, root.FootComment = document.HeadComment, document.FootComment
	return root, nil
}

func isNull(node *yaml.Node) bool { return node.Tag == "!!null" }

func teamKeys() []string {
	return slices.Concat(RepositoryKeys.Names(), ConditionKeys.Names(), []string{muteKey})
}

// plainKey lets failOn, fail-on and FAIL_ON be one key.
func plainKey(name string) string {
	return strings.ToLower(strings.NewReplacer("-", "", "_", "").Replace(name))
}

func atLine(node *yaml.Node, err error) error {
	return fmt.Errorf("line %d: %s", node.Line, err.Error())
}

// read takes the keys of a mapping. prefix is the keys above it, each with a dot after it.
func (t *Team) read(prefix string, mapping *yaml.Node) error {
	if mapping.Kind != yaml.MappingNode && !isNull(mapping) {
		return atLine(mapping, fmt.Errorf("there should be keys here, such as %s", text.Nearest(prefix, teamKeys())))
	}
	seen := map[string]bool{}
	for pair := range slices.Chunk(mapping.Content, 2) {
		key, value := pair[0], pair[1]
		typed := prefix + key.Value
		name, isKey := lo.Find(teamKeys(), func(name string) bool { return plainKey(name) == plainKey(typed) })
		isSection := slices.ContainsFunc(teamKeys(), func(name string) bool { return strings.HasPrefix(plainKey(name), plainKey(typed)+".") })
		var err error
		switch {
		case seen[plainKey(typed)]:
			err = atLine(key, fmt.Errorf("%s is given twice", typed))
		case name == muteKey:
			err = t.readMutes(value)
		case isKey:
			err = t.set(name, value)
		case isSection:
			err = t.read(typed+".", value)
		default:
			err = atLine(key, unknownTeamKey(typed, value))
		}
		if err != nil {
			return err
		}
		seen[plainKey(typed)] = true
	}
	return nil
}

func unknownTeamKey(typed string, value *yaml.Node) error {
	isPersonal := func(name string) bool { return strings.HasPrefix(plainKey(name)+".", plainKey(typed)+".") }
	if slices.ContainsFunc(Keys.Names(), isPersonal) {
		return fmt.Errorf("%s is each user's own setting; a team's file can name no provider, address, key or program", typed)
	}
	known := teamKeys()
	if value.Kind == yaml.MappingNode {
		known = []string{"repository", "repository.files", "check", muteKey}
	}
	return fmt.Errorf("there is no key %q; the nearest is %s", typed, text.Nearest(typed, known))
}

// set checks the items of a list one by one, so that an error has the line of the wrong one.
func (t *Team) set(name string, value *yaml.Node) error {
	items := value.Content
	if value.Kind != yaml.SequenceNode {
		items = []*yaml.Node{value}
	}
	var values []string
	for _, item := range items {
		item = lo.CoalesceOrEmpty(item.Alias, item)
		if item.Kind != yaml.ScalarNode {
			return atLine(item, errors.New(name+" takes a value, or a list of values"))
		}
		if isNull(item) {
			continue
		}
		if err := t.setText(name, item.Value); err != nil {
			return atLine(item, err)
		}
		values = append(values, item.Value)
	}
	if len(values) <= 1 {
		return nil
	}
	if err := t.setText(name, strings.Join(values, "\n")); err != nil {
		return atLine(value, err)
	}
	return nil
}

func (t *Team) setText(name, value string) error {
	if strings.HasPrefix(name, RepositoryPrefix) {
		return RepositoryKeys.Set(&t.Repository, name, value)
	}
	return ConditionKeys.Set(&t.Check, name, value)
}

func (t *Team) readMutes(folders *yaml.Node) error {
	if folders.Kind != yaml.MappingNode && !isNull(folders) {
		return atLine(folders, errors.New("mute takes folders, each with its rules, as in `legacy/: [long-function]`"))
	}
	for pair := range slices.Chunk(folders.Content, 2) {
		folder, ids := pair[0], lo.CoalesceOrEmpty(pair[1].Alias, pair[1])
		path := strings.TrimSuffix(strings.ReplaceAll(folder.Value, `\`, "/"), "/**")
		if strings.ContainsAny(path, "*?") || ids.Kind == yaml.MappingNode {
			return atLine(folder, fmt.Errorf("mute takes a folder with a list of rules, and %q is not one", folder.Value))
		}
		for _, item := range lo.Ternary(ids.Kind == yaml.SequenceNode, ids.Content, []*yaml.Node{ids}) {
			for _, typed := range splitList(item.Value) {
				rule, err := choose(typed, rules.IDs(), "a rule")
				if err != nil {
					return atLine(item, fmt.Errorf("mute %w", err))
				}
				t.Mutes = append(t.Mutes, Mute{path, rule})
			}
		}
	}
	return nil
}
