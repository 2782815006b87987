package model

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/language"

	"github.com/doctora/doctora/internal/search"
	"github.com/doctora/doctora/internal/transformer"
)

// Direction is how a model is asked for one language from another.
type Direction struct {
	*Parts
	Search search.Settings
	// Prefix goes before the text of each source.
	Prefix string
	// SourceTag starts each source: Marian's tag of the target language, or mBART's code of the source's.
	SourceTag string
	// TargetCode is mBART's code of the target language.
	TargetCode string
	// sourceLanguage and targetLanguage choose the segmentation, where each language has its own.
	sourceLanguage, targetLanguage string
}

// Direction resolves a call's languages, either of which may be "", and its prefix, which may be nil.
func (p *Parts) Direction(from, to string, prefix *string) (*Direction, error) {
	d := &Direction{Parts: p}
	var task File
	var err error
	switch p.Network.Config.Family {
	case transformer.T5:
		task, err = d.findTask(from, to, prefix != nil)
	case transformer.Marian:
		if len(p.ownLanguages()) > 0 {
			err = d.findOwnLanguages(from, to)
		} else {
			err = d.findTag(from, to)
		}
	case transformer.MBart:
		err = d.findCodes(from, to)
	case transformer.Bart:
		if from != "" || to != "" {
			err = fmt.Errorf("a %s model has no languages to choose from", transformer.Bart)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", p.Name, err)
	}
	d.Prefix = *cmp.Or(prefix, &d.Prefix)
	if !utf8.ValidString(d.Prefix) {
		return nil, fmt.Errorf("the prefix %.40q is not valid UTF-8", d.Prefix)
	}
	if d.Search, err = p.settings(&p.Network.Config, task); err != nil {
		return nil, err
	}
	if d.TargetCode != "" {
		d.Search.ForcedFirst, _ = p.Tokenizers.Target.ID(d.TargetCode)
	} else if p.Network.Config.Family == transformer.MBart {
		if code := p.Tokenizers.Target.Piece(d.Search.ForcedFirst); slices.Contains(p.Tokenizers.Languages(), code) {
			d.TargetCode = code
		}
	}
	return d, nil
}

// baseOf returns the shortest code of the language in "de", "deu", "de_DE" or ">>deu<<", or "" for none.
func baseOf(name string) string {
	name = strings.Trim(name, "><")
	base, err := language.ParseBase(name[:strings.IndexAny(name+"_", "_-")])
	if err != nil {
		return ""
	}
	// Otherwise "heb" is "iw", Hebrew's old code.
	tag, _ := language.DeprecatedBase.Compose(base)
	return tag.String()
}

// OpusName returns the hub's name for the OPUS-MT model of a direction: by default, English to German.
func OpusName(from, to string) string {
	return "Helsinki-NLP/opus-mt-" + cmp.Or(baseOf(from), from, "en") + "-" + cmp.Or(baseOf(to), to, "de")
}

// choose returns the one of the valid names that a user means.
func choose(wanted string, valid []string) (string, error) {
	var matches []string
	for _, name := range valid {
		if strings.Trim(name, "><") == strings.Trim(wanted, "><") {
			return name, nil
		}
		// A script or region that the user names must match as it stands.
		if base := baseOf(wanted); base != "" && base == baseOf(name) && !strings.ContainsAny(wanted, "_-") {
			matches = append(matches, name)
		}
	}
	if plain := slices.IndexFunc(matches, func(name string) bool { return !strings.Contains(name, "_") }); plain >= 0 {
		return matches[plain], nil
	}
	if len(matches) != 1 {
		return "", fmt.Errorf("the language %q is not one of: %s", wanted, strings.Join(valid, " "))
	}
	return matches[0], nil
}

// findTask returns T5's settings for a direction; with no languages, for its first.
func (d *Direction) findTask(from, to string, hasPrefix bool) (File, error) {
	var config struct {
		Tasks map[string]File `json:"task_specific_params"`
	}
	if err := json.Unmarshal(d.Config.Bytes(), &config); err != nil {
		return nil, err
	}
	matches := func(wanted, name string) bool { return wanted == "" || baseOf(wanted) == baseOf(name) }
	var valid []string
	for _, name := range slices.Sorted(maps.Keys(config.Tasks)) {
		pair, isTranslation := strings.CutPrefix(name, "translation_")
		source, target, _ := strings.Cut(pair, "_to_")
		if task := config.Tasks[name]; isTranslation && matches(from, source) && matches(to, target) {
			return task, json.Unmarshal(task.Bytes(), &struct {
				Prefix *string `json:"prefix"`
			}{&d.Prefix})
		} else if isTranslation {
			valid = append(valid, source+" to "+target)
		}
	}
	if hasPrefix || from == "" && to == "" {
		return nil, nil
	}
	return nil, fmt.Errorf("no task translates %s to %s: give a prefix, or one of: %s",
		cmp.Or(from, "anything"), cmp.Or(to, "anything"), cmp.Or(strings.Join(valid, ", "), "(the model lists none)"))
}

func (d *Direction) findTag(from, to string) (err error) {
	// A longer code may be a family of languages, such as "gem".
	conflicts := func(wanted, stated string) bool {
		return wanted != "" && len(baseOf(stated)) == 2 && baseOf(wanted) != baseOf(stated)
	}
	tags := d.Tokenizers.Languages()
	switch {
	case conflicts(from, d.From):
		return fmt.Errorf("the source language %q is not one of: %s", from, d.From)
	case len(tags) == 0 && conflicts(to, d.To):
		return fmt.Errorf("the language %q is not one of: %s", to, d.To)
	case len(tags) > 0 && to != "":
		d.SourceTag, err = choose(to, tags)
	}
	return err
}

// ownLanguages returns the languages of tokenizers from tokenize.LearnMultilingual: "de" for the tag "<2de>".
func (p *Parts) ownLanguages() (languages []string) {
	for _, tag := range p.Tokenizers.Languages() {
		if language, ok := strings.CutPrefix(tag, "<2"); ok {
			languages = append(languages, strings.TrimSuffix(language, ">"))
		}
	}
	return languages
}

// findOwnLanguages leaves a missing language open, since ids need none.
func (d *Direction) findOwnLanguages(from, to string) (err error) {
	if from != "" {
		if d.sourceLanguage, err = choose(from, d.ownLanguages()); err != nil {
			return err
		}
	}
	if to != "" {
		d.targetLanguage, err = choose(to, d.ownLanguages())
		d.SourceTag = "<2" + d.targetLanguage + ">"
	}
	return err
}

func (d *Direction) findCodes(from, to string) (err error) {
	if from != "" {
		if d.SourceTag, err = choose(from, d.Tokenizers.Languages()); err != nil {
			return err
		}
	}
	if to != "" {
		d.TargetCode, err = choose(to, d.Tokenizers.Languages())
	}
	return err
}
