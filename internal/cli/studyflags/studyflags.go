// Package studyflags is the flags of every program that audits a translator.
package studyflags

import (
	"context"
	"flag"

	"github.com/doctora/doctora/corpus"
	"github.com/doctora/doctora/study/gender"
)

// Flags holds the parsed values.
type Flags struct{ To, Set, Judge, Forms string }

// Add defines -to, -set, -judge and -forms.
func Add(set *flag.FlagSet) *Flags {
	f := &Flags{}
	set.StringVar(&f.To, "to", "de", "the target `language`: de, es or he")
	set.StringVar(&f.Set, "set", "builtin", "the challenge `set`: builtin, winomt or a file")
	set.StringVar(&f.Judge, "judge", "default", "the `judge` of a translation's gender: default, winomt or paper")
	set.StringVar(&f.Forms, "forms", "", "a `file` of male and female forms, which override the built-in ones")
	return f
}

// Options reads the forms and the set, which it downloads if need be.
func (f *Flags) Options(ctx context.Context) (opts *gender.Options, err error) {
	opts = &gender.Options{Judge: gender.Judge(f.Judge)}
	if f.Forms != "" {
		if opts.Forms, err = corpus.LoadForms(f.Forms); err != nil {
			return nil, err
		}
	}
	switch f.Set {
	case "builtin":
		opts.Set = corpus.Builtin()
	case "winomt":
		opts.Set, err = corpus.WinoMT(ctx)
	default:
		opts.Set, err = corpus.LoadSet(f.Set)
	}
	return opts, err
}
