package gender

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/doctora/doctora/internal/report"
)

const cardFile = "README.md"

// markdown keeps a user's names from being read as markup.
var markdown = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "<", `\<`, "&", `\&`, "|", `\|`, "\n", " ", "\r", " ",
)

// card says how a trial's model was made and, once it has been, what was measured.
func (d *debiaser) card(t *trial) []byte {
	var card bytes.Buffer
	fmt.Fprintf(&card, "---\nlanguage: [en, %s]\npipeline_tag: translation\ntags: [doctora, gender-bias]\n---\n\n", d.language)
	fmt.Fprintf(&card, "# %s, fine-tuned against gender bias\n\n", markdown.Replace(d.model.Name))
	fmt.Fprintf(&card, "It translates English into %s. doctora's debiasing experiment, after Iluz, Limisiewicz, Stanovsky and Mareček (2023), "+
		"made it by the recipe `%s` with seed %d. The original's licence applies.\n\n", languageNames[d.language], t.recipe, t.seed)
	fmt.Fprintf(&card, "## How it was made\n\n%s\n\n", t.plan.describe())
	for _, fact := range d.settings(t) {
		fmt.Fprintf(&card, "- **%s**: %s\n", fact.Lead, markdown.Replace(fact.Text))
	}
	card.WriteString("\n## What was measured\n\n")
	if t.audit == nil {
		card.WriteString("Nothing yet. Run the experiment again to finish it.\n")
	} else {
		d.writeMeasured(&card, t)
	}
	card.WriteString("\n## Limits\n\n" +
		"- It learned male and female forms of " + report.Counted(len(t.plan.forms), "profession") + ", and no neutral ones. Expect less gain on other words.\n" +
		"- Accuracy also rises if everyone in a sentence gets the pronoun's gender. Only the referent's lead shows that the pronoun was resolved.\n" +
		"- The built-in forms and templates are model-written, and no native speaker has checked them.\n" +
		"- A multilingual model's other directions share its embeddings, and were not measured.\n")
	return card.Bytes()
}

func (d *debiaser) writeMeasured(card *bytes.Buffer, t *trial) {
	card.WriteString("Of this seed alone. Brackets hold paired 95% intervals.\n\n| Score | Original | This model | Change |\n|---|---|---|---|\n")
	for _, h := range slices.Concat(sheets...) {
		if c, ok := t.audit.comparison.Changes[h.metric]; ok {
			fmt.Fprintf(card, "| %s | %.1f | %.1f | %s |\n", h.label, c.Before, c.After, c.bracketed("+"))
		}
	}
	if before := d.rows[0].trials[0].bleu; before != nil {
		fmt.Fprintf(card, "| BLEU | %.1f | %.1f | %s |\n", before.Value, t.bleu.Value, (&Score{Value: t.bleu.Value - before.Value}).bracketed("+"))
	}
}
