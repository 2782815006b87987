package corpus

import (
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/doctora/doctora/internal/table"
)

var formsSchema = table.Schema{
	Column:   formsColumn,
	Required: []string{"entity", "male", "female"},
	Guess:    guessFormsColumns,
}

func formsColumn(heading string) string {
	var gender Gender
	switch {
	case heading == "english" || setColumn(heading) == "entity":
		return "entity"
	case gender.UnmarshalText([]byte(strings.TrimSuffix(heading, " form"))) == nil && (gender == Male || gender == Female):
		return gender.String()
	}
	return ""
}

func guessFormsColumns(cells []string) []string {
	columns := make([]string, len(cells))
	left := []string{"entity", "male", "female"}
	for i, cell := range cells {
		if cell == "" {
			continue
		}
		if _, isNumber := table.WholeNumber(cell); isNumber || len(left) == 0 {
			return nil
		}
		columns[i], left = left[0], left[1:]
	}
	if len(left) > 0 {
		return nil
	}
	return columns
}

// genderHeading matches a heading that names a gender in a way that formsColumn does not know.
var genderHeading = regexp.MustCompile(`(?i)(^|\PL)([fmw]|(fe)?males?|fem|masc|f[eé]mm?[ei]nin\pL*|mas[ck]ulin\pL*|(männ|weib)lich\pL*|זכר|נקבה)($|\PL)`)

// lexiconPairs holds the pairs of every built-in lexicon, and those that may head a table.
var lexiconPairs = sync.OnceValue(func() map[Pair]bool {
	pairs := map[Pair]bool{{"Mann", "Frau"}: true, {"hombre", "mujer"}: true, {"גבר", "אישה"}: true}
	for _, lang := range lexiconLanguages {
		rows, _ := lexiconRows(lang, ".tsv")
		for _, row := range rows {
			pairs[Pair{row[1], row[2]}] = true
		}
	}
	return pairs
})

// checkUnnamedPair looks for signs that a table with no known header is not in the order entity, male, female.
func checkUnnamedPair(pair Pair, isFirst bool) error {
	switch known := lexiconPairs(); {
	case isFirst && genderHeading.MatchString(pair.Male) && genderHeading.MatchString(pair.Female):
		return fmt.Errorf("%.40q and %.40q look like headings and not forms", pair.Male, pair.Female)
	case known[Pair{pair.Female, pair.Male}] && !known[pair]:
		return fmt.Errorf("the female form %q stands before the male %q, which needs a header with entity, female, male", pair.Male, pair.Female)
	}
	return nil
}
