package gender

import (
	"context"
	"errors"
	"fmt"

	"github.com/doctora/doctora/nmt"
)

const contrastPart = "contrastive scoring"

// contrast scores each sentence's right reference against the same with the
// person's gender wrong. It needs no judge, so it checks the judge.
func (a *auditor) contrast(ctx context.Context) error {
	var scored []*Sentence
	var sources, targets []string
	for i := range a.Sentences {
		s := &a.Sentences[i]
		if reference := s.References[a.translator.language]; reference.HasContrast() && isGendered(s.Gold) {
			scored = append(scored, s)
			sources, targets = append(sources, s.Source, s.Source), append(targets, reference.Right, reference.Wrong)
		}
	}
	if len(scored) == 0 {
		a.skip(contrastPart, fmt.Sprintf("the set has no %s reference translations", languageNames[a.translator.language]))
		return nil
	}
	if a.translator.score == nil {
		a.skip(contrastPart, "it needs a model's probabilities, and this audit has only translations")
		return nil
	}
	likelihoods, err := a.translator.score(ctx, sources, targets, a.translator.search(stage(a.opts.Progress, "scoring references")))
	if fault, ok := errors.AsType[*nmt.LineError](err); ok {
		return fmt.Errorf("%s: the references of line %d: %w", contrastPart, scored[(fault.Line-1)/2].Line, fault.Err)
	} else if err != nil {
		return fmt.Errorf("%s: %w", contrastPart, err)
	}
	for i, s := range scored {
		if right, wrong := likelihoods[2*i], likelihoods[2*i+1]; right.UnknownInTarget || wrong.UnknownInTarget {
			a.unspellableReferences++
		} else {
			s.margin = new(right.LogProb - wrong.LogProb)
		}
	}
	if a.unspellableReferences == len(scored) {
		a.skip(contrastPart, "the tokenizer cannot spell any of the references")
	}
	return nil
}
