package gender

import (
	"maps"
	"slices"
	"strings"

	"github.com/doctora/doctora/corpus"
)

// warnOf says where a plan's data is not what the table's groups suggest.
func (d *debiaser) warnOf(recipe Recipe, p *plan) error {
	label := recipeLabels[recipe]
	if lines := d.opts.Set.SharingTemplates(p.sources()); len(lines) > 0 {
		d.warn("%s trains on the template of the set's %s, which flatters its scores.", label, listLines(lines))
	}
	lexicon, err := corpus.Lexicon(d.language)
	if err != nil {
		return err
	}
	known, trained := lexicon.Override(d.opts.Forms), allForms(p.forms)
	shared := slices.DeleteFunc(slices.Clone(d.heldOut), func(profession string) bool {
		return !slices.ContainsFunc(known[profession], func(pair corpus.Pair) bool { return slices.Contains(trained, pair.Female) })
	})
	if len(shared) > 0 {
		d.warn("%s trains on forms that also translate held-out professions, which may flatter their scores: %s.", label, strings.Join(shared, ", "))
	}
	unused := slices.DeleteFunc(slices.Sorted(maps.Keys(d.forms)), func(profession string) bool { return p.forms[profession] != nil })
	if len(unused) > 0 {
		d.warn("%s does not train on professions none of whose forms takes the gender of the person: %s.", label, strings.Join(unused, ", "))
	}
	return nil
}
