package config

import (
	"bytes"
	"slices"
	"strings"

	"github.com/samber/lo"
	"go.yaml.in/yaml/v3"
)

// WriteTeam returns a team's file with some settings and mutes put into it. Its other keys and its comments stay.
func WriteTeam(content string, settings RepositorySettings, mutes []Mute) ([]byte, error) {
	team, err := ParseTeam(content)
	if err != nil {
		return nil, err
	}
	root, err := parseYAML(content)
	if err != nil {
		return nil, err
	}
	before := RepositoryKeys.Entries(team.Repository)
	for i, entry := range RepositoryKeys.Entries(settings) {
		if entry.String() != before[i].String() {
			put(nodeAt(root, strings.Split(entry.Key, ".")), entry.Value)
		}
	}
	for _, mute := range mutes {
		isThere := func(known Mute) bool {
			return known.Rule == mute.Rule && strings.Trim(known.Folder, "./") == mute.Folder
		}
		if !slices.ContainsFunc(team.Mutes, isThere) {
			folder := lo.CoalesceOrEmpty(mute.Folder, ".") + "/"
			team.Mutes = append(team.Mutes, Mute{folder, mute.Rule})
			ids := lo.FilterMap(team.Mutes, func(known Mute, _ int) (string, bool) { return known.Rule, known.Folder == folder })
			put(nodeAt(root, []string{muteKey, folder}), ids)
		}
	}
	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	root.Style = 0
	err = encoder.Encode(root)
	return out.Bytes(), err
}

// nodeAt finds the value under some keys, whether the file nests them or joins them with dots, and adds what is missing.
func nodeAt(mapping *yaml.Node, keys []string) *yaml.Node {
	if len(keys) == 0 {
		return mapping
	}
	for pair := range slices.Chunk(mapping.Content, 2) {
		for taken := 1; taken <= len(keys); taken++ {
			if plainKey(pair[0].Value) == plainKey(strings.Join(keys[:taken], ".")) {
				return nodeAt(pair[1], keys[taken:])
			}
		}
	}
	value := &yaml.Node{}
	mapping.Kind, mapping.Tag = yaml.MappingNode, ""
	mapping.Content = append(mapping.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: keys[0]}, value)
	return nodeAt(value, keys[1:])
}

func put(node *yaml.Node, value any) {
	comment := node.LineComment
	_ = node.Encode(value) // a string, or a list of them, always encodes
	if node.Kind == yaml.SequenceNode {
		node.Style = yaml.FlowStyle
	}
	node.LineComment = comment
}
