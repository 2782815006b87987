package zeroshot

import (
	"slices"

	"github.com/doctora/doctora/corpus"
	"github.com/doctora/doctora/tokenize"
)

// A Condition is one way to train a multilingual model.
type Condition string

// The conditions. Only Bridge, and BackTranslation after it, see parallel text without the
// mix's centre: the language that all others are paired with, by default English.
const (
	// Joint is the baseline: one BPE for all languages.
	Joint Condition = "joint"
	// Separate has a BPE for each language, and a shared vocabulary.
	Separate Condition = "separate"
	// NoOverlap is Separate with no piece shared between languages.
	NoOverlap Condition = "no-overlap"
	// Bridge is Separate with a little text between pairs of other languages.
	Bridge Condition = "bridge"
	// BackTranslation fine-tunes Bridge on its own back-translations of the zero-shot directions.
	BackTranslation Condition = "back-translation"
	// Alignment is Separate with a loss that pulls a sentence's encoding towards its translation's.
	Alignment Condition = "alignment"
)

var allConditions = []Condition{Joint, Separate, NoOverlap, Bridge, BackTranslation, Alignment}

// alignmentShare is the default of the paper's code.
const alignmentShare = 0.3

func (c Condition) scheme() tokenize.Scheme {
	switch c {
	case Joint:
		return tokenize.Joint
	case NoOverlap:
		return tokenize.NoOverlap
	}
	return tokenize.Separate
}

func (c Condition) hasBridges() bool { return c == Bridge || c == BackTranslation }

// trainingText returns the parallel text that a condition trains on.
func (c Condition) trainingText(mix *corpus.Mix) []corpus.Bitext {
	if c.hasBridges() {
		return slices.Concat(mix.Train, mix.Bridges)
	}
	return mix.Train
}

// A Kind says how a model came to translate a direction.
type Kind string

// The kinds.
const (
	// Trained is a direction with parallel text in training.
	Trained Kind = "trained"
	// ZeroShot is one without. Back-translations do not count as parallel text.
	ZeroShot Kind = "zero-shot"
	// Pivot is a zero-shot direction translated in two steps, through the centre.
	Pivot Kind = "pivot"
)

// only returns the bitexts whose direction is of a kind under the condition.
func (c Condition) only(kind Kind, mix *corpus.Mix, bitexts []corpus.Bitext) []corpus.Bitext {
	trained := c.trainingText(mix)
	return slices.DeleteFunc(slices.Clone(bitexts), func(b corpus.Bitext) bool {
		_, isTrained := bitextOf(trained, b.Direction)
		return isTrained != (kind == Trained)
	})
}

func bitextOf(bitexts []corpus.Bitext, d corpus.Direction) (corpus.Bitext, bool) {
	for _, b := range bitexts {
		if b.Direction == d {
			return b, true
		}
	}
	return corpus.Bitext{}, false
}
