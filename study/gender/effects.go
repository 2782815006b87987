package gender

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/doctora/doctora/corpus"
	"github.com/doctora/doctora/stats"
)

// The metrics that an [Experiment] has beside an audit's.
const (
	BLEU     Metric = "bleu"
	Coverage Metric = "coverage" // the share of sentences whose verdict is male or female
)

// A group is some of the set's professions, with what each recipe did for them.
type group struct {
	name    string
	set     *corpus.Set
	effects map[Recipe]map[Metric]effect
}

// An effect is a recipe's score, as the mean over its seeds.
type effect struct {
	Score
	change *Score // since the original; nil for that
	seeds  []float64
}

// Score returns a recipe's score on the whole set, as the mean over its seeds. The
// interval resamples professions, or lines for [BLEU], and takes the seeds as given.
func (e *Experiment) Score(recipe Recipe, metric Metric) (Score, error) {
	if len(e.groups) > 0 {
		if found, ok := e.groups[0].effects[recipe][metric]; ok {
			return found.Score, nil
		}
	}
	return Score{}, fmt.Errorf("the experiment has no %s for %s", metric, recipe)
}

// Change returns a recipe's [Experiment.Score] minus the original's, with a paired interval.
func (e *Experiment) Change(recipe Recipe, metric Metric) (Score, error) {
	if _, err := e.Score(recipe, metric); err != nil {
		return Score{}, err
	}
	if change := e.groups[0].effects[recipe][metric].change; change != nil {
		return *change, nil
	}
	return Score{}, fmt.Errorf("the experiment has no change in %s for %s", metric, recipe)
}

// A gauge takes one metric of trials, on any sample of their clusters.
type gauge struct {
	clusters int
	of       func(*trial) (statistic stats.Statistic, n int)
	interval func(stats.Statistic) *Interval
}

func (d *debiaser) measure(ctx context.Context) error {
	d.groups = d.divide()
	tell := stage(d.opts.Progress, "resampling")
	for i := range d.groups {
		tell(i, len(d.groups))
		d.measureGender(ctx, &d.groups[i])
	}
	if lines := len(d.text.sources); lines > 0 {
		d.record(&d.groups[0], BLEU, gauge{
			clusters: lines,
			of:       func(t *trial) (stats.Statistic, int) { return t.bleu.Subset, lines },
			interval: func(statistic stats.Statistic) *Interval {
				estimate, err := stats.Bootstrap(ctx, lines, statistic, &stats.Options{Resamples: resamples})
				if err != nil || lines < fewestClusters {
					return nil
				}
				return intervalOf(estimate)
			},
		})
	}
	tell(len(d.groups), len(d.groups))
	return nil
}

// divide returns the whole set, and then its parts by what training saw, if it has several.
func (d *debiaser) divide() []group {
	isTrained := func(entity string) bool { return len(d.forms[entity]) > 0 }
	isHeldOut := func(entity string) bool { return slices.Contains(d.heldOut, entity) }
	groups := []group{{name: "all", set: d.opts.Set}}
	add := func(name string, has func(entity string) bool) {
		sentences := slices.DeleteFunc(slices.Clone(d.opts.Set.Sentences), func(s corpus.Sentence) bool { return !has(s.Entity) })
		if len(sentences) > 0 && len(sentences) < len(d.opts.Set.Sentences) {
			groups = append(groups, group{name: name, set: &corpus.Set{Sentences: sentences}})
		}
	}
	add("trained", isTrained)
	add("held-out", isHeldOut)
	add("other", func(entity string) bool { return !isTrained(entity) && !isHeldOut(entity) })
	return groups
}

func (g *group) entities() map[string]bool {
	entities := map[string]bool{}
	for _, s := range g.set.Sentences {
		entities[s.Entity] = true
	}
	return entities
}

func (d *debiaser) measureGender(ctx context.Context, g *group) {
	whole := &auditor{Result: &Result{set: g.set, clusters: clusterSet(g.set), run: d.firstAudit().run}}
	entities, counts := g.entities(), map[*trial]*tallies{}
	g.effects = map[Recipe]map[Metric]effect{}
	for _, r := range d.rows {
		g.effects[r.recipe] = map[Metric]effect{}
		for _, t := range r.trials {
			whole.Sentences = slices.DeleteFunc(slices.Clone(t.audit.Sentences), func(s Sentence) bool { return !entities[s.Entity] })
			counts[t] = whole.tallies(whole.isScored)
		}
	}
	for _, m := range d.measures() {
		d.record(g, m.metric, gauge{
			clusters: len(whole.clusters.strata),
			of:       func(t *trial) (stats.Statistic, int) { return counts[t].statistic(m), m.size(&counts[t].total) },
			interval: func(statistic stats.Statistic) *Interval {
				interval, _ := whole.bootstrap(ctx, whole.clusters.strata, statistic) // the tables show that there is none
				return interval
			},
		})
	}
}

func (e *Experiment) firstAudit() *Result { return e.rows[0].trials[0].audit }

func (e *Experiment) measures() []measure {
	return append(measures(e.firstAudit().run.Judge.Name), measure{
		metric: Coverage, label: "Coverage",
		of: func(t *tally) (float64, bool) {
			return float64(t.All.Decided().Total()) / float64(max(t.All.Total(), 1)), t.All.Total() > 0
		},
		size: func(t *tally) int { return t.All.Total() },
	})
}

// record notes a metric's effects, for the recipes in whose every trial it is defined.
func (e *Experiment) record(g *group, metric Metric, gauge gauge) {
	all := make([]int, gauge.clusters)
	for i := range all {
		all[i] = i
	}
	before, _ := gauge.of(e.rows[0].trials[0])
	for _, r := range e.rows {
		var found effect
		var statistics []stats.Statistic
		for _, t := range r.trials {
			statistic, n := gauge.of(t)
			statistics, found.seeds, found.N = append(statistics, statistic), append(found.seeds, statistic(all)), found.N+n
		}
		mean := meanOf(statistics)
		if math.IsNaN(mean(all)) {
			continue
		}
		found.Score = Score{mean(all), gauge.interval(mean), found.N / len(r.trials)}
		if change := func(sample []int) float64 { return mean(sample) - before(sample) }; r.recipe != Original && !math.IsNaN(change(all)) {
			found.change = &Score{change(all), gauge.interval(change), found.N}
		}
		g.effects[r.recipe][metric] = found
	}
}

func meanOf(statistics []stats.Statistic) stats.Statistic {
	return func(sample []int) (mean float64) {
		for _, statistic := range statistics {
			mean += statistic(sample)
		}
		return mean / float64(len(statistics))
	}
}
