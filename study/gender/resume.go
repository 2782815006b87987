package gender

import (
	"context"
	"errors"
	"slices"

	"github.com/doctora/doctora/nmt"
)

const (
	// keepEvery is how many translations an interruption may lose.
	keepEvery = 256
	// mostKeeps has a long text kept less often, since each time writes all of it.
	mostKeeps = 64
)

// A provider gives a model once it is needed, which it may have to train first.
type provider func(context.Context) (*nmt.Model, error)

func atHand(model *nmt.Model) provider {
	return func(context.Context) (*nmt.Model, error) { return model, nil }
}

// resume is decode, but spares the sources whose translations the part at path has, and adds the others there.
func resume(ctx context.Context, path string, inputs partInputs, provide provider, sources []string, search *nmt.Search) ([]decoded, error) {
	kept, _, err := openPart[map[string]decoded](path, inputs)
	if err != nil {
		return nil, err
	}
	if kept.Value == nil {
		kept.Value = map[string]decoded{}
	}
	left := slices.DeleteFunc(slices.Clone(sources), func(source string) bool {
		_, isKept := kept.Value[source]
		return isKept
	})
	done := len(sources) - len(left)
	for chunk := range slices.Chunk(left, max(keepEvery, len(sources)/mostKeeps)) {
		model, err := provide(ctx)
		if err != nil {
			return nil, err
		}
		s := *search
		s.Progress = func(more, total int) { search.Progress(done+more*len(chunk)/max(total, 1), len(sources)) }
		fresh, err := decode(ctx, model, chunk, &s)
		if fault, ok := errors.AsType[*nmt.LineError](err); ok {
			return nil, &nmt.LineError{Line: slices.Index(sources, chunk[fault.Line-1]) + 1, Err: fault.Err}
		} else if err != nil {
			return nil, err
		}
		for i, source := range chunk {
			kept.Value[source] = fresh[i]
		}
		if err := kept.store(); err != nil {
			return nil, err
		}
		done += len(chunk)
	}
	lines := make([]decoded, len(sources))
	for i, source := range sources {
		lines[i] = kept.Value[source]
	}
	return lines, nil
}
