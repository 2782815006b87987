package report

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/doctora/doctora/internal/atomicfile"
)

// A File is one of a folder of results.
type File struct {
	Name  string
	Write func(io.Writer) error
}

// Save puts files into dir in order, once it has removed the obsolete ones. It makes
// all their content first, so an error in that, or a cancellation, leaves dir as it was.
func Save(ctx context.Context, dir string, files []File, obsolete ...string) error {
	contents := make([]bytes.Buffer, len(files))
	for i, file := range files {
		if err := cmp.Or(file.Write(&contents[i]), ctx.Err()); err != nil {
			return fmt.Errorf("%s: %w", filepath.Join(dir, file.Name), err)
		}
	}
	if err := Remove(dir, obsolete...); err != nil {
		return err
	}
	for i, file := range files {
		path := filepath.Join(dir, file.Name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := atomicfile.Write(path, contents[i].Bytes()); err != nil {
			return err
		}
	}
	return nil
}

// Remove removes those of the named files that are in dir.
func Remove(dir string, names ...string) error {
	for _, name := range names {
		if err := os.Remove(filepath.Join(dir, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// WriteFile replaces the file at path, all at once, with what write produces.
// It makes the file's folder if need be.
func WriteFile(path string, write func(io.Writer) error) error {
	return Save(context.Background(), "", []File{{path, write}})
}

// WriteLines is WriteFile for lines of text.
func WriteLines(path string, lines []string) error { return WriteFile(path, LinesWriter(lines)) }

// LinesWriter returns the Write of a [File] of lines.
func LinesWriter(lines []string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(joined(lines))
		return err
	}
}

// Checksum returns the SHA-256 of the file that WriteLines makes of lines.
func Checksum(lines []string) string { return fmt.Sprintf("%x", sha256.Sum256(joined(lines))) }

func joined(lines []string) []byte { return []byte(strings.Join(lines, "\n") + "\n") }
