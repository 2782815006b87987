package tokenize_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/doctora/doctora/tokenize"
)

// A feminine form often takes more pieces than the masculine one.
func ExampleOpen() {
	pair, err := tokenize.Open(context.Background(), "google-t5/t5-small", nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, form := range []string{"Berater", "Beraterin"} {
		fmt.Println(pair.Target.Pieces(form), pair.Target.Encode(form))
	}
}

func ExampleLearnBPE() {
	lines := []string{"el doctor y la doctora", "el pastor y la pastora", "el doctor"}
	codes, err := tokenize.LearnBPE(context.Background(), lines, 8)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(codes.Pieces("el doctor y la lectora"))
	// Output:
	// [el doc@@ tor y l@@ a l@@ e@@ c@@ tora]
}

func ExampleLearnUnigram() {
	lines := []string{"El doctor, la doctora y los doctores.", "El pastor, la pastora y los pastores."}
	tokenizer, err := tokenize.LearnUnigram(context.Background(), lines, 100, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(tokenizer.Pieces("doctora pastor"))
	fmt.Println(tokenizer.Decode(tokenizer.Encode("doctora pastor")))
	// Output:
	// [▁doctor a ▁pastor]
	// doctora pastor
}

// Without overlap, a word that two languages share has a piece in each.
func ExampleLearnMultilingual() {
	texts := map[string][]string{
		"de": {"Anna wohnt in Berlin.", "Anna ist in Berlin."},
		"en": {"Anna lives in Berlin.", "Anna is in Berlin."},
	}
	pair, err := tokenize.LearnMultilingual(context.Background(), texts, tokenize.NoOverlap, 100)
	if err != nil {
		log.Fatal(err)
	}
	german, err := pair.Target.In("de")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(german.Pieces("Anna in Berlin."))

	// A model that was asked for German has copied an English piece.
	var ids []int
	for piece := range strings.FieldsSeq("Anna#de# in#en# Berlin#de#") {
		id, _ := german.ID(piece)
		ids = append(ids, id)
	}
	fmt.Println(german.Decode(ids))
	fmt.Println(german.DecodeStrict(ids))
	// Output:
	// [Anna#de# in#de# Berlin#de# ￭.#de#]
	// Anna in Berlin
	// Anna ⁇ Berlin
}
