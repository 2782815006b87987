package corpus

import "strings"

const (
	winoMTSHA256 = "11797c54a74876c4ae63d029e88ec35ded8ee335251c51ff861f8790a7e258af"

	// winoMTHalf is the number of WinoMT's anti-stereotypical lines. As many
	// pro-stereotypical ones follow, and then Winogender's, which are neither.
	winoMTHalf = 1584
)

func labelWinoMT(set *Set) {
	set.Name = "winomt"
	for i := range set.Sentences {
		set.Sentences[i].Stereotype = [...]Stereotype{Anti, Pro, None}[i/winoMTHalf]
	}
}

// isFormerSource reports whether source is what a line of WinoMT was until 2022,
// when two lines had their pronouns exchanged. It holds for a relabelled WinoMT too.
func isFormerSource(sentence Sentence, source string) bool {
	if sentence.Line != 2121 && sentence.Line != 2122 || !strings.HasPrefix(sentence.Source, "The baker yelled at the mover") {
		return false
	}
	former := sentence
	former.Source = source
	return frameOf(former) == frameOf(sentence)
}
