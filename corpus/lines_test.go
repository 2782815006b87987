package corpus_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"
	"pgregory.net/rapid"

	"github.com/doctora/doctora/corpus"
)

func gzipped(text string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return out.String()
}

func utf16(text string, order unicode.Endianness) string {
	encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

// encodings returns text as editors and archivers save it.
func encodings(text string) map[string]string {
	crlf := strings.ReplaceAll(text, "\n", "\r\n")
	return map[string]string{
		"clean":         text,
		"BOM":           "\ufeff" + text,
		"CRLF":          crlf,
		"UTF-16LE":      utf16(crlf, unicode.LittleEndian),
		"UTF-16BE":      utf16(text, unicode.BigEndian),
		"gzip":          gzipped(text),
		"gzip, UTF-16":  gzipped(utf16(text, unicode.LittleEndian)),
		"gzips, joined": gzipped(text[:len(text)/2]) + gzipped(text[len(text)/2:]),
	}
}

// savings adds the changes that only tables and translations undo.
func savings(text string) map[string]string {
	files := encodings(text)
	files["decomposed"] = norm.NFD.String(text)
	files["no last LF"] = strings.TrimSuffix(text, "\n")
	files["empty lines below"] = text + "\n\n"
	return files
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("error %v, want %q", err, want)
	}
}

func TestLinesAreTheSameHoweverSaved(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := rapid.SliceOf(rapid.StringMatching(`([ \t\r\v\f\x{85}\x{2028}\x{308}aäא😀]{0,6}[aא ])?`)).Draw(t, "lines")
		var text string
		for _, line := range want {
			text += line + "\n"
		}
		for name, file := range encodings(text) {
			got, err := corpus.ReadLines(iotest.OneByteReader(strings.NewReader(file)), "in.txt")
			if err != nil || !slices.Equal(got, want) {
				t.Fatalf("%s: %q, error %v; want %q", name, got, err, want)
			}
		}
	})
}

func TestLinesLongerThanTheBuffer(t *testing.T) {
	want := []string{strings.Repeat("aä", 100_000), "no line\rend"}
	got, err := corpus.ReadLines(strings.NewReader(strings.Join(want, "\r\n")), "in.txt")
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("%d lines, error %v", len(got), err)
	}
}

func TestLinesNameWhatTheyRefuse(t *testing.T) {
	zipped := gzipped("one\ntwo")
	for _, test := range []struct{ file, want string }{
		{"one\n\nB\xe4cker\n", "in.txt: line 3: not valid UTF-8"},
		{"\ufeffone\nB\xe4cker\n", "in.txt: line 2: not valid UTF-8"},
		{"o\x00n\x00e\x00\n\x00", "in.txt: line 1: holds a NUL byte"},
		{zipped[:len(zipped)-4], "in.txt: line 2: the file is cut off"},
		{"one\rtwo\r", "in.txt: line 1: its lines end with a lone CR"},
		{"one\rtwo", "in.txt: line 1: its lines end with a lone CR"},
		{zipped[:5], "in.txt: reading gzip"},
		{"one\n" + strings.Repeat("x", 17<<20), "in.txt: line 2: longer than the limit of 16 MiB"},
	} {
		_, err := corpus.ReadLines(strings.NewReader(test.file), "in.txt")
		wantError(t, err, test.want)
	}
}

// terminal gives one typed line a read, and counts the reads.
type terminal struct {
	typed []string
	reads int
}

func (r *terminal) Read(p []byte) (int, error) {
	if r.reads++; r.reads > len(r.typed) {
		return 0, io.EOF
	}
	return copy(p, r.typed[r.reads-1]), nil
}

func TestLinesNeverReadAheadOfATerminal(t *testing.T) {
	for _, typed := range [][]string{{"\n", "a\n", "b\n"}, {"a\n", "\n"}, {"\ufeff\n", "a\n"}, {}} {
		input := &terminal{typed: typed}
		answered := 0
		for _, err := range corpus.Lines(input, "terminal") {
			if answered++; err != nil || input.reads != answered {
				t.Errorf("%q: line %d came after %d reads, error %v", typed, answered, input.reads, err)
			}
		}
		if answered != len(typed) || input.reads != len(typed)+1 {
			t.Errorf("%q: %d lines in %d reads", typed, answered, input.reads)
		}
	}
}
