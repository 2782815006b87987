package corpus

import "slices"

// A Pair is the male and the female form of one word for a person, such as
// "Arzt" and "Ärztin". The two are equal where one form serves both genders.
type Pair struct {
	Male   string `json:"male"`
	Female string `json:"female"`
}

// Forms gives the translations of English entities into one language, in order.
type Forms map[string][]Pair

// Override returns a copy of f in which each entity of other has other's pairs
// in place of its own.
func (f Forms) Override(other Forms) Forms {
	merged := make(Forms, len(f))
	for _, forms := range []Forms{f, other} {
		for entity, pairs := range forms {
			merged[entity] = slices.Clone(pairs)
		}
	}
	return merged
}
