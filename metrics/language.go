package metrics

import (
	"errors"
	"fmt"
	"iter"
	"maps"
	"math"
	"slices"
)

const (
	longestGram = 4
	// gramPrior is added to every count.
	gramPrior = 0.1
	// leastLead is the log-likelihood by which a language must beat the next. The
	// n-grams of a word overlap, so this is about what one telling letter gives.
	leastLead = 5.0
)

// A LanguageClassifier tells which of a few languages a line is in, by naive Bayes
// over the character n-grams of its words. It ignores case, digits and punctuation,
// gives the same answer every time, and is safe for concurrent use. The zero value always abstains.
type LanguageClassifier struct {
	languages []string
	// logProbs holds for each n-gram a value for each language.
	logProbs map[string][]float64
}

// NewLanguageClassifier fits a classifier on the lines of each language, by its
// name. A thousand lines of each are enough.
func NewLanguageClassifier(texts map[string][]string) (*LanguageClassifier, error) {
	if len(texts) < 2 {
		return nil, errors.New("metrics: a classifier needs text in two languages or more")
	}
	c := &LanguageClassifier{slices.Sorted(maps.Keys(texts)), map[string][]float64{}}
	totals := make([]float64, len(texts))
	for l, language := range c.languages {
		words := map[string]int{}
		for _, line := range texts[language] {
			for _, word := range foldedWords(line) {
				words[word]++
			}
		}
		if language == "" || len(words) == 0 {
			return nil, fmt.Errorf("metrics: the language %q has no name, or no word", language)
		}
		for word, count := range words {
			for gram := range gramsOf(word) {
				if c.logProbs[gram] == nil {
					c.logProbs[gram] = make([]float64, len(texts))
				}
				c.logProbs[gram][l] += float64(count) // whole numbers, so the map's order does not matter
				totals[l] += float64(count)
			}
		}
	}
	// Counts are scaled to the least text, or the language with the least would claim every rare n-gram.
	least := slices.Min(totals)
	for _, counts := range c.logProbs {
		for l, count := range counts {
			counts[l] = math.Log(count*least/totals[l] + gramPrior)
		}
	}
	return c, nil
}

// gramsOf yields the n-grams of a word that has a space on each side.
func gramsOf(word string) iter.Seq[string] {
	return func(yield func(string) bool) {
		runes := []rune(" " + word + " ")
		for start := range runes {
			for end := start + 1; end <= min(start+longestGram, len(runes)); end++ {
				if gram := string(runes[start:end]); gram != " " && !yield(gram) {
					return
				}
			}
		}
	}
}

// Classify returns a line's language. It abstains, with "", if no language has a
// clear lead, or three in four of the line's n-grams are new to it, as in another script.
func (c *LanguageClassifier) Classify(line string) string {
	if c.languages == nil {
		return ""
	}
	scores := make([]float64, len(c.languages))
	known, total := 0, 0
	for _, word := range foldedWords(line) {
		for gram := range gramsOf(word) {
			logProbs, ok := c.logProbs[gram]
			if total++; ok {
				known++
			}
			for l, logProb := range logProbs {
				scores[l] += logProb
			}
		}
	}
	ranked := slices.Sorted(slices.Values(scores))
	best, next := ranked[len(ranked)-1], ranked[len(ranked)-2]
	if 4*known < total || best-next < leastLead {
		return ""
	}
	return c.languages[slices.Index(scores, best)]
}
