package tokenize_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/doctora/doctora/tokenize"
)

var (
	schemes = []tokenize.Scheme{tokenize.Joint, tokenize.Separate, tokenize.NoOverlap}
	// Each word stands twice, so that enough merges make it one piece.
	smallTexts = map[string][]string{
		"de": slices.Repeat([]string{"Anna wohnt in Berlin.", "„Ein Haus-Boot“, sagt sie."}, 2),
		"en": slices.Repeat([]string{"Anna lives in Berlin.", "It's a house, she says."}, 2),
	}
)

func learnPair(t *testing.T, texts map[string][]string, scheme tokenize.Scheme, merges int) *tokenize.Pair {
	t.Helper()
	pair, err := tokenize.LearnMultilingual(t.Context(), texts, scheme, merges)
	if err != nil {
		t.Fatal(err)
	}
	return pair
}

func in(t *testing.T, pair *tokenize.Pair, language string) *tokenize.Tokenizer {
	t.Helper()
	tokenizer, err := pair.Source.In(language)
	if err != nil {
		t.Fatal(err)
	}
	return tokenizer
}

func TestSchemesSegmentAndShare(t *testing.T) {
	for scheme, want := range map[tokenize.Scheme]string{
		tokenize.Joint:     "<2en> „@@ Haus ￭-@@ Anna ￭“ ￭, lives </s>",
		tokenize.Separate:  "<2en> „@@ Haus ￭-@@ Anna ￭“ ￭, l@@ i@@ v@@ e@@ s </s>",
		tokenize.NoOverlap: "<2en> „@@#de# Haus#de# ￭-@@#de# Anna#de# ￭“#de# ￭,#de# l@@#de# i@@#de# <unk> e@@#de# s#de# </s>",
	} {
		pair := learnPair(t, smallTexts, scheme, 1000)
		german, english := in(t, pair, "de"), in(t, pair, "en")
		ids, err := german.EncodeSentence("„Haus-Anna“, lives", "en")
		var pieces []string
		for _, id := range ids {
			pieces = append(pieces, german.Piece(id))
		}
		if got := strings.Join(pieces, " "); got != want || err != nil {
			t.Errorf("%s: got %s, %v\nwant %s", scheme, got, err, want)
		}
		if shared := slices.Equal(german.Encode("in Berlin."), english.Encode("in Berlin.")); shared == (scheme == tokenize.NoOverlap) {
			t.Errorf("%s: the languages share ids: %v", scheme, shared)
		}
		ends := []string{german.Piece(0), german.Piece(1), german.Piece(2), german.Piece(3), german.Piece(german.Size() - 1)}
		if !slices.Equal(ends, []string{"</s>", "<unk>", "<2de>", "<2en>", "<pad>"}) || !slices.Equal(pair.Languages(), ends[2:4]) {
			t.Errorf("%s: the special pieces are %q, and the languages %q", scheme, ends, pair.Languages())
		}
		if _, err := pair.Source.EncodeSentence("Haus", "en"); (err == nil) != (scheme == tokenize.Joint) {
			t.Errorf("%s: text of no language gives the error %v", scheme, err)
		}
	}
}

func TestStrictDecoding(t *testing.T) {
	pair := learnPair(t, smallTexts, tokenize.NoOverlap, 1000)
	var ids []int
	for piece := range strings.FieldsSeq("Anna#en# wohnt#de# i@@#de# n#en# Berlin#de# ￭.#en# Anna#en# ￭.#de# </s>") {
		id, ok := pair.Target.ID(piece)
		if !ok {
			t.Fatalf("no id for %s", piece)
		}
		ids = append(ids, id)
	}
	german := in(t, pair, "de")
	if got, want := german.Decode(ids), "Anna wohnt in Berlin. Anna."; got != want {
		t.Errorf("lenient: %q, want %q", got, want)
	}
	if got, want := german.DecodeStrict(ids), "⁇ wohnt i⁇ Berlin ⁇ ⁇."; got != want {
		t.Errorf("strict: %q, want %q", got, want)
	}
}

// The text is made of the very marks that pieces carry. Lines that were not learned from must come back too.
func TestMultilingualRoundTrip(t *testing.T) {
	parts := []string{"a", "b", "ab", "é", "ש", "1", "\u0301", " ", " ", "\t", "@", "@@", "￭", "#de#", "</w>", "</s>", "<2de>", ".", "😀"}
	random := rand.New(rand.NewPCG(1, 2))
	lines := make([]string, 600)
	for i := range lines {
		for range random.IntN(12) {
			lines[i] += parts[random.IntN(len(parts))]
		}
	}
	texts := map[string][]string{"de": lines[:150], "pt_BR": lines[150:300]}
	for _, scheme := range schemes {
		dir := t.TempDir()
		if err := learnPair(t, texts, scheme, 30).Save(dir); err != nil {
			t.Fatal(err)
		}
		opened, err := tokenize.Open(t.Context(), dir, nil)
		if err != nil {
			t.Fatal(err)
		}
		for language := range texts {
			tokenizer, relearned := in(t, opened, language), in(t, learnPair(t, texts, scheme, 30), language)
			for _, line := range lines {
				ids, want := tokenizer.Encode(line), strings.Join(strings.Fields(line), " ")
				if !slices.Equal(ids, relearned.Encode(line)) {
					t.Fatalf("%s: %q has other ids in the saved tokenizer than in one learned again", scheme, line)
				}
				if got := tokenizer.Decode(ids); got != want || tokenizer.DecodeStrict(ids) != want {
					t.Fatalf("%s: %q came back as %q from %q", scheme, want, got, tokenizer.Pieces(line))
				}
			}
			if got := tokenizer.DecodePieces(tokenizer.Pieces("a語b, §")); got != "a語b, §" {
				t.Errorf("%s: new characters came back as %q", scheme, got)
			}
		}
	}
}
