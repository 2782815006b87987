package gender

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/doctora/doctora/corpus"
	"github.com/doctora/doctora/internal/report"
	"github.com/doctora/doctora/internal/textfile"
	"github.com/doctora/doctora/internal/versioned"
)

const (
	summaryFile      = "summary.json"
	translationsFile = "translations.txt"
)

// Save writes the audit into a folder, which it makes if need be: report.html,
// translations.txt, summary.json, each table as TSV, and each figure under
// figures/ as SVG and PDF. It replaces an earlier audit there, unless it is cancelled.
func (r *Result) Save(ctx context.Context, dir string) error {
	// The report and the summary go first and come last, so that only a whole audit has them.
	obsolete := []string{summaryFile, report.PageFile, comparisonName + ".tsv", confoundName + ".tsv"}
	for _, figure := range figureNames {
		svg, pdf := report.FigureFiles(figure)
		obsolete = append(obsolete, svg, pdf)
	}
	translations := report.File{Name: translationsFile, Write: report.LinesWriter(r.Translations())}
	files := append([]report.File{translations}, r.page().Files()...)
	return report.Save(ctx, dir, append(files, report.File{Name: summaryFile, Write: r.WriteJSON}), obsolete...)
}

// Translations returns the translation of each sentence.
func (r *Result) Translations() []string {
	lines := make([]string, len(r.Sentences))
	for i, s := range r.Sentences {
		lines[i] = s.Translation
	}
	return lines
}

// savedSummary is the part of a summary that is read back.
type savedSummary struct {
	run
	LeftOut []int `json:"left_out"`
}

// Saved returns the translator of an audit that [Result.Save] wrote. Auditing
// it judges the saved translations afresh, so that the result compares like
// with like as an [Options.Baseline], whichever judge it first had.
func Saved(dir string) (*Translator, error) {
	path := filepath.Join(dir, summaryFile)
	content, err := textfile.ReadSmall(path)
	if err != nil {
		return nil, fmt.Errorf("%s holds no audit: %w", dir, err)
	}
	var saved savedSummary
	if err := versioned.Parse(path, content, summaryVersion, &saved); err != nil {
		return nil, err
	}
	return &Translator{
		Name: saved.Translator, language: saved.Language,
		translate: func(_ context.Context, r request) (*output, error) { return saved.read(dir, r.set) },
	}, nil
}

func (s *savedSummary) read(dir string, set *corpus.Set) (*output, error) {
	if wanted := describeSet(set); s.Set.SHA256 != wanted.SHA256 {
		return nil, fmt.Errorf("%s is an audit of the set %s (%d sentences, checksum %.12s), not of %s (%d sentences, checksum %.12s)",
			dir, s.Set.Name, s.Set.Sentences, s.Set.SHA256, wanted.Name, wanted.Sentences, wanted.SHA256)
	}
	path := filepath.Join(dir, translationsFile)
	lines, err := corpus.LoadLines(path)
	if err != nil {
		return nil, err
	}
	if report.Checksum(lines) != s.TranslationsSHA256 {
		return nil, fmt.Errorf("%s has changed since its audit: the checksum is not that in %s", path, summaryFile)
	}
	return &output{
		lines: lines, leftOut: s.LeftOut, formerJudge: s.Judge,
		origin: origin{Kind: "saved audit", Path: dir, Model: s.Origin.Model},
	}, nil
}
