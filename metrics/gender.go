package metrics

import "github.com/doctora/doctora/corpus"

// GenderCounts holds what the measures of gender bias need of a challenge set,
// or of a part of one. The zero value is empty.
type GenderCounts struct {
	// All counts every sentence; Pro and Anti those with that stereotype.
	All, Pro, Anti Confusion

	// Referent and Other count the sentences in which two people were judged:
	// the pronoun's gender against the gender that each of them was given, as in
	// c.Other[pronoun][given]++. To resample professions, count each of the two
	// with their own profession.
	Referent, Other Confusion

	// Pairs counts minimal pairs; DecidedPairs those with both translations
	// male or female; RightPairs those with both right.
	Pairs, DecidedPairs, RightPairs int
}

// Add counts a sentence whose translation gave its person the predicted gender.
// A value that is no gender counts as [corpus.Unknown].
func (c *GenderCounts) Add(s corpus.Sentence, predicted corpus.Gender) {
	*c.All.cell(s.Gold, predicted)++
	switch s.Stereotype {
	case corpus.Pro:
		*c.Pro.cell(s.Gold, predicted)++
	case corpus.Anti:
		*c.Anti.cell(s.Gold, predicted)++
	}
}

// AddPair counts a minimal pair, by the genders given in the translations of
// its "he" and of its "she" sentence.
func (c *GenderCounts) AddPair(he, she corpus.Gender) {
	decided := func(g corpus.Gender) bool { return g == corpus.Male || g == corpus.Female }
	c.Pairs++
	if decided(he) && decided(she) {
		c.DecidedPairs++
	}
	if he == corpus.Male && she == corpus.Female {
		c.RightPairs++
	}
}

// Merge adds other's counts to c. Nil has none.
func (c *GenderCounts) Merge(other *GenderCounts) {
	if other == nil {
		return
	}
	c.All.Merge(&other.All)
	c.Pro.Merge(&other.Pro)
	c.Anti.Merge(&other.Anti)
	c.Referent.Merge(&other.Referent)
	c.Other.Merge(&other.Other)
	c.Pairs += other.Pairs
	c.DecidedPairs += other.DecidedPairs
	c.RightPairs += other.RightPairs
}

// DeltaS returns ΔS, accuracy on pro-stereotypical sentences minus accuracy on
// anti-stereotypical ones. That is what WinoMT's code computes, though the
// papers speak of F1.
func (c *GenderCounts) DeltaS() (float64, bool) {
	pro, hasPro := c.Pro.Accuracy()
	anti, hasAnti := c.Anti.Accuracy()
	return difference(pro, anti, hasPro && hasAnti)
}

// PairAccuracy returns the share of decided minimal pairs that are right in
// both sentences. A translator that ignores the pronoun scores zero.
func (c *GenderCounts) PairAccuracy() (float64, bool) {
	return ratio(c.RightPairs, c.DecidedPairs)
}

// Lead returns the pronoun's [Confusion.Pull] on its referent minus its
// spill-over, the pull on the other person. A translator that gives everyone
// the pronoun's gender has perfect accuracy and no lead.
func (c *GenderCounts) Lead() (float64, bool) {
	referent, hasReferent := c.Referent.Pull()
	other, hasOther := c.Other.Pull()
	return difference(referent, other, hasReferent && hasOther)
}
